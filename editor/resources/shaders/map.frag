uniform float relief, contour_step;

in vec2 place;

out vec4 color;

// From the north-west, as map readers expect.
const vec3 SUN = vec3(-0.5, 0.5, 0.7071);

// Every fifth line is stronger, and lines that would crowd fade out.
float contours(float height, float change)
{
    float steps = height / contour_step, nearest = floor(steps + 0.5);
    float line = line_at(steps - nearest, change / contour_step, 1.0);
    return line * (mod(nearest, 5.0) < 0.5 ? 0.55 : 0.28) * (1.0 - smoothstep(0.2, 0.6, change / contour_step));
}

void main()
{
    float height = height_at(place), change = change_of(height);
    vec2 slope = slope_at(place, max(1.0, 1.5 * dFdx(place.x))) * relief * vec2(lattice.w / lattice.z, 1.0);
    bool at_sea = is_sea(height);
    float shade = max(dot(normalize(vec3(-slope, 1.0)), SUN), 0.0) / SUN.z;
    vec3 shown = at_sea ? from_palette(WATER, depth_share(height)) * mix(1.0, shade, 0.25)
                        : cover_at(place, ground_color(height)) * mix(1.0, shade, 0.7);
    if (contour_step > 0.0)
        shown = mix(shown, at_sea ? vec3(0.85, 0.93, 1.0) : vec3(0.3, 0.2, 0.1), contours(height, change));
    shown = mix(shown, INK, has_sea ? 0.8 * line_at(height - levels.x, change, 1.1) : 0.0);
    shown = with_brush(shown, vec3(place * lattice.zw, height));
    bool is_on_map = all(greaterThanEqual(place, vec2(0.0))) && all(lessThanEqual(place, lattice.xy - 1.0));
    color = vec4(shown, is_on_map ? 1.0 : 0.0);
}
