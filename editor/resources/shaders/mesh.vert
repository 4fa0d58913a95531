uniform vec4 origin;

in vec3 position, normal, vertex_color;
in vec2 uv;

out vec3 in_scene, own_normal, own_color;
out vec2 own_uv;

void main()
{
    own_color = vertex_color;
    own_uv = uv;
    in_scene = (position + (origin.xyz - centre.xyz)) * scale.xyz;
    own_normal = normal * vec3(levels.w, levels.w, 1.0);
    gl_Position = camera * vec4(in_scene, 1.0);
}
