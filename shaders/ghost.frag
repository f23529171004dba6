// One translucent colour, premultiplied. It is densest at the outline, which keeps the shape readable.

in vec3 v_position;
in vec3 v_normal;
in vec3 v_marks;

uniform mat4 u_view_to_clip;
uniform vec4 u_tint; // sRGB, with alpha

out vec4 o_color;

void main() {
    if (DISCARDS && v_marks.z > 0.5)
        discard;
    vec3 to_eye = u_view_to_clip[3][3] == 1.0 ? vec3(0.0, 0.0, 1.0) : normalize(-v_position);
    float rim = 1.0 - min(abs(dot(v_normal, to_eye)) / max(length(v_normal), 1e-6), 1.0);
    o_color = vec4(to_linear(u_tint.rgb), 1.0) * u_tint.a * (0.45 + 0.55 * rim);
}
