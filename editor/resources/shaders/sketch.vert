uniform vec4 canvas; // Its width and height.

in vec4 position; // On the canvas; then the way from a line's middle, and half its width.
in vec4 tint;

out vec2 across;
out vec4 ink;

void main()
{
    across = position.zw;
    ink = tint;
    gl_Position = vec4((2.0 * position.xy / canvas.xy - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
