// The sky, and the water that lies over the land.
#include "air.glsl"

out vec4 color;

const vec3 SHALLOWS = vec3(0.07, 0.40, 0.42), SHELF = vec3(0.018, 0.17, 0.31), DEEP = vec3(0.010, 0.075, 0.20);
const vec3 RIVER = vec3(0.07, 0.24, 0.38), LAKE = vec3(0.025, 0.13, 0.24);

// The sine of the angle by which a flat world's horizon lies below the level.
float dip()
{
    float over = max(eye.z - (levels.x - centre.z) * scale.z, 0.0);
    return over / length(vec2(over, HORIZON + 2.0 * max(length(eye.xyz) - 2.0, 0.0)));
}

vec3 flat_sky(vec3 way)
{
    float rise = way.z + dip();
    vec3 over = vec3(way.xy / (max(rise, 0.0) + 0.12), 0.0);
    float puffs = noise_at(TURN * over * 0.9).w + 0.45 * noise_at(TURN * over * 2.7).w + 0.2 * noise_at(TURN * over * 8.0).w;
    float cloud = 0.75 * smoothstep(0.1, 0.75, puffs) * smoothstep(0.0, 0.2, rise);
    vec3 sky = mix(sky_color(way, rise), 0.5 * sunlight() + 0.7 * skylight(), cloud);
    sky += 6.0 * sunlight() * smoothstep(0.99985, 0.99992, dot(way, sun.xyz));
    // With no sea, the map stands on a plain of haze.
    return mix(sky, haze_color(way) * vec3(0.42, 0.38, 0.35), 1.0 - exp(4.0 * min(rise, 0.0)));
}

// Space, seen through as much air as the ray meets where it is lowest.
vec3 planet_sky(vec3 way)
{
    vec3 lowest = eye.xyz + way * max(-dot(eye.xyz, way), 0.0), up = normalize(lowest);
    float altitude = max(length(lowest) - scale.w - levels.x * scene_per_height(), 0.0);
    float air = exp(-altitude / 0.011) * smoothstep(-0.4, 0.3, dot(up, sun.xyz)) / (0.3 + 2.0 * max(dot(way, up), 0.0));
    vec3 spot = way * 160.0, chance = noise_at(floor(spot) * 1.37).xyw;
    float star = smoothstep(0.62, 0.9, chance.z) * smoothstep(0.3, 0.05, distance(fract(spot), 0.5 + 0.1 * chance));
    return vec3(0.002, 0.003, 0.008) + star * exp(-30.0 * air) + 0.92 * (1.0 - exp(-air * vec3(0.25, 0.55, 1.4)));
}

// How far along the ray the surface of that height lies. It is negative if the ray misses it.
float way_to(float height)
{
    if (!is_planet)
        return ((height - centre.z) * scale.z - eye.z) / min(ray.z, -1e-6);
    float radius = scale.w + height * scene_per_height(), nearest = -dot(eye.xyz, ray) / dot(ray, ray);
    vec3 lowest = eye.xyz + ray * nearest;
    return nearest - sqrt(max(radius * radius - dot(lowest, lowest), 0.0) / dot(ray, ray));
}

// The slope of the three sizes of wave that a pixel of this size shows best.
vec4 waves_at(vec3 place, float texel)
{
    float rank = max(log2(texel * 3.0) / 1.5, -5.0), size = exp2(1.5 * floor(rank)), within = fract(rank);
    vec3 drawn_out = place * vec3(0.55, 1.0, 1.0);
    vec4 sum = (1.0 - within) * octave(drawn_out, size, 1e-6) + octave(drawn_out, size * 2.828427, 1e-6) +
               within * octave(drawn_out, size * 8.0, 1e-6);
    return sum / (1.0 + 0.6 * sqrt(texel));
}

// The land that a ray from the water runs into, and how surely it does.
vec4 mirrored_land(site from, vec3 way, float jitter)
{
    vec3 pace = way / vec3(scale.xy * lattice.zw, scale.z);
    vec2 met = from.place;
    float share = 0.0, growth = is_hurried ? 2.0 : 1.35;
    for (float t = 0.002 * pow(growth, jitter); t < 0.7 && share < 1.0 && from.height + pace.z * t < levels.z && !is_planet; t *= growth) {
        vec2 place = from.place + pace.xy * t;
        float over = (sample_at(ivec2(place + 0.5)) - from.height - pace.z * t) * scale.z / t;
        float hit = beyond_map(place) < 0.0 ? clamp(0.5 + over / (0.5 * way.z + 0.01), 0.0, 1.0) : 0.0;
        met = hit > share ? place : met;
        share = max(share, hit);
    }
    vec3 light = 0.4 * sunlight() * light_at(met).x + skylight();
    return vec4(0.8 * light * linear(cover_at(met, ground_color(max(sample_at(ivec2(met + 0.5)), levels.x + 1e-3)))), share);
}

void main()
{
    sighting s = sighted();
    vec3 way = normalize(ray);
    site bed = site_at(eye.xyz + ray * s.away);
    vec4 corners = corners_at(bed.place);
    float ground = height_at(bed.place), height = s.kind == HEIGHTS ? ground : bed.height;
    float level = levels.x;
    bool is_wet = s.kind == NOTHING ? has_sea && !is_planet && way.z < -dip() : is_sea(height);
    // A ray that ends on a lake's bed has passed through that lake. A river lies on the ground.
    float lake = s.kind == HEIGHTS || (s.kind == SCULPTED && s.bare < 0.5) ? lake_at(bed.place) : DRY;
    bool is_lake = !is_wet && height < lake;
    vec2 river = river_at(bed.place);
    float blur = s.away * sample_angle / cell, half_width = max(river.y, 0.5 * blur);
    float stream = is_wet || is_lake || s.kind == NOTHING || s.kind >= WALL || river.y <= 0.0
                       ? 0.0
                       : clamp((half_width - river.x) / blur + 0.5, 0.0, 1.0) * sqrt(river.y / half_width) * smoothstep(0.5, 0.2, s.bare);
    bool is_river = stream > 0.0;
    level = is_river ? height : is_lake ? lake : level;
    is_wet = is_wet || is_lake || is_river;
    if (s.kind != NOTHING && !is_wet)
        discard;

    float away = max(way_to(level), 0.0);
    away = s.kind == NOTHING ? away : is_river ? s.away : min(away, s.away);
    site at = site_at(eye.xyz + ray * away);
    is_wet = is_wet && dot(clip, vec4(at.in_scene, 1.0)) <= 0.0;
    vec3 sky = is_planet ? planet_sky(way) : flat_sky(way), daylight = light_at(at.place);
    if (s.kind != NOTHING && !is_wet)
        discard;

    // It must hide all the seabed that the land's pass left out.
    float murk = s.kind == NOTHING ? 1.0 : murk_at(bed.place, height, light_at(bed.place).z);
    if (s.kind >= WALL)
        murk = max(murk, 40.0 * (s.away - away));
    if (is_lake || is_river)
        murk = is_river ? 0.1 + 0.1 * (1.0 - river.x / half_width) : 0.06 + 0.5 * (level - height) * scene_per_height() / cell;
    float outside = is_lake || is_river ? 0.0 : smoothstep(-0.1, 0.0, beyond_map(s.kind == HEIGHTS ? bed.place : at.place));
    float tone = mix(s.kind == HEIGHTS || s.kind == SCULPTED ? murk : 1.0, min(0.05 + 9.0 * daylight.z, 1.0), outside);
    float clear = 1.0 - min(murk / OPAQUE_MURK, 1.0), opacity = 1.0 - 0.8 * clear * clear * clear;
    vec3 body = mix(mix(SHALLOWS, SHELF, smoothstep(0.0, 0.3, tone)), DEEP, smoothstep(0.2, 0.9, tone));
    body = is_lake || is_river ? mix(RIVER, LAKE, smoothstep(0.1, 0.6, murk)) : body;

    float size = away * sample_angle / sqrt(max(-dot(way, at.up), 0.02)), texel = size / grain_unit;
    vec4 waves = waves_at(at.in_scene / grain_unit, texel);
    vec3 normal = normalize(at.up - 0.05 * (waves.xyz - at.up * dot(waves.xyz, at.up))), back = reflect(way, normal);
    back += at.up * max(0.01 - dot(back, at.up), 0.0);
    float roofed = s.kind == SCULPTED ? smoothstep(0.0, 3.0, (height_at(at.place) - level) * scene_per_height() / cell) : 0.0;
    float day = is_planet ? smoothstep(-0.15, 0.5, dot(at.up, sun.xyz)) : 1.0, sunny = daylight.x * day * (1.0 - roofed);
    vec3 light = 0.55 * sunlight() * sunny * (max(dot(normal, sun.xyz), 0.0) + 0.3) + skylight() * mix(0.4, 1.0, day * (1.0 - roofed));

    vec4 land = mirrored_land(at, back, 0.5 + waves.w);
    vec3 mirrored = mix(sky_color(back, dot(back, at.up)) * day, land.rgb, land.a) * (1.0 - 0.9 * roofed);
    float mirror = 0.05 + 0.75 * pow(1.0 - clamp(-dot(way, normal), 0.0, 1.0), 4.5);
    float aligned = max(dot(back, sun.xyz), 0.0), glint = (0.9 * pow(aligned, 400.0) + 0.08 * pow(aligned, 25.0)) * sunny;

    // Surf runs along the shore, by the way to it in cells.
    float gradient = length(vec2(corners.y + corners.w - corners.x - corners.z, corners.z + corners.w - corners.x - corners.y)) / 2.0;
    float to_shore = max((level - height + 1e-9) / max(gradient, 1e-12), daylight.z / cell - 1.5 * light_stride);
    float reach = max(0.3 * grain_unit, 1.1 * size) / cell;
    float foam = s.kind == HEIGHTS || (s.kind == SCULPTED && s.bare < 0.5) ? 0.6 * smoothstep(1.0, 0.2, to_shore / reach + 0.7 * waves.w) : 0.0;
    if (is_lake || is_river)
        foam = is_river ? 0.6 * smoothstep(0.3, 1.6, gradient * scene_per_height() / cell + 0.8 * waves.w) : 0.0;

    float alpha = mix(mix(opacity, 1.0, mirror), 1.0, foam);
    vec3 water = mix(body * light * opacity * (1.0 - mirror) + mirrored * mirror + glint * sunlight(), 0.9 * light, foam) / alpha;
    water = hazed(water, at);
    if (!is_planet)
        water = mix(water, haze_color(way), 0.85 * pow(clamp(dip() / max(-way.z, 1e-6), 0.0, 1.0), 5.0));
    // A grain of noise keeps the sky from showing bands.
    float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
    color = is_wet ? vec4(developed(water) + dither, is_river ? alpha * stream : alpha) : vec4(developed(sky) + dither, 1.0);
}
