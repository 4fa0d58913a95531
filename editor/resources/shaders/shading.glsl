// Colours, light and lines, for every fragment shader.
uniform sampler2D palette;
uniform vec4 brush; // Its middle in the frame, and its radius, which is 0 if there is none.
uniform bool brush_is_ball;
uniform float pixel; // Device pixels to one of the window's.
uniform vec4 eye, forward, upward;
uniform bool is_faceted;

const float LAND = 0.0, WATER = 1.0, SEABED = 2.0;
const vec3 INK = vec3(0.13, 0.17, 0.16);
const vec3 CUT = vec3(0.76, 0.58, 0.43); // The face of what the clipping plane passes through.

vec3 from_palette(float which, float share)
{
    return textureLod(palette, vec2(mix(0.5, 255.5, sqrt(clamp(share, 0.0, 1.0))) / 256.0,
                                    (which + 0.5) / 3.0), 0.0).rgb;
}

bool is_sea(float height)
{
    return has_sea && height <= levels.x;
}

float depth_share(float height)
{
    return (levels.x - height) / max(max(levels.x - levels.y, (levels.z - levels.y) / 4.0), 1e-30);
}

vec3 ground_color(float height)
{
    float foot = max(levels.x, levels.y);
    return is_sea(height) ? from_palette(SEABED, depth_share(height))
                          : from_palette(LAND, (height - foot) / max(levels.z - foot, 1e-30));
}

// How much of this pixel a line covers that runs where `value` is 0, and is so many pixels wide.
float line_at(float value, float change, float width)
{
    return change > 0.0 ? clamp(width * pixel / 2.0 + 0.5 - abs(value) / change, 0.0, 1.0) : 0.0;
}

float change_of(float value)
{
    return length(vec2(dFdx(value), dFdy(value)));
}

vec3 with_brush(vec3 under, vec3 point)
{
    vec3 way = (point - brush.xyz) * vec3(1.0, 1.0, brush_is_ball ? levels.w : 0.0);
    float chord = distance(on_globe(point.xy / lattice.zw), on_globe(brush.xy / lattice.zw));
    float away = is_planet ? length(vec2(2.0 * asin(min(chord / 2.0, 1.0)), way.z * scale.x / max(scale.w, 1e-9))) *
                                 lattice.y * lattice.w / PI
                           : length(way);
    float beyond = away - brush.w, change = change_of(beyond);
    if (brush.w <= 0.0)
        return under;
    under = mix(under, vec3(1.0), beyond < 0.0 ? 0.08 : 0.0);
    under = mix(under, vec3(0.0), 0.45 * line_at(beyond, change, 3.5));
    return mix(under, vec3(1.0), line_at(beyond, change, 1.5));
}

// From 0 to 1, and evenly spread over any few pixels.
float speckle()
{
    return fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
}

// It keeps a smooth gradient from showing bands.
float dither()
{
    return (speckle() - 0.5) / 255.0;
}

// It faces the eye.
vec3 facet_normal(vec3 in_scene)
{
    return normalize(cross(dFdx(in_scene), dFdy(in_scene)));
}
