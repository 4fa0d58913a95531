// The heights, for every shader. A place on them is a column, and a row from the south.
uniform sampler2D heights;
uniform vec4 lattice; // Columns and rows, and a cell's size along each.
uniform vec4 levels;  // The sea, the lowest and the highest height, and the exaggeration.
uniform bool has_sea, is_planet;

// From the frame to the scene. The fourth of `scale` is a planet's radius there.
uniform vec4 centre, scale;
uniform mat4 camera;

const float PI = 3.14159265;

float sample_at(ivec2 place)
{
    ivec2 size = ivec2(lattice.xy);
    int column = is_planet ? (place.x + size.x) % size.x : clamp(place.x, 0, size.x - 1);
    float height = texelFetch(heights, ivec2(column, clamp(size.y - 1 - place.y, 0, size.y - 1)), 0).r;
    return height < -2e38 ? levels.x : height;
}

// South-west, south-east, north-west and north-east.
vec4 corners_at(vec2 place)
{
    ivec2 first = ivec2(floor(place));
    return vec4(sample_at(first), sample_at(first + ivec2(1, 0)), sample_at(first + ivec2(0, 1)),
                sample_at(first + 1));
}

// On the triangles that meshes are made of. Where they are level, it is exact.
float height_at(vec2 place)
{
    vec4 h = corners_at(place);
    vec2 f = fract(place);
    return f.x > f.y ? h.x + f.x * (h.y - h.x) + f.y * (h.w - h.y)
                     : h.x + f.y * (h.z - h.x) + f.x * (h.w - h.z);
}

// The rise over a column and a row, measured across `span` of them.
vec2 slope_at(vec2 place, float span)
{
    vec2 x = vec2(span / 2.0, 0.0);
    return vec2(height_at(place + x) - height_at(place - x),
                height_at(place + x.yx) - height_at(place - x.yx)) / span;
}

vec3 on_globe(vec2 place)
{
    vec2 angles = ((place + 0.5) / lattice.xy - 0.5) * vec2(2.0 * PI, PI);
    angles.y = clamp(angles.y, -PI / 2.0, PI / 2.0);
    return vec3(cos(angles.y) * vec2(cos(angles.x), sin(angles.x)), sin(angles.y));
}
