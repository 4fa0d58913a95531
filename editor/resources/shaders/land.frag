#include "air.glsl"

uniform vec4 stone_color;
uniform float relief; // The rise that makes the map's usual slope look middling.

out vec4 color;

const float STONE_MOTTLE = 0.24; // How much the colour of stone varies.

float smooth_height_at(vec2 place)
{
    vec4 h = corners_at(place);
    vec2 f = fract(place), sides = mix(h.xz, h.yw, f.x);
    return mix(sides.x, sides.y, f.y);
}

// Of the heights, over `span` samples.
vec3 normal_at(site at, float span)
{
    vec2 x = vec2(span, 0.0), run = span * lattice.zw * scale.x;
    vec3 east = vec3(1.0, 0.0, 0.0);
    if (is_planet) {
        east = normalize(vec3(-at.up.y, at.up.x, 0.0) + 1e-9);
        run = span * PI * scale.w * vec2(2.0 * max(length(at.up.xy), 0.05), 1.0) / lattice.xy;
    }
    vec2 rise = vec2(smooth_height_at(at.place + x) - smooth_height_at(at.place - x),
                     smooth_height_at(at.place + x.yx) - smooth_height_at(at.place - x.yx));
    vec2 slope = rise * scene_per_height() / (2.0 * run);
    // A map that is all but flat, as a country is, is shaded as if it were steeper.
    slope *= clamp(pow(0.7 * relief * cell / scene_per_height(), 0.6), 1.0, 5.0);
    return normalize(at.up - slope.x * east - slope.y * cross(at.up, east));
}

struct cover {
    vec3 color;
    vec4 kinds;
};

// Of the four samples round a place, those that look most like their blend count most. So two covers meet at a line,
// which follows no grid, while the shades of one still blend. `size` is a pixel's, in cells.
cover crisp_cover_at(vec2 place, vec3 bare, float size)
{
    vec2 first = floor(place), f = place - first;
    vec4 weights = vec4(1.0 - f.x, f.x, 1.0 - f.x, f.x) * vec4(1.0 - f.y, 1.0 - f.y, f.y, f.y), offs;
    mat4x3 colors = mat4x3(cover_at(first, bare), cover_at(first + vec2(1.0, 0.0), bare),
                           cover_at(first + vec2(0.0, 1.0), bare), cover_at(first + 1.0, bare));
    vec3 blend = colors * weights;
    for (int i = 0; i < 4; i++)
        offs[i] = dot(colors[i] - blend, colors[i] - blend);
    weights *= exp(-min(0.25 / size, 2.5) * offs / (dot(weights, offs) + 0.002));
    weights /= dot(weights, vec4(1.0));
    return cover(colors * weights, kinds_at(first + vec2(weights.y + weights.w, weights.z + weights.w)));
}

// In a cave the light comes mostly from the eye, and fades with the way from it and from the open air.
vec3 light_on(site at, vec3 normal, vec3 daylight, float buried, float away)
{
    float open = exp(-0.3 * buried), facing = abs(dot(normal, normalize(ray))), upward = dot(normal, at.up);
    float day = is_planet ? smoothstep(-0.12, 0.12, dot(at.up, sun.xyz)) : 1.0;
    float sky = pow(daylight.y, 1.5) * mix(0.55, 1.0, day);
    vec3 direct = sunlight() * max(dot(normal, sun.xyz), 0.0) * smoothstep(0.0, 1.0, daylight.x) * day;
    vec3 around = mix(vec3(0.2, 0.18, 0.13), skylight(), 0.5 + 0.5 * upward) * (0.85 + 0.3 * facing);
    vec3 lamp = vec3(1.0, 0.96, 0.92) * (0.2 + 0.75 * facing * facing + 0.15 * upward) *
                (0.2 + 0.75 * exp(-0.14 * buried) + 1.1 * exp(-away / (14.0 * cell)));
    return mix(lamp, direct * mix(1.0, min(sky, 1.0), 0.3) * open + around * sky, open);
}

void main()
{
    sighting s = sighted();
    site at = site_at(eye.xyz + ray * s.away);
    float ground = height_at(at.place);
    bool is_cut = s.kind >= WALL;
    vec3 daylight = light_at(at.place);
    float buried = s.kind == SCULPTED ? max((ground - at.height) * scene_per_height() / cell - 0.3, 0.0) : 0.0;
    if (s.kind == NOTHING || (s.kind == HEIGHTS && is_sea(ground) && murk_at(at.place, ground, daylight.z) > OPAQUE_MURK))
        discard;

    float size = s.away * sample_angle / sqrt(max(abs(dot(s.normal, normalize(ray))), 0.15)), texel = size / grain_unit;
    vec3 place = at.in_scene / grain_unit;
    octaves o = octaves_at(place, texel, is_hurried ? 0.015 : 0.002);
    float fraying = fraying_of(o);

    // Sculpting that lies on the heights is shaded by them, as the tiles beside it are.
    vec3 lie = normal_at(at, max(0.6, 0.6 * size / cell));
    float apart = s.kind == HEIGHTS ? 0.0 : smoothstep(0.05, 0.5, abs(at.height - ground) * scene_per_height() * dot(lie, at.up) / cell);
    vec3 normal = is_faceted || is_cut ? s.normal : normalize(mix(lie, s.normal, max(apart, s.bare)));
    float edge = clamp(3.0 * size / cell, 0.12, 0.3), height = s.kind == HEIGHTS ? ground : at.height;
    float bare = is_cut ? 1.0 : smoothstep(-edge, edge, mix(-0.4, 0.9, s.bare) + 0.08 * fraying);
    float painted = smoothstep(-edge, edge, s.paint.a - 0.5 + 0.06 * fraying) * smoothstep(0.0, 0.1, s.paint.a);

    float cliff = smoothstep(0.97, 0.7, dot(normal, at.up));
    vec4 stone = stone_of(o, place, at.height * scene_per_height() / grain_unit, at.up, cliff, texel);
    vec2 stray = 0.2 * o.coarse.zx + 0.24 * o.middling.xy + 0.16 * o.fine.yz + 0.07 * o.finest.zx;
    cover found = crisp_cover_at(at.place + stray * grain_unit / cell, ground_color(height), size / cell);
    vec4 kinds = found.kinds, canopy = canopy_of(o, place, texel), turf = max(1.0 - dot(kinds, vec4(1.0)), 0.0) * turf_of(o);
    vec4 rock = mix(rubble_of(o), stone, 0.4 + 0.6 * cliff), drift = drift_of(o);
    float grain = dot(kinds, vec4(0.22 * rock.w, 0.26 * canopy.w, 0.05 * drift.w, 0.02 * drift.w)) + (has_cover ? 0.12 : 0.04) * turf.w;
    vec3 tilt = 0.22 * kinds.x * rock.xyz + 0.17 * kinds.y * canopy.xyz + (0.025 * kinds.z + 0.05 * kinds.w) * drift.xyz + 0.05 * turf.xyz;
    vec3 surface = found.color * (1.0 + grain);
    surface = mix(surface, stone_color.rgb * (1.0 + STONE_MOTTLE * stone.w), bare);
    if (s.kind == INSIDE && clip != vec4(0.0))
        surface = CUT * (1.0 + 0.3 * STONE_MOTTLE * stone.w);
    surface = mix(surface, s.paint.rgb / max(s.paint.a, 0.01) * (1.0 + 0.08 * rubble_of(o).w), painted);
    tilt = mix(tilt, (is_cut ? 0.08 : 0.24) * stone.xyz, bare);
    if (!is_faceted)
        normal = normalize(normal - tilt + normal * dot(tilt, normal));

    if (is_cut)
        daylight = vec3(0.6, 1.3, 0.0);
    daylight.x = mix(daylight.x, 1.0, smoothstep(0.0, 6.0, (height - ground) * scene_per_height() / cell));
    // A cave that is cut open is lit from the cut.
    float to_cut = max(dot(clip, vec4(eye.xyz, 1.0)), 0.0) / max(-dot(clip.xyz, ray), 1e-6);
    vec3 light = linear(surface) * light_on(at, normal, daylight, buried, max(s.away - to_cut, 0.0));
    color = vec4(mix(developed(hazed(light, at)), INK, 0.5 * s.wire), 1.0);
}
