// Seen from the ground: the nearer a surface, the darker its shadow.

in vec3 v_marks;

out vec4 o_color;

void main() {
    float nearness = clamp(1.0 - gl_FragCoord.z, 0.0, 1.0); // clamping the depth does not clamp this
    o_color = vec4(v_marks.z > 0.5 ? 0.0 : nearness * nearness);
}
