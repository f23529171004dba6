#version 330 core
// The mean of each pixel's SAMPLES samples.

uniform sampler2DMS u_image;

out vec4 o_color;

void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES; ++i)
        sum += texelFetch(u_image, ivec2(gl_FragCoord.xy), i);
    o_color = sum / float(SAMPLES);
}
