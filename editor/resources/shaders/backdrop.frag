// A studio's neutral sweep, which is lightest behind the model.
uniform bool is_dark;

in vec3 ray;

out vec4 color;

void main()
{
    float off = smoothstep(0.0, 0.6, length(ray - forward.xyz));
    color = vec4(dither() + (is_dark ? mix(vec3(0.22, 0.23, 0.26), vec3(0.10, 0.11, 0.13), off)
                                   : mix(vec3(0.90, 0.91, 0.93), vec3(0.72, 0.74, 0.78), off)), 1.0);
}
