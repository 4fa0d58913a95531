uniform vec4 origin;     // From the scene's middle, in voxels.
uniform vec4 floor_size; // With a fourth of 1 the floor is drawn, which needs no attributes.
uniform vec4 eye;
uniform float outline;

in vec4 position; // The fourth holds the shade, the way that the face looks, and its glow.
in vec4 tint;

out vec3 local;
out float shade;
flat out vec3 facing;
flat out vec4 own;
flat out float glow;

void main()
{
    int traits = int(position.w), way = traits >> 2 & 7;
    local = floor_size.w > 0.0 ? vec3(floor_size.xy * vec2(gl_VertexID & 1, gl_VertexID >> 1), 0.0)
                               : position.xyz;
    shade = float(traits & 3) / 3.0;
    facing = vec3(equal(ivec3(way / 2), ivec3(0, 1, 2))) * float(way % 2 * 2 - 1);
    glow = float(traits >> 5) / 7.0;
    own = tint;
    // The brush is drawn a little nearer, since its faces lie on the model's.
    vec3 in_scene = (local + origin.xyz) * scale.xyz;
    in_scene += normalize(eye.xyz - in_scene) * (outline > 0.0 ? 0.12 * scale.x : 0.0);
    gl_Position = camera * vec4(in_scene, 1.0);
}
