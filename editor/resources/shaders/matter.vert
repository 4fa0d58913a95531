uniform vec4 sight; // The level's pixel in the middle, and half of those that are in sight.
uniform vec4 part;  // Two corners of what is drawn.

out vec2 place;

void main()
{
    place = vec2(gl_VertexID % 2 == 0 ? part.x : part.z, gl_VertexID < 2 ? part.y : part.w);
    gl_Position = vec4((place - sight.xy) / sight.zw * vec2(1.0, -1.0), 0.0, 1.0);
}
