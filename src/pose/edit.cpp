#include "pose/edit.h"

#include "errors/assert.h"
#include "model/index.h"

namespace rigscope {

std::string_view name_of(Space space) {
    constexpr std::array<std::string_view, 3> names{"local", "parent", "world"};
    return names.at(static_cast<size_t>(space));
}

void add_turn(BoneEdit& edit, Space space, int axis, double angle_degrees) {
    RIGSCOPE_ASSERT(axis >= 0 && axis < 3);
    glm::dvec3 added_degrees(0);
    added_degrees[axis] = angle_degrees;
    glm::vec3& degrees = edit.in(space).turn_degrees;
    const glm::dquat earlier = from_euler_degrees(degrees);
    const glm::dquat added = from_euler_degrees(added_degrees);
    const glm::dquat both = space == Space::Local ? earlier * added : added * earlier;
    const glm::dvec3 angles = to_euler_degrees(both, glm::dvec3(degrees) + added_degrees);
    degrees = glm::round(angles * 1e9) / 1e9; // an axis that was not turned reads as exactly 0
}

void apply_edits(const BoneEdits& edits, std::span<BoneTransform> bones) {
    RIGSCOPE_ASSERT(has_only_indices_of(edits, bones));
    for (const auto& [index, edit] : edits) {
        BoneTransform& bone = bones[index];
        const SpaceEdit& local = edit.in(Space::Local);
        const SpaceEdit& parent = edit.in(Space::Parent);
        // A move follows the axes before the turns, so that turning a moved bone keeps its pivot still.
        bone.translation += bone.rotation * local.move + parent.move;
        bone.rotation = parent.turn() * bone.rotation * local.turn();
        bone.scale *= edit.scale;
        bone.origin *= edit.scale;
    }
}

} // namespace rigscope
