uniform vec4 origin, clip;
uniform vec4 floor_size; // Its third is the brightness of its lines.
uniform float seams;     // How dark the lines between voxels are.
uniform float outline;   // How strong they are on the brush; 0 for the model.

in vec3 local;
in float shade;
flat in vec3 facing;
flat in vec4 own;
flat in float glow;

out vec4 color;

void main()
{
    // In pixels: the side of a voxel, and the way to its nearest edge within the face.
    vec3 across = floor_size.w > 0.0 ? vec3(0.0, 0.0, 1.0) : abs(facing);
    vec3 change = max(fwidth(local), 1e-6) * pixel;
    vec3 edges = (0.5 - abs(fract(local) - 0.5)) / change + 1e6 * across;
    float edge = min(min(edges.x, edges.y), edges.z), side = 1.0 / max(max(change.x, change.y), change.z);
    float seam = clamp(1.0 - edge, 0.0, 1.0) * smoothstep(2.5, 7.0, side);
    if (floor_size.w > 0.0) {
        color = vec4(vec3(floor_size.z), 0.05 + 0.16 * seam);
        return;
    }
    vec3 in_scene = (local + origin.xyz) * scale.xyz;
    if (dot(clip, vec4(in_scene, 1.0)) > 1e-5)
        discard;

    // Each way has a brightness of its own, so that edges show and colours stay near the palette's.
    float bright = 0.66 + 0.27 * facing.z + 0.05 * across.y + 0.18 * dot(facing, normalize(eye.xyz - in_scene));
    bright = gl_FrontFacing ? mix(bright * (1.0 - 0.42 * shade), 1.15, sqrt(glow)) : 0.5;
    color = vec4(own.rgb * bright * (1.0 - seams * seam), own.a);
    if (outline >= 1.0) {
        float width = clamp(side / 10.0, 0.6, 1.4);
        color = mix(color, vec4(1.0), clamp(2.0 * width + 0.5 - edge, 0.0, 1.0));
        color = mix(color, vec4(0.0, 0.0, 0.0, 1.0), clamp(0.7 * width + 0.5 - edge, 0.0, 1.0));
    } else if (outline > 0.0) {
        color = mix(color, vec4(1.0), 0.12 + outline * seam);
    }
}
