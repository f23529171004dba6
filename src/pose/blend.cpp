#include "pose/blend.h"

namespace rigscope {

BoneTransform mixed(const BoneTransform& from, const BoneTransform& to, float weight) {
    if (weight <= 0 || weight >= 1 || from == to)
        return weight <= 0 ? from : to;
    return {glm::mix(from.translation, to.translation, weight), interpolate(from.rotation, to.rotation, weight),
            glm::mix(from.scale, to.scale, weight), glm::mix(from.origin, to.origin, weight),
            glm::mix(from.shear, to.shear, weight)};
}

BoneTransform added(const BoneTransform& base, const BoneTransform& reference, const BoneTransform& moved,
                    float weight) {
    if (weight == 0 || reference == moved)
        return base;
    const glm::quat turn = interpolate(no_rotation, glm::conjugate(reference.rotation) * moved.rotation, weight);
    const glm::vec3 growth = moved.scale / reference.scale;
    return {base.translation + (moved.translation - reference.translation) * weight, base.rotation * turn,
            is_finite(growth) ? base.scale * glm::mix(glm::vec3(1), growth, weight) : base.scale,
            base.origin + (moved.origin - reference.origin) * weight, base.shear};
}

} // namespace rigscope
