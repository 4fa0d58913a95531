uniform vec4 ray_corner, ray_across, ray_up; // Through the shot's lower left, and on from there.

out vec3 ray; // Of length 1 along the line of sight.

// One triangle that covers the shot, behind all else.
void main()
{
    vec2 corner = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
    ray = ray_corner.xyz + corner.x * ray_across.xyz + corner.y * ray_up.xyz;
    gl_Position = vec4(2.0 * corner - 1.0, 1.0, 1.0);
}
