// How ground looks from near by, after the grain that an export bakes. All of it is noise in three dimensions, so
// a cliff is as sharp as a field. Lengths are in grain units, of about a cell. A sample of noise, and so a grain,
// is a gradient and then a value from about -1 to 1.
uniform sampler3D noise, cells;
uniform float grain_unit; // In the scene.

const float BEDS = 0.9, BLOCKS = 3.6, CROWNS = 0.8, KNOBS = 0.07, OCTAVE = 2.3;

// Off all the axes, so that no flat ground or wall shows the texture repeat.
const mat3 TURN = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

vec4 noise_at(vec3 place)
{
    return (2.0 * textureLod(noise, place * (5.5 / 64.0), 0.0) - 1.0) * vec4(vec3(2.75), 1.0);
}

// Detail fades out as it gets too fine for a pixel of that size.
float shown(float size, float texel)
{
    return smoothstep(0.8, 2.2, size / texel);
}

// The gradient is over the octave's own size, so all octaves tilt a surface alike.
vec4 octave(vec3 place, float size, float texel)
{
    vec4 found = noise_at(TURN * place / size + size * 7.0);
    return vec4(found.xyz * TURN, found.w) * shown(size, texel);
}

// Domes of about that size, which meet in creases.
vec4 domes(vec3 place, float size, float texel)
{
    vec4 found = 2.0 * textureLod(cells, TURN * place / (10.0 * size), 0.0) - 1.0;
    return vec4(-2.0 * found.xyz * TURN, -1.3 * (found.w + 0.4)) * shown(0.7 * size, texel);
}

// The octaves that all grains are mixed from.
struct octaves {
    vec4 lumps, coarse, middling, fine;
    vec4 finest; // These two are finer than an export's textures, for an eye near the ground.
    vec4 knobs;  // Tufts, leaves or pebbles.
};

octaves octaves_at(vec3 place, float texel, float least)
{
    octaves o = octaves(octave(place, 7.0, texel), octave(place, 3.2, texel), octave(place, 1.4, texel),
                        octave(place, 0.6, texel), vec4(0.0), vec4(0.0));
    for (float size = 0.25, strength = 0.8; size > max(least, texel); size /= OCTAVE, strength *= 0.93)
        o.finest += strength * octave(place, size, texel);
    o.knobs = domes(place + 0.004 * o.finest.xyz, KNOBS, texel) * smoothstep(-0.4, 0.4, o.fine.w + 0.5 * o.middling.w);
    return o;
}

float fraying_of(octaves o)
{
    return clamp(o.middling.w + 0.8 * o.fine.w + 0.5 * o.finest.w, -1.0, 1.0);
}

vec4 turf_of(octaves o)
{
    return 0.8 * (o.coarse + 0.95 * o.middling + 0.9 * o.fine) + 0.9 * o.finest + 0.7 * o.knobs;
}

vec4 rubble_of(octaves o)
{
    return 0.5 * o.coarse + 0.67 * o.middling + 0.9 * o.fine + 0.7 * o.finest + 1.6 * o.knobs;
}

vec4 drift_of(octaves o)
{
    return o.coarse + 0.7 * o.middling + 0.5 * o.fine + 0.8 * o.finest;
}

// Round tops with dark gaps between them, in stands that differ.
vec4 canopy_of(octaves o, vec3 place, float texel)
{
    vec4 crowns = domes(place + 0.05 * o.fine.xyz + 0.015 * o.finest.xyz, CROWNS, texel);
    return vec4(1.8, 1.8, 1.8, 1.5) * crowns + 0.5 * o.coarse + 0.4 * o.middling + 0.6 * o.finest + o.knobs;
}

// Folded where it is 0, so that it has sharp edges.
vec4 creased(vec4 smooth_octave, float size, float texel)
{
    float side = clamp(smooth_octave.w * size / texel, -1.0, 1.0);
    return vec4(side * smooth_octave.xyz, 1.6 * abs(smooth_octave.w) - 0.38 * shown(size, texel));
}

// Beds that wander a little, broken into blocks by cracks that come and go. Only cliffs show the beds' edges.
vec4 stone_of(octaves o, vec3 place, float altitude, vec3 up, float cliff, float texel)
{
    float rough = 0.6 * o.coarse.w + 0.8 * o.middling.w + 0.64 * o.fine.w;
    float bed = (altitude + 1.1 * o.lumps.w + 0.15 * rough) / BEDS;
    vec4 thin = noise_at(vec3(bed, 0.37, 0.11 * bed)), thick = noise_at(vec3(bed / 3.0, 5.61, 0.07 * bed));
    vec2 beds = 0.7 * shown(BEDS, texel) * thin.xw + shown(3.0 * BEDS, texel) * thick.xw * vec2(0.7, 1.0);
    // Counting the altitude again makes slabs of the blocks.
    vec4 block = domes(place + up * altitude * 0.8 + 0.12 * o.middling.xyz + 0.06 * o.fine.xyz, BLOCKS, texel);
    float crack = smoothstep(-0.2, -0.9, block.w) * smoothstep(-0.5, 0.3, o.lumps.w + 0.3 * rough);
    return cliff * (vec4(1.5 * beds.x * up, 1.3 * beds.y) + vec4(block.xyz, 0.3 * block.w - 0.9 * crack)) +
           0.25 * o.lumps + 0.7 * creased(o.coarse, 3.2, texel) + 0.45 * creased(o.middling, 1.4, texel) +
           0.35 * creased(o.fine, 0.6, texel) + 0.7 * o.finest;
}
