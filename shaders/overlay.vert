#version 330 core

layout(location = 0) in vec2 a_pixel; // from the top left
layout(location = 1) in vec4 a_color; // sRGB

uniform vec2 u_size;
out vec4 v_color;

void main() {
    v_color = vec4(pow(a_color.rgb, vec3(2.2)), a_color.a);
    gl_Position = vec4((a_pixel / u_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
