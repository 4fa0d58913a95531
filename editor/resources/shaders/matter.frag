uniform sampler2D picture; // Premultiplied, and filtered.

in vec2 place;

out vec4 color;

void main()
{
    // Two cells are blended only over the one pixel of the canvas that their edge runs through.
    vec2 edge = floor(place + 0.5);
    vec2 at = edge + clamp((place - edge) / min(fwidth(place), 1.0), -0.5, 0.5);
    color = textureLod(picture, at / vec2(textureSize(picture, 0)), 0.0);
}
