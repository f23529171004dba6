#include "scene/comparison.h"

#include "scene/arrange.h"
#include "scene/evaluate.h"

#include <algorithm>

namespace rigscope {

int compared_instance(const Scene& scene) {
    for (int instance = 0; instance < std::ssize(scene.instances); ++instance) {
        if (how_compared(scene, instance) != Compared::No)
            return instance;
    }
    return none;
}

BoneTransform compared_placement(const Model& original, const BoneTransform& placement, const Model& model,
                                 Compared how, UpAxis world_up) {
    const glm::mat3 turn = upright_axes(original.source.up) * glm::transpose(upright_axes(model.source.up));
    const auto units = static_cast<float>(model.source.meters_per_unit / original.source.meters_per_unit);
    BoneTransform placed = placement;
    placed.rotation *= glm::quat_cast(turn);
    for (int axis = 0; axis < 3; ++axis)
        placed.scale[axis] = glm::dot(glm::abs(turn[axis]), placement.scale) * units;
    const Bounds bounds = transformed(original.rest_bounds, to_matrix(placement));
    if (how == Compared::Beside && !bounds.empty()) {
        const glm::vec3 right = upright_axes(world_up)[0];
        const float width = glm::dot(bounds.high - bounds.low, glm::abs(right));
        placed.translation += right * std::max(width + 0.1F * bounds.diagonal(), 0.5F * bounds.diagonal());
    }
    return placed;
}

Scene without_comparisons(Scene scene) {
    for (int instance = static_cast<int>(scene.instances.size()) - 1; instance > 0; --instance) {
        if (how_compared(scene, instance) != Compared::No)
            remove_instance(scene, instance, evaluate(scene));
    }
    return scene;
}

} // namespace rigscope
