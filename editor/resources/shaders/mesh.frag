uniform vec4 paint, clip;
uniform bool is_ground; // It is coloured by its height.
uniform bool is_edge;

in vec3 point, in_scene, own_normal;

void main()
{
    if (dot(clip, vec4(in_scene, 1.0)) > 0.0)
        discard;
    if (is_edge) {
        color = vec4(INK, 0.45);
        return;
    }
    vec3 facet = facet_normal(in_scene), normal = normalize(own_normal), surface = paint.rgb;
    if (is_ground) {
        // Where it is the heights' own surface, it is shaded as the tiles beside it are.
        vec2 place = point.xy / lattice.zw;
        float span = max(1.0, min(length(dFdx(place)), length(dFdy(place))) * 1.5);
        if (abs(point.z - height_at(place)) * levels.w < 0.25 * lattice.w)
            normal = normal_of_slope(slope_at(place, span));
        surface = ground_color(point.z);
    }
    // Through a cut one sees the back of the far side, which is drawn as the face of the cut.
    bool is_cut = !gl_FrontFacing && clip != vec4(0.0);
    surface = is_cut ? lit(0.7 * surface, clip.xyz, in_scene) : lit(surface, is_faceted ? facet : normal, in_scene);
    color = vec4(with_brush(surface, point), paint.a);
}
