#version 330 core
// One direction of a Gaussian blur.

in vec2 v_uv;
uniform sampler2D u_image;
uniform vec2 u_step;
out vec4 o_color;

void main() {
    float sum = 0.0;
    float total = 0.0;
    for (int i = -6; i <= 6; ++i) {
        float weight = exp(-float(i * i) / 14.0);
        sum += weight * textureLod(u_image, v_uv + u_step * float(i), 0.0).r;
        total += weight;
    }
    o_color = vec4(sum / total);
}
