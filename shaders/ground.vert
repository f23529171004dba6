#version 330 core
// A square of ground from -1 to 1, as a strip from no buffer.

uniform mat4 u_square_to_clip;
out vec2 v_square;

void main() {
    v_square = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    gl_Position = u_square_to_clip * vec4(v_square, 0.0, 1.0);
}
