#include "air.glsl"

out vec4 color;

vec3 flat_sky(vec3 way)
{
    float rise = way.z + dip();
    vec3 over = TURN * vec3(way.xy / (max(rise, 0.0) + 0.12), 0.0);
    float puffs = noise_at(over * 0.9).w + 0.45 * noise_at(over * 2.7).w + 0.2 * noise_at(over * 8.0).w;
    float cloud = 0.75 * smoothstep(0.1, 0.75, puffs) * smoothstep(0.0, 0.2, rise);
    vec3 sky = mix(sky_color(way, rise), 0.5 * sunlight() + 0.7 * skylight(), cloud);
    sky += 6.0 * sunlight() * smoothstep(0.99985, 0.99992, dot(way, sun.xyz)) * step(0.0, rise);
    // With no sea, the map stands on a plain of haze.
    return mix(sky, haze_color(way) * vec3(0.42, 0.38, 0.35), 1.0 - exp(4.0 * min(rise, 0.0)));
}

// Space, seen through as much air as the ray meets where it is lowest.
vec3 planet_sky(vec3 way)
{
    vec3 lowest = eye.xyz + way * max(-dot(eye.xyz, way), 0.0), up = normalize(lowest);
    float altitude = max(length(lowest) - scale.w - levels.x * scene_per_height(), 0.0);
    float thickness = mix(0.04, 0.007, smoothstep(0.55, 0.8, length(eye.xyz)));
    float air = exp(-altitude / thickness) * mix(0.1, 1.0, smoothstep(-0.5, 0.3, dot(up, sun.xyz))) /
                (0.35 + 2.0 * max(dot(way, up), 0.0));
    vec3 spot = way * 220.0, chance = noise_at(floor(spot) * 1.37).xyw;
    float star = smoothstep(0.5, 1.0, chance.z) * smoothstep(0.3, 0.05, distance(fract(spot), 0.5 + 0.1 * chance));
    return vec3(0.002, 0.003, 0.008) + star * exp(-30.0 * air) + 0.92 * (1.0 - exp(-air * vec3(0.25, 0.55, 1.4)));
}

void main()
{
    if (texelFetch(sightings, ivec2(gl_FragCoord.xy), 0).w != 0u || meets_open_sea())
        discard;
    vec3 way = normalize(ray);
    color = vec4(developed(is_planet ? planet_sky(way) : flat_sky(way)) + dither(), 1.0);
}
