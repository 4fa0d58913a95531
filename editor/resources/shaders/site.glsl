// A point of the scene, on the heights' lattice.
struct site {
    vec3 in_scene, up;
    vec2 place;
    float height;
};

float scene_per_height()
{
    return scale.x * levels.w;
}

site site_at(vec3 in_scene)
{
    if (!is_planet) {
        vec3 point = in_scene / scale.xyz + centre.xyz;
        return site(in_scene, vec3(0.0, 0.0, 1.0), point.xy / lattice.zw, point.z);
    }
    vec3 up = normalize(in_scene);
    vec2 angles = vec2(atan(up.y, up.x), atan(up.z, length(up.xy)));
    return site(in_scene, up, (angles / vec2(2.0 * PI, PI) + 0.5) * lattice.xy - 0.5,
                (length(in_scene) - scale.w) / scene_per_height());
}
