uniform vec4 paint, clip;
uniform bool has_colors, is_edge;

in vec3 in_scene, own_normal, own_color;

out vec4 color;

// A studio that turns with the camera: a warm key light from the upper left, a cool fill from the right, a soft
// light from above, and a sheen along the outline. It works on squared colours, which are nearly linear.
vec3 in_studio(vec3 surface, vec3 normal)
{
    vec3 right = cross(forward.xyz, upward.xyz), to_eye = normalize(eye.xyz - in_scene);
    vec3 key = normalize(0.75 * upward.xyz - 0.55 * right - 0.65 * forward.xyz);
    vec3 fill = normalize(0.8 * right - 0.1 * upward.xyz - 0.5 * forward.xyz);
    float glancing = 1.0 - abs(dot(normal, to_eye)), glint = pow(max(dot(normal, normalize(key + to_eye)), 0.0), 48.0);
    vec3 light = vec3(0.86, 0.82, 0.75) * max(dot(normal, key), 0.0) + vec3(0.17, 0.20, 0.25) * max(dot(normal, fill), 0.0) +
                 mix(vec3(0.08, 0.075, 0.07), vec3(0.21, 0.22, 0.24), 0.5 + 0.5 * dot(normal, upward.xyz));
    return sqrt(surface * surface * light + (is_faceted ? 0.0 : 0.1 * glint + 0.05 * glancing * glancing * glancing));
}

void main()
{
    vec3 facet = facet_normal(in_scene), normal = is_faceted ? facet : normalize(own_normal);
    vec3 surface = has_colors ? own_color : paint.rgb;
    // Through a cut one sees the back of the far side, which is drawn as the face of the cut.
    bool is_cut = !gl_FrontFacing && clip != vec4(0.0);
    color = is_edge ? vec4(INK, 0.45) : vec4(in_studio(is_cut ? (has_colors ? CUT : mix(0.8 * paint.rgb, CUT, 0.6)) : surface, is_cut ? clip.xyz : normal), paint.a);
    if (dot(clip, vec4(in_scene, 1.0)) > 0.0)
        discard;
}
