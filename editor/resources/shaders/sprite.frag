uniform sampler2D picture;
uniform float backdrop; // 0: none. 1: a sky, for playing. 2: a chequerboard, for editing.

in vec2 place;

out vec4 color;

vec4 premultiplied(vec2 at)
{
    vec4 texel = texelFetch(picture, clamp(ivec2(at), ivec2(0), textureSize(picture, 0) - 1), 0);
    return vec4(texel.rgb * texel.a, texel.a);
}

void main()
{
    // Four samples on a tilted grid keep pixels crisp up close, and calm from afar.
    vec2 x = dFdx(place) / 8.0, y = dFdy(place) / 8.0;
    vec4 seen = (premultiplied(place + x + 3.0 * y) + premultiplied(place - x - 3.0 * y) +
                 premultiplied(place + 3.0 * x - y) + premultiplied(place - 3.0 * x + y)) / 4.0;
    vec2 square = floor(gl_FragCoord.xy / (10.0 * pixel));
    vec3 sky = mix(vec3(0.47, 0.68, 0.89), vec3(0.80, 0.89, 0.96), place.y / float(textureSize(picture, 0).y));
    vec3 behind = backdrop > 1.5 ? vec3(0.78 + 0.08 * mod(square.x + square.y, 2.0)) : sky;
    color = backdrop > 0.5 ? vec4(seen.rgb + (1.0 - seen.a) * behind, 1.0)
                           : vec4(seen.rgb / max(seen.a, 1e-3), seen.a);
}
