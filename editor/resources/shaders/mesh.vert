uniform vec4 origin;

in vec3 position, normal;

out vec3 point, in_scene, own_normal;

void main()
{
    point = position + origin.xyz;
    in_scene = (position + (origin.xyz - centre.xyz)) * scale.xyz;
    own_normal = normal * vec3(levels.w, levels.w, 1.0);
    gl_Position = camera * vec4(in_scene, 1.0);
}
