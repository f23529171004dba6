// Morphs and skins a vertex as src/pose/deform.cpp does. src/render/gpu_model.cpp lays out the buffers.

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_tangent;
layout(location = 4) in vec4 a_color;
layout(location = 5) in uvec4 a_ranges; // first and end of the influences, then of the morph deltas
layout(location = 6) in float a_dual_quaternion_share;
layout(location = 7) in vec2 a_uv_sets[UV_COUNT];

uniform mat4 u_world_to_view;
uniform mat4 u_view_to_clip;
uniform usampler2D u_influences; // joint, weight
uniform sampler2D u_deltas;      // position and shape; normal; tangent, if there are three texels to a delta
uniform int u_delta_size;
// An instance has a record for unweighted points, one for each joint, then a texel for each shape's weight.
// A record is three matrix rows, the real and dual quaternion, then the scale and the bone's marks and colour as bits.
uniform sampler2D u_motion;
uniform int u_order_start; // a texel for each instance drawn, with its place among those from u_motion_start
uniform int u_motion_start;
uniform int u_motion_size;
uniform int u_weights_offset;
uniform int u_sides; // 0 for both, 1 for the front, 2 for the back and then the front of each instance

out vec3 v_position; // in view space, as are the normal and the tangent
out vec3 v_normal;
out vec4 v_tangent;
out vec2 v_uvs[UV_COUNT];
out vec4 v_color;
out vec3 v_marks; // how much of the vertex the selected, the hovered and the concealed bones move
out float v_handedness;
flat out int v_side;

invariant gl_Position;

// An array fills its texture row by row.
#define AT(array, index) texelFetch(array, ivec2(uvec2(uint(index) % uint(ROW_LENGTH), uint(index) / uint(ROW_LENGTH))), 0)

const int record_size = 6;
int motion_start;

mat3x4 rows_at(int record) {
    return mat3x4(AT(u_motion, record), AT(u_motion, record + 1), AT(u_motion, record + 2));
}

vec3 marks_at(int record) {
    return vec3(ivec3(AT(u_motion, record + 5).w) >> ivec3(0, 1, 2) & 1);
}

vec3 bone_color_at(int record) {
    return vec3(ivec3(AT(u_motion, record + 5).w) >> ivec3(3, 10, 17) & 127) / 127.0;
}

int record_of(uvec2 influence) {
    return motion_start + record_size * (int(influence.x) + 1);
}

vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

mat3x4 dual_quaternion_rows() {
    vec4 strongest = AT(u_motion, record_of(AT(u_influences, int(a_ranges.x)).xy) + 3);
    vec4 real = vec4(0.0);
    vec4 dual = vec4(0.0);
    vec3 scale = vec3(0.0);
    for (int i = int(a_ranges.x); i < int(a_ranges.y); ++i) {
        uvec2 influence = AT(u_influences, i).xy;
        int record = record_of(influence);
        float weight = uintBitsToFloat(influence.y);
        vec4 joint_real = AT(u_motion, record + 3);
        float signed_weight = dot(joint_real, strongest) < 0.0 ? -weight : weight;
        real += joint_real * signed_weight;
        dual += AT(u_motion, record + 4) * signed_weight;
        scale += AT(u_motion, record + 5).xyz * weight;
    }
    dual /= length(real);
    real = normalize(real);
    vec3 move = 2.0 * (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz));
    return transpose(mat4x3(rotate(real, vec3(scale.x, 0.0, 0.0)), rotate(real, vec3(0.0, scale.y, 0.0)),
                            rotate(real, vec3(0.0, 0.0, scale.z)), move));
}

// For the modes that show the skin; sRGB.
vec3 skin_color() {
    int count = DEFORMS ? int(a_ranges.y) - int(a_ranges.x) : 0;
    if (SHADING == INFLUENCES)
        return INFLUENCE_COLORS[min(count, INFLUENCE_COLORS.length() - 1)];
    vec3 color = count == 0 ? bone_color_at(motion_start) : vec3(0.0);
    for (int i = 0; i < count; ++i) {
        uvec2 influence = AT(u_influences, int(a_ranges.x) + i).xy;
        color += bone_color_at(record_of(influence)) * uintBitsToFloat(influence.y);
    }
    return color;
}

vec3 direction(vec3 v) {
    float longest = max(abs(v.x), max(abs(v.y), abs(v.z)));
    return longest > 0.0 ? normalize(v / longest) : v;
}

void main() {
    vec3 position = a_position;
    vec3 normal = a_normal;
    vec3 tangent = a_tangent.xyz;
    bool twice = BLENDED && u_sides == 2;
    int instance = twice ? gl_InstanceID / 2 : gl_InstanceID;
    v_side = twice ? 2 * (gl_InstanceID % 2) - 1 : u_sides;
    motion_start = u_motion_start + u_motion_size * int(AT(u_motion, u_order_start + instance).x);
    mat3x4 rows = rows_at(motion_start);
    v_marks = marks_at(motion_start);

    for (int i = int(a_ranges.z); DEFORMS && i < int(a_ranges.w); ++i) {
        vec4 delta = AT(u_deltas, u_delta_size * i);
        float weight = AT(u_motion, motion_start + u_weights_offset + int(delta.w)).x;
        position += delta.xyz * weight;
        normal += AT(u_deltas, u_delta_size * i + 1).xyz * weight;
        if (u_delta_size > 2)
            tangent += AT(u_deltas, u_delta_size * i + 2).xyz * weight;
    }
    if (DEFORMS && a_ranges.x < a_ranges.y) {
        rows = mat3x4(0.0);
        v_marks = vec3(0.0);
        for (int i = int(a_ranges.x); i < int(a_ranges.y); ++i) {
            uvec2 influence = AT(u_influences, i).xy;
            rows += rows_at(record_of(influence)) * uintBitsToFloat(influence.y);
            v_marks += marks_at(record_of(influence)) * uintBitsToFloat(influence.y);
        }
        if (a_dual_quaternion_share > 0.0)
            rows += (dual_quaternion_rows() - rows) * a_dual_quaternion_share;
    }

    // The cofactor matrix carries normals through any scale, even a zero one.
    mat3 axes = mat3(u_world_to_view) * transpose(mat3(rows));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    v_handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    v_normal = direction(cofactors * normal) * v_handedness;
    v_tangent = vec4(direction(axes * tangent), a_tangent.w * v_handedness);
    v_position = (u_world_to_view * vec4(vec4(position, 1.0) * rows, 1.0)).xyz;
    for (int i = 0; i < UV_COUNT; ++i)
        v_uvs[i] = UV_SETS ? a_uv_sets[i] : a_uv;
    v_color = vec4(to_linear(SHADING >= BONES ? skin_color() : a_color.rgb), a_color.a);
    gl_Position = u_view_to_clip * vec4(v_position, 1.0);
}
