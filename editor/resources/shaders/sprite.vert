uniform vec4 sight;  // The level's pixel in the middle, and half of those that are in sight.
uniform vec4 pose;   // Where the pivot is, and the cosine and sine of the turn about it.
uniform vec4 extent; // The picture's corner, from the pivot, and its size.

out vec2 place;

void main()
{
    place = vec2(gl_VertexID % 2, gl_VertexID / 2) * extent.zw;
    vec2 at = pose.xy + mat2(pose.z, pose.w, -pose.w, pose.z) * (extent.xy + place);
    gl_Position = vec4((at - sight.xy) / sight.zw * vec2(1.0, -1.0), 0.0, 1.0);
}
