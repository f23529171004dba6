#include "model/model.h"

#include <array>

namespace rigscope {

size_t triangle_count(const Model& model) {
    size_t count = 0;
    for (const Placement& placement : model.placements)
        count += model.meshes[placement.mesh].triangle_count();
    return count;
}

std::string_view name_of(SignedAxis axis) {
    constexpr std::array<std::string_view, 6> names{"+x", "+y", "+z", "-x", "-y", "-z"};
    return names.at(static_cast<size_t>(axis));
}

glm::vec3 direction_of(SignedAxis axis) {
    glm::vec3 direction(0);
    direction[static_cast<int>(axis) % 3] = axis < SignedAxis::MinusX ? 1 : -1;
    return direction;
}

namespace {

/// Models face +z where y is up (Maya, XNA, glTF) and -y where z is (3ds Max, Blender).
SignedAxis usual_front(UpAxis up) {
    return direction_of(up).z != 0 ? SignedAxis::MinusY : SignedAxis::PlusZ;
}

} // namespace

SignedAxis front_of(const Source& source) {
    return source.front.value_or(usual_front(source.up));
}

glm::vec3 handedness_scale(const Source& source) {
    return source.left_handed ? 1.0F - 2.0F * glm::abs(direction_of(front_of(source))) : glm::vec3(1);
}

std::string axes_text(const Source& source) {
    std::string text = std::string(name_of(source.up)) + " up";
    if (front_of(source) != usual_front(source.up))
        text.append(", ").append(name_of(front_of(source))).append(" front");
    return source.left_handed ? text + ", left-handed" : text;
}

glm::mat3 upright_axes(UpAxis up) {
    const glm::vec3 upward = direction_of(up);
    const glm::vec3 front = direction_of(usual_front(up));
    return {glm::cross(upward, front), upward, front};
}

std::vector<bool> materials_in_use(const Model& model) {
    std::vector<bool> used(model.materials.size(), false);
    for (const Placement& placement : model.placements) {
        for (int variant = none; variant < std::ssize(placement.variant_materials); ++variant) {
            for (const int material : placement.materials_in(variant))
                used[material] = true;
        }
    }
    return used;
}

} // namespace rigscope
