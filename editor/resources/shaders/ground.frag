uniform bool is_water, has_wires;
uniform vec4 tile;

in vec2 place;
in vec3 in_scene;
in float wall;

vec3 smooth_normal(vec2 slope)
{
    if (!is_planet)
        return normal_of_slope(slope);
    vec3 up = on_globe(place), east = normalize(vec3(-up.y, up.x, 0.0) + 1e-9);
    vec2 run = PI * scale.w * vec2(2.0 * max(length(up.xy), 0.05), 1.0) / lattice.xy;
    slope *= levels.w * scale.x / run;
    return normalize(up - slope.x * east - slope.y * cross(up, east));
}

// The tile's own triangles, and the shore along which a mesh is cut.
float wires(float height)
{
    vec2 cells = (place - tile.xy) / tile.z;
    vec3 across = vec3(cells, cells.x - cells.y), off = across - floor(across + 0.5);
    float grid = max(max(line_at(off.x, change_of(across.x), 0.8), line_at(off.y, change_of(across.y), 0.8)),
                     line_at(off.z, change_of(across.z), 0.8));
    return max(grid, has_sea ? line_at(height - levels.x, change_of(height), 0.8) : 0.0);
}

// Clear in the shallows, deep blue further out, and glinting toward the sun.
vec4 water(float height)
{
    vec3 up = is_planet ? on_globe(place) : vec3(0.0, 0.0, 1.0), to_eye = normalize(eye.xyz - in_scene);
    float depth = depth_share(height), glint = pow(max(dot(up, normalize(light.xyz + to_eye)), 0.0), 90.0);
    vec3 shown = from_palette(WATER, depth) * (is_planet ? lit(vec3(1.0), up, in_scene) : vec3(1.0));
    return vec4(shown + 0.15 * glint, is_sea(height) ? mix(0.62, 0.93, sqrt(clamp(depth, 0.0, 1.0))) : 0.0);
}

void main()
{
    float height = height_at(place);
    if (is_water) {
        color = water(height);
    } else {
        float span = max(1.0, min(length(dFdx(place)), length(dFdy(place))) * 1.5);
        vec3 facet = facet_normal(in_scene), normal = smooth_normal(slope_at(place, span));
        bool is_wall = wall > 0.0;
        color = vec4(lit(is_wall ? STONE : ground_color(height), is_faceted || is_wall ? facet : normal, in_scene), 1.0);
        color.rgb = mix(color.rgb, INK, has_wires && !is_wall ? 0.45 * wires(height) : 0.0);
    }
    color.rgb = with_brush(color.rgb, vec3(place * lattice.zw, height));
}
