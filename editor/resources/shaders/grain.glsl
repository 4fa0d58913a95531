// How ground looks from near by, after the grain that an export bakes. All of it is noise in three dimensions, so
// a cliff is as sharp as a field. Lengths are in grain units, of about a cell. A sample of noise, and so a grain,
// is a gradient and then a value from about -1 to 1.
uniform sampler3D noise;
uniform float grain_unit; // In the scene.

const float BEDS = 0.9, BLOCKS = 3.6, CROWNS = 0.95, OCTAVE = 2.3;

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

// The octaves that all grains are mixed from.
struct octaves {
    vec4 lumps, coarse, middling, fine;
    vec4 finest; // All that is finer than an export's textures, for an eye near the ground.
};

octaves octaves_at(vec3 place, float texel, float least)
{
    octaves o = octaves(octave(place, 7.0, texel), octave(place, 3.2, texel), octave(place, 1.4, texel),
                        octave(place, 0.6, texel), vec4(0.0));
    for (float size = 0.25, strength = 0.8; size > max(least, texel); size /= OCTAVE, strength *= 0.93)
        o.finest += strength * octave(place, size, texel);
    return o;
}

float fraying_of(octaves o)
{
    return clamp(o.middling.w + 0.8 * o.fine.w + 0.5 * o.finest.w, -1.0, 1.0);
}

vec4 turf_of(octaves o)
{
    return 0.8 * (o.coarse + 0.95 * o.middling + 0.9 * o.fine) + 1.3 * o.finest;
}

vec4 rubble_of(octaves o)
{
    return 0.5 * o.coarse + 0.67 * o.middling + 0.9 * o.fine + 1.6 * o.finest;
}

vec4 drift_of(octaves o)
{
    return o.coarse + 0.7 * o.middling + 0.5 * o.fine + 0.8 * o.finest;
}

// Round tops with dark gaps between them, in stands that differ.
vec4 canopy_of(octaves o, float texel)
{
    float crown = o.middling.w + 0.4 * o.fine.w;
    vec4 tops = vec4(1.6 * clamp(8.0 * crown, -1.0, 1.0) * o.middling.xyz, 2.2 * sqrt(abs(crown)) - 1.05);
    return shown(CROWNS, texel) * tops + 0.5 * o.coarse + 0.4 * o.fine + 0.8 * o.finest;
}

// Beds that wander a little, broken into blocks by cracks that come and go. Only cliffs show the beds' edges.
vec4 stone_of(octaves o, vec3 place, float altitude, vec3 up, float cliff, float texel)
{
    vec4 rough = o.coarse * 0.6 + o.middling * 0.8 + 0.64 * o.fine;
    float bed = (altitude + 1.1 * o.lumps.w + 0.15 * rough.w) / BEDS;
    vec4 thin = noise_at(vec3(bed, 0.37, 0.11 * bed)), thick = noise_at(vec3(bed / 3.0, 5.61, 0.07 * bed));
    vec2 beds = 0.7 * shown(BEDS, texel) * thin.xw + shown(3.0 * BEDS, texel) * thick.xw * vec2(0.7, 1.0);
    vec4 joint = octave(place - up * altitude * 0.8 + 11.0 * floor(bed / 2.0), BLOCKS * 0.6, texel);
    float width = max(0.035, 0.5 * texel), side = clamp((joint.w + 0.08 * o.fine.w + 0.03 * o.finest.w) / width, -1.0, 1.0);
    float crack = (1.0 - abs(side)) * smoothstep(-0.5, 0.3, o.lumps.w + 0.3 * rough.w) * shown(0.7, texel);
    return cliff * (0.9 * vec4(beds.x * up, beds.y) + vec4(0.4 * side * joint.xyz, 0.15 * side - 0.9 * crack)) +
           0.25 * o.lumps + 0.5 * rough + 0.8 * o.finest;
}
