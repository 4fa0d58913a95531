in vec2 across;
in vec4 ink;

out vec4 color;

void main()
{
    color = vec4(ink.rgb, ink.a * clamp((across.y - abs(across.x)) * pixel + 0.5, 0.0, 1.0));
}
