// The sea, lakes and rivers, blended over the land.
#include "air.glsl"

out vec4 color;

const vec3 SHALLOWS = vec3(0.06, 0.43, 0.46), SHELF = vec3(0.014, 0.17, 0.31), DEEP = vec3(0.006, 0.085, 0.21);
const vec3 RIVER = vec3(0.07, 0.26, 0.40), LAKE = vec3(0.025, 0.14, 0.25);

struct water {
    float share; // Of the pixel.
    float away;  // Along the ray.
    float murk;  // As murk_at gives it.
    vec3 body;   // The colour of its depths.
    float calm;  // Below 1 it foams: the way to the shore in widths of the surf, or a river's gentleness.
};

// Land that is cut away leaves no shadow, shallows or mirror image on the sea.
bool is_cut_away(vec3 in_scene)
{
    return dot(clip, vec4(in_scene, 1.0)) > 0.0;
}

// The rise of the ground over a cell.
float steepness_at(vec2 place)
{
    vec4 h = corners_at(place);
    return length(vec2(h.y + h.w - h.x - h.z, h.z + h.w - h.x - h.y)) / 2.0;
}

// Beside the map and before its walls, it goes by the way to land alone.
water sea_over(sighting s, site bed, float steepness)
{
    bool has_bed = s.kind == HEIGHTS || s.kind == SCULPTED;
    float away = s.kind == NOTHING ? way_to(levels.x) : min(way_to(levels.x), s.away);
    vec2 place = has_bed ? bed.place : ((eye.xy + ray.xy * away) / scale.xy + centre.xy) / lattice.zw;
    float offshore = is_cut_away(eye.xyz + ray * away) ? 1.0 : light_at(place).z;
    float murk = has_bed ? murk_at(place, bed.height, offshore) : 1.0;
    float tone = mix(murk, 0.05 + 9.0 * offshore, smoothstep(-0.1, 0.0, beyond_map(place)));
    float to_shore = max((levels.x - bed.height + 1e-9) / max(steepness, 1e-12), offshore / cell - 1.5 * light_stride);
    return water(1.0, away, s.kind >= WALL ? 60.0 * (s.away - away) : murk,
                 mix(mix(SHALLOWS, SHELF, smoothstep(0.0, 0.3, tone)), DEEP, smoothstep(0.2, 0.9, tone)),
                 has_bed && s.bare < 0.5 ? to_shore * cell / max(0.25 * grain_unit, 1.2 * away * sample_angle) : 9.0);
}

// A ray that ends on a lake's bed has passed through that lake.
water lake_over(sighting s, site bed, float level)
{
    float murk = 0.06 + 0.5 * (level - bed.height) * scene_per_height() / cell;
    return water(1.0, min(way_to(level), s.away), murk, mix(RIVER, LAKE, smoothstep(0.1, 0.6, murk)), 9.0);
}

// It lies on the ground. One that is thinner than a pixel is drawn wider and fainter.
water river_on(sighting s, vec2 river, float steepness)
{
    float blur = s.away * sample_angle / cell, half_width = max(river.y, 0.5 * blur);
    float share = clamp((half_width - river.x) / blur + 0.5, 0.0, 1.0) * sqrt(river.y / half_width);
    return water(share, s.away, 0.22 - 0.19 * river.x / half_width, RIVER, max(1.2 - 0.6 * steepness * scene_per_height() / cell, 0.5));
}

// The three sizes of wave that a pixel of this size shows best.
vec4 waves_at(vec3 place, float texel)
{
    float rank = max(log2(texel * 2.5) / 1.5, -7.0), size = exp2(1.5 * floor(rank)), within = fract(rank);
    vec3 drawn_out = place * vec3(0.55, 1.0, 1.0);
    return (1.0 - within) * octave(drawn_out, size, 1e-9) + octave(drawn_out, size * sqrt(8.0), 1e-9) +
           within * octave(drawn_out, size * 8.0, 1e-9);
}

// The land that a ray from the water runs into, and how surely it does.
vec4 mirrored_land(site from, vec3 way, float jitter)
{
    vec3 pace = way / vec3(scale.xy * lattice.zw, scale.z);
    vec2 met = from.place;
    float share = 0.0, growth = is_hurried ? 2.2 : 1.4, outside = beyond_map(from.place);
    float end = is_planet ? 0.0 : min(0.7, (levels.z - from.height) / pace.z);
    for (float t = max(0.002, outside) * pow(growth, jitter); t < end && share < 1.0; t *= growth) {
        vec2 place = from.place + pace.xy * t;
        float over = (sample_at(ivec2(place + 0.5)) - from.height - pace.z * t) * scale.z / t;
        bool is_there = beyond_map(place) < 0.0 && !is_cut_away(from.in_scene + way * t);
        float hit = is_there ? clamp(0.5 + over / (0.5 * way.z + 0.01), 0.0, 1.0) : 0.0;
        met = hit > share ? place : met;
        share = max(share, hit);
    }
    return vec4((0.3 * sunlight() + skylight()) * linear(cover_at(met, vec3(0.45, 0.55, 0.35))), share);
}

void main()
{
    sighting s = sighted();
    site bed = site_at(eye.xyz + ray * s.away);
    float ground = height_at(bed.place);
    bed.height = s.kind == HEIGHTS ? ground : bed.height;
    bool is_turf = s.kind == HEIGHTS || (s.kind == SCULPTED && s.bare < 0.5);
    bool is_at_sea = s.kind == NOTHING ? meets_open_sea() : is_sea(bed.height);
    float lake = is_turf ? lake_at(bed.place) : DRY;
    vec2 river = river_at(bed.place);
    if (!is_at_sea && bed.height >= lake && !(is_turf && river.y > 0.0 && river.x < river.y + s.away * sample_angle / cell))
        discard;

    float steepness = steepness_at(bed.place);
    water w = river_on(s, river, steepness);
    if (is_at_sea)
        w = sea_over(s, bed, steepness);
    else if (bed.height < lake)
        w = lake_over(s, bed, lake);
    site at = site_at(eye.xyz + ray * w.away);
    if (is_cut_away(at.in_scene) && s.kind >= SCULPTED)
        discard;

    vec3 way = normalize(ray);
    float texel = max(w.away, 1e-5) * sample_angle / sqrt(max(-dot(way, at.up), 0.02)) / grain_unit;
    vec4 waves = waves_at(at.in_scene / grain_unit, texel);
    vec3 tilt = (waves.xyz - at.up * dot(waves.xyz, at.up)) * (is_at_sea ? 0.05 : 0.02) / (1.0 + 1.2 * sqrt(texel));
    vec3 normal = normalize(at.up - tilt), back = reflect(way, normal);
    back += at.up * max(0.01 - dot(back, at.up), 0.0);

    float open = s.kind == SCULPTED ? smoothstep(3.0, 0.0, (ground - at.height) * scene_per_height() / cell) : 1.0;
    float day = (is_planet ? smoothstep(-0.25, 0.5, dot(at.up, sun.xyz)) : 1.0) * open;
    float sunny = (is_cut_away(at.in_scene) ? 1.0 : light_at(at.place).x) * day;
    vec3 light = 0.5 * sunlight() * sunny * (max(dot(normal, sun.xyz), 0.0) + 0.3) + skylight() * mix(0.5, 1.0, day);
    vec4 land = mirrored_land(at, back, 0.5 + 0.5 * waves.w);
    vec3 mirrored = mix(sky_color(back, dot(back, at.up)), land.rgb, land.a) * mix(0.1, 1.0, day);
    float mirror = 0.05 + 0.75 * pow(1.0 - clamp(-dot(way, normal), 0.0, 1.0), 4.5), aligned = max(dot(back, sun.xyz), 0.0);
    float glint = (0.9 * pow(aligned, 400.0) + 0.08 * pow(aligned, 25.0)) * sunny * (is_planet ? 0.4 : 1.0);

    float clear = 1.0 - min(w.murk / OPAQUE_MURK, 1.0), opacity = 1.0 - 0.72 * clear * clear * clear;
    float foam = 0.6 * smoothstep(1.0, 0.2, w.calm + 0.7 * waves.w), alpha = mix(mix(opacity, 1.0, mirror), 1.0, foam);
    vec3 shown = hazed(mix(mix(w.body * light * opacity, mirrored, mirror) + glint * sunlight(), 1.1 * light, foam) / alpha, at);
    if (!is_planet && is_at_sea)
        shown = mix(shown, haze_color(way), 0.8 * pow(clamp(dip() / max(-way.z, 1e-6), 0.0, 1.0), 6.0));
    color = vec4(developed(shown) + dither(), alpha * w.share);
}
