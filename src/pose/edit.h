#pragma once

#include "model/transform.h"

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>

namespace rigscope {

enum class Space : uint8_t { Local, Parent, World };
inline constexpr std::array<Space, 3> all_spaces{Space::Local, Space::Parent, Space::World};

std::string_view name_of(Space space);

/// What the user has done to a bone in one space.
struct SpaceEdit {
    glm::vec3 turn_degrees{0}; ///< Euler angles: x first, then y, then z
    glm::vec3 move{0};

    bool operator==(const SpaceEdit&) const = default;
    glm::quat turn() const { return {from_euler_degrees(turn_degrees)}; }
};

/// An offset on top of a bone's animation. Turns and the scale act about the bone's pivot.
struct BoneEdit {
    std::array<SpaceEdit, 3> spaces;
    glm::vec3 scale{1};

    bool operator==(const BoneEdit&) const = default;
    SpaceEdit& in(Space space) { return spaces.at(static_cast<size_t>(space)); }
    const SpaceEdit& in(Space space) const { return spaces.at(static_cast<size_t>(space)); }
};

/// By bone index. Bones without an entry are not edited.
using BoneEdits = std::map<int, BoneEdit>;

/// Adds a turn after those already made in that space. In local space the axis is the bone's own, as they left it.
void add_turn(BoneEdit& edit, Space space, int axis, double angle_degrees);

/// Applies the local and parent parts of the edits. The world parts need the parents: see compute_world.
void apply_edits(const BoneEdits& edits, std::span<BoneTransform> bones);

} // namespace rigscope
