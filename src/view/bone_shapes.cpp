#include "view/bone_shapes.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

constexpr Color edited_bone_color(255, 214, 102, 255);
constexpr uint8_t idle_alpha = 80;
/// How much further the keel stands out than the other three corners.
constexpr float keel_height = 1.6F;

float rig_size(const Instance& instance, const Pose& pose) {
    return instance.model->rest_bounds.diagonal() * glm::length(glm::vec3(pose.world.model_to_world[0]));
}

glm::mat3 unit_axes(const Pose& pose, int bone) {
    const glm::mat4& world = pose.world.bone_to_world[bone];
    return {normalize_or(world[0], {1, 0, 0}), normalize_or(world[1], {0, 1, 0}), normalize_or(world[2], {0, 0, 1})};
}

/// The keel lies towards the bone's z axis or, where the bone runs along that, its x axis.
BoneShape solid_shape(const Pose& pose, int bone, const glm::vec3& tail, float size_of_rig) {
    const glm::vec3& head = pose.world.pivots[bone];
    const glm::vec3 along = normalize_or(tail - head, glm::vec3(0));
    const glm::mat3 axes = unit_axes(pose, bone);
    const glm::vec3 side = std::abs(glm::dot(axes[2], along)) < 0.8F ? axes[2] : axes[0];
    const float length = glm::distance(head, tail);
    const float half_width = size_of_rig > 0 ? std::min(0.11F * length, 0.011F * size_of_rig) : 0.11F * length;
    return {bone, head, tail, normalize_or(side - along * glm::dot(side, along), side) * half_width * keel_height};
}

/// A chain's last joint has no length in any file. It points as its parent does, by its own axes.
std::optional<glm::vec3> guessed_tail(const Instance& instance, const Pose& pose, int bone, float size_of_rig) {
    const Skeleton& bones = instance.model->bones;
    const int parent = bones[bone].parent;
    if (bones[bone].kind != BoneKind::Joint || parent == none || bones[parent].kind != BoneKind::Joint ||
        instance.model->placements.empty() || instance.library->rig.idle[bone] != 0)
        return std::nullopt;
    const glm::vec3 link = pose.world.pivots[bone] - pose.world.pivots[parent];
    const glm::vec3 direction = unit_axes(pose, bone) * (normalize_or(link, glm::vec3(0)) * unit_axes(pose, parent));
    return pose.world.pivots[bone] + direction * std::min(0.7F * glm::length(link), 0.04F * size_of_rig);
}

Color outline_for(Color color) {
    return {glm::u8vec3(bone_outline_color), bone_outline_color.a * color.a / 255};
}

} // namespace

bool is_bone_drawn(const Instance& instance, const Pose& pose, const Display& display, int bone) {
    return pose.concealed[bone] == 0 && (display.idle_bones || instance.library->rig.idle[bone] == 0);
}

void add_bone_shapes(const Instance& instance, const Pose& pose, const Display& display, int bone,
                     std::vector<BoneShape>& shapes) {
    const Skeleton& bones = instance.model->bones;
    const RigSummary& rig = instance.library->rig;
    const float size = rig_size(instance, pose);
    if (pose.concealed[bone] != 0)
        return;
    if (bones[bone].subtree_end == bone + 1) {
        if (const std::optional<glm::vec3> tail = guessed_tail(instance, pose, bone, size))
            shapes.push_back(solid_shape(pose, bone, *tail, size));
    }
    for (int child = bone + 1; child < bones[bone].subtree_end; child = bones[child].subtree_end) {
        // An idle end joint still gives its parent a length.
        const bool is_only_child = child == bone + 1 && bones[child].subtree_end == bones[bone].subtree_end;
        if (is_only_child ? pose.concealed[child] != 0 : !is_bone_drawn(instance, pose, display, child))
            continue;
        const bool is_link = (rig.has_joints && bones[bone].kind != BoneKind::Joint) ||
                             (!is_only_child && rig.idle[child] > rig.idle[bone]);
        shapes.push_back(is_link ? BoneShape{bone, pose.world.pivots[bone], pose.world.pivots[child]}
                                 : solid_shape(pose, bone, pose.world.pivots[child], size));
    }
}

Color color_of_side(BodySide side) {
    constexpr std::array<Color, 3> colors{{{214, 219, 228, 255}, {96, 170, 255, 255}, {255, 116, 128, 255}}};
    return colors.at(static_cast<size_t>(side));
}

void sketch_bone_shape(const BoneShape& shape, Color color, Sketch& sketch) {
    const Color outline = outline_for(color);
    if (glm::length(shape.keel) < sketch.length_at(shape.head, 1)) {
        sketch.line(shape.head, shape.tail, 2.8F, outline);
        return sketch.line(shape.head, shape.tail, 1.2F, color);
    }
    const glm::vec3 waist = glm::mix(shape.head, shape.tail, 0.16F);
    const glm::vec3 belly = -shape.keel / keel_height;
    const glm::vec3 flank = glm::cross(normalize_or(shape.tail - shape.head, glm::vec3(0)), -belly);
    const std::array ring{waist + shape.keel, waist + flank, waist + belly, waist - flank};
    const glm::vec3 to_eye = sketch.to_eye(waist);
    const glm::vec3 to_light = glm::normalize(glm::vec3(-0.5F, 0.65F, 0.57F)) * sketch.world_to_view_axes();

    // Faces 0 to 3 meet in the tail, and 4 to 7 in the head.
    std::array<glm::vec3, 8> normals{};
    for (size_t i = 0; i < 4; ++i) {
        const glm::vec3 edge = normalize_or(ring.at((i + 1) % 4) - ring.at(i), glm::vec3(0));
        normals.at(i) = normalize_or(glm::cross(edge, shape.tail - ring.at(i)), to_eye);
        normals.at(i + 4) = normalize_or(glm::cross(shape.head - ring.at(i), edge), to_eye);
    }
    const auto is_seen = [&](size_t face) { return glm::dot(normals.at(face), to_eye) > 0; };
    for (size_t face = 0; face < 8; ++face) {
        const glm::vec3& tip = face < 4 ? shape.tail : shape.head;
        const size_t next = face / 4 * 4 + (face + 1) % 4;
        if (is_seen(face) != is_seen(next))
            sketch.line(ring.at(next % 4), tip, 2, outline);
        if (face < 4 && is_seen(face) != is_seen(face + 4))
            sketch.line(ring.at(face), ring.at(next), 2, outline);
    }
    for (size_t face = 0; face < 8; ++face) {
        const float light = 0.6F + 0.4F * std::max(glm::dot(normals.at(face), to_light), 0.0F);
        if (is_seen(face))
            sketch.face(ring.at(face % 4), ring.at((face + 1) % 4), face < 4 ? shape.tail : shape.head,
                        Color(glm::vec3(color) * light, color.a));
    }
}

void sketch_joint(const glm::vec3& pivot, float radius, Color color, Sketch& sketch) {
    sketch.dot(pivot, radius + 1.1F, outline_for(color));
    sketch.dot(pivot, radius, color);
}

void sketch_skeleton(const Instance& instance, const Pose& pose, const Display& display, bool is_crowded,
                     const std::optional<Color>& tint, Sketch& sketch) {
    const RigSummary& rig = instance.library->rig;
    const glm::vec3 to_eye = glm::vec3(0, 0, 1) * sketch.world_to_view_axes();
    std::vector<std::pair<float, int>> order;
    for (int bone = 0; bone < std::ssize(instance.model->bones); ++bone) {
        if (is_bone_drawn(instance, pose, display, bone) && is_finite(pose.world.pivots[bone]))
            order.emplace_back(glm::dot(pose.world.pivots[bone], to_eye), bone);
    }
    if (!is_crowded)
        std::ranges::sort(order);

    std::vector<BoneShape> shapes;
    for (const auto& [nearness, bone] : order) {
        Color color =
            tint.value_or(instance.setup.edits.contains(bone) ? edited_bone_color : color_of_side(rig.sides[bone]));
        color.a = rig.idle[bone] != 0 ? idle_alpha : color.a;
        shapes.clear();
        add_bone_shapes(instance, pose, display, bone, shapes);
        float width = 0;
        for (const BoneShape& shape : shapes) {
            width = std::max(width, glm::length(shape.keel));
            if (is_crowded)
                sketch.line(shape.head, shape.tail, 1.5F, color);
            else
                sketch_bone_shape(shape, shape.keel == glm::vec3(0) ? Color(glm::u8vec3(color), idle_alpha) : color,
                                  sketch);
        }
        const glm::vec3& pivot = pose.world.pivots[bone];
        if (is_crowded)
            sketch.dot(pivot, 1.5F, color);
        else
            sketch_joint(pivot, std::clamp(0.4F * width / sketch.length_at(pivot, 1), 1.3F, 4.5F), color, sketch);
    }
}

} // namespace rigscope
