uniform sampler2D river_ink; // It covers the canvas.
uniform float relief, contour_step;
uniform float stride;     // Heights are taken from every so many samples, at about one to a pixel.
uniform float row_pixels; // From one row to the next.
uniform bool shows_triangles;

in vec2 place, on_canvas;

out vec4 color;

// From the north-west, as map readers expect.
const vec3 SUN = vec3(-0.5, 0.5, 0.7071);
const vec3 RIVER = vec3(0.40, 0.65, 0.82), DEEP_LAKE = vec3(0.24, 0.50, 0.72);
const vec3 SHORE = vec3(0.13, 0.30, 0.42), CAVE = vec3(0.30, 0.12, 0.36);

// What four samples in a line weigh at a share of the way between the middle two, and how that
// changes. Catmull and Rom's curve passes through the samples, and the B-spline has no kinks.
vec4 through(float t)
{
    return 0.5 * (vec4(0, 2, 0, 0) + t * (vec4(-1, 0, 1, 0) + t * (vec4(2, -5, 4, -1) + t * vec4(-1, 3, -3, 1))));
}

vec4 near(float t)
{
    return (vec4(1, 4, 1, 0) + t * (vec4(-3, 0, 3, 0) + t * (vec4(3, -6, 3, 0) + t * vec4(-1, 3, -3, 1)))) / 6.0;
}

vec4 rise_near(float t)
{
    return 0.5 * (vec4(-1, 0, 1, 0) + t * (vec4(2, -4, 2, 0) + t * vec4(-1, 3, -3, 1)));
}

struct ground {
    float over_water; // It is 0 on the shore.
    float height;
    vec2 slope;  // As slope_at gives it.
    float bulge; // Above 0 on a crest, and below in a gully.
};

vec4 samples_along(ivec4 columns, int row)
{
    vec4 h = vec4(texelFetch(heights, ivec2(columns.x, row), 0).r, texelFetch(heights, ivec2(columns.y, row), 0).r,
                  texelFetch(heights, ivec2(columns.z, row), 0).r, texelFetch(heights, ivec2(columns.w, row), 0).r);
    return mix(h, vec4(levels.x), lessThan(h, vec4(-2e38)));
}

// Real maps have seas that lie flat at their level. Those count as a little deeper, or the shore
// would run from sample to sample.
vec4 sunk(vec4 over_water)
{
    return mix(over_water, vec4(-0.35 / relief), equal(over_water, vec4(0.0)));
}

// A curve must not swing beyond the two samples that it runs between, or cliffs would have moats.
float curve_at(mat4 h, vec2 f)
{
    vec4 line = clamp(h * through(f.y), min(h[1], h[2]), max(h[1], h[2]));
    return clamp(dot(through(f.x), line), min(line.y, line.z), max(line.y, line.z));
}

float triangles_at(mat4 h, vec2 f)
{
    return f.x > f.y ? h[1].y + f.x * (h[1].z - h[1].y) + f.y * (h[2].z - h[1].z)
                     : h[1].y + f.y * (h[2].y - h[1].y) + f.x * (h[2].z - h[2].y);
}

ground ground_beside(float water)
{
    const vec4 AROUND = vec4(-1, 0, 1, 2);
    vec2 cell = floor(place / stride), f = place / stride - cell;
    ivec4 columns = ivec4(clamp((cell.x + AROUND) * stride, 0.0, lattice.x - 1.0)),
          rows = ivec4(lattice.y - 1.0 - clamp((cell.y + AROUND) * stride, 0.0, lattice.y - 1.0));
    mat4 h = mat4(samples_along(columns, rows.x), samples_along(columns, rows.y),
                  samples_along(columns, rows.z), samples_along(columns, rows.w)) - water;
    vec4 line = h * through(f.y);
    float height = curve_at(h, f), shore = curve_at(mat4(sunk(h[0]), sunk(h[1]), sunk(h[2]), sunk(h[3])), f);
    return ground(shows_triangles ? triangles_at(h, f) : shore, height + water,
                  vec2(dot(rise_near(f.x), line), dot(through(f.x), h * rise_near(f.y))) / stride,
                  (height - dot(near(f.x), h * near(f.y))) / stride);
}

vec3 hash(vec2 corner)
{
    vec3 p = fract(corner.xyx * vec3(0.1031, 0.1030, 0.0973));
    p += dot(p, p.yxz + 33.33);
    return fract((p.xxy + p.yzz) * p.zyx) - 0.5;
}

// Three noises within ±0.5.
vec3 noise_at(vec2 at)
{
    vec2 first = floor(at), f = smoothstep(0.0, 1.0, at - first);
    return mix(mix(hash(first), hash(first + vec2(1, 0)), f.x),
               mix(hash(first + vec2(0, 1)), hash(first + 1.0), f.x), f.y);
}

// From close up, noise frays the borders of the cover, which hides the grid, and gives it a grain.
vec3 land_color(float height)
{
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    vec2 at = TURN * place;
    vec3 fray = smoothstep(3.0, 8.0, row_pixels) * noise_at(1.3 * at) +
                0.6 * smoothstep(7.0, 18.0, row_pixels) * noise_at(3.7 * TURN * at);
    vec2 moved = place + 0.55 * fray.xy;
    float grain = dot(kinds_at(moved), vec4(0.1, 0.2, -0.02, -0.04)) + (has_cover ? 0.06 : 0.0);
    vec3 bare = from_palette(LAND, (height - max(levels.x, levels.y)) / max(levels.z - max(levels.x, levels.y), 1e-30));
    return cover_at(moved, bare) * (1.0 + grain * fray.z);
}

// Slopes in the sun are warm, and those in the shade are cool but never black.
vec3 shaded(vec3 surface, float sun, float bulge)
{
    vec3 paper = mix(surface, vec3(0.96, 0.95, 0.88), 0.13);
    vec3 shown = paper * mix(vec3(0.52, 0.58, 0.67), vec3(1.0), min(sun, 1.0));
    shown += max(sun - 1.0, 0.0) * vec3(1.0, 0.92, 0.62) * paper * (1.25 - paper) * 1.3;
    return shown * (1.0 + clamp(0.5 * bulge, -0.1, 0.06));
}

// The bed shows through the shallows.
vec3 water_color(float depth, bool is_lake, vec3 bed)
{
    float share = depth_share(levels.x - depth), rises = depth * relief;
    vec3 open = is_lake ? mix(RIVER, DEEP_LAKE, rises / (rises + 1.0)) : from_palette(WATER, share);
    return mix(open, bed * vec3(0.78, 1.08, 1.3), is_lake ? 0.0 : 0.3 / (1.0 + 250.0 * share));
}

// How far a place is on the way out of a lake's cells. Where the ground does not end the lake
// first, as at its spill, this does, so that it has no square corner.
float leaving_lake()
{
    vec2 first = floor(place - 0.5) + 0.5, f = place - first;
    vec4 dry = step(vec4(lake_at(first), lake_at(first + vec2(1, 0)), lake_at(first + vec2(0, 1)),
                         lake_at(first + 1.0)), vec4(DRY));
    return mix(mix(dry.x, dry.y, f.x), mix(dry.z, dry.w, f.x), f.y);
}

// Every fifth line is stronger, and lines that would crowd fade out.
float contours(float height)
{
    float steps = height / max(contour_step, 1e-30), nearest = floor(steps + 0.5), change = change_of(steps);
    float strength = mod(nearest, 5.0) < 0.5 ? 0.6 : 0.32 * (1.0 - smoothstep(0.15, 0.4, change));
    float line = line_at(steps - nearest, change, 1.0) * (1.0 - smoothstep(0.6, 1.5, change));
    return contour_step > 0.0 ? line * strength : 0.0;
}

// Hatched, with a pale halo that shows on dark ground.
vec3 with_caves(vec3 under)
{
    float within = cave_at(place), change = change_of(within);
    float stripe = line_at(mod(gl_FragCoord.x + gl_FragCoord.y, 7.0 * pixel) - 3.5 * pixel, 1.41, 1.0);
    under = mix(under, CAVE, within > 0.0 ? 0.3 + 0.4 * stripe : 0.0);
    float is_near = step(-2.9, within);
    under = mix(under, vec3(1.0), 0.5 * is_near * line_at(within, change, 3.2));
    return mix(under, CAVE, is_near * line_at(within, change, 1.4));
}

void main()
{
    float water = water_at(place);
    bool has_water = water > DRY, is_lake = has_water && (!has_sea || water > levels.x);
    ground g = ground_beside(has_water ? water : levels.x);
    g.over_water += is_lake ? 0.8 * pow(leaving_lake(), 2.0) / relief : 0.0;
    vec2 slope = g.slope * relief * vec2(lattice.w / lattice.z, 1.0);
    float sun = max(dot(normalize(vec3(-slope, 1.0)), SUN), 0.0) / SUN.z;

    // The level leaps at the cells round a lake, so only one side of a pixel's change may be real.
    float change = min(change_of(g.over_water), 4.0 * length(g.slope) / (row_pixels * pixel) + 1.4 / (relief * row_pixels));
    float wet = has_water ? clamp(0.5 - g.over_water / max(change, 1e-30), 0.0, 1.0) : 0.0;
    wet = has_water && change == 0.0 ? step(g.over_water, 0.0) : wet;
    float river = has_rivers ? textureLod(river_ink, on_canvas, 0.0).r : 0.0;

    vec3 land = land_color(g.height), shown = shaded(land, sun, g.bulge * relief);
    float contour = contours(g.height);
    shown = mix(shown, vec3(0.2, 0.11, 0.03), 1.2 * contour);
    vec3 open = water_color(max(water - g.height, 0.0), is_lake, land) * mix(1.0, sun, is_lake ? 0.0 : 0.14);
    shown = mix(shown, mix(RIVER, SHORE, smoothstep(5.0, 12.0, row_pixels) * (1.0 - river)), sqrt(river));
    shown = mix(shown, mix(open, vec3(0.85, 0.93, 1.0), 0.6 * contour), wet);
    shown = mix(shown, SHORE, has_water ? 0.6 * (1.0 - river) * line_at(g.over_water, change, 1.0) : 0.0);
    shown = with_brush(with_caves(shown), vec3(place * lattice.zw, g.height));
    bool is_on_map = all(greaterThanEqual(place, vec2(0.0))) && all(lessThanEqual(place, lattice.xy - 1.0));
    color = vec4(shown, is_on_map ? 1.0 : 0.0);
}
