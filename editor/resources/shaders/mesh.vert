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
    // A planet's chunks lie on its flat map, with normals toward the east, the north and up.
    if (is_planet) {
        vec3 point = position + origin.xyz, up = on_globe(point.xy / lattice.zw);
        vec3 east = on_globe(vec2(point.x / lattice.z + lattice.x / 4.0, (lattice.y - 1.0) / 2.0));
        in_scene = up * (scale.w + point.z * levels.w * scale.x);
        own_normal = mat3(east, cross(up, east), up) * normal;
    }
    gl_Position = camera * vec4(in_scene, 1.0);
}
