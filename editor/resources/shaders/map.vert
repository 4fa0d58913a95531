uniform vec4 sight; // The place in the middle, and half the columns and rows that are in sight.

out vec2 place;
out vec2 on_canvas; // From 0 at the top left to 1.

// One triangle that covers the canvas.
void main()
{
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    place = sight.xy + corner * sight.zw;
    on_canvas = 0.5 + vec2(0.5, -0.5) * corner;
    gl_Position = vec4(corner, 0.0, 1.0);
}
