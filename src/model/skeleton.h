#pragma once

#include "model/transform.h"

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope {

/// The value of an index that refers to nothing.
inline constexpr int none = -1;

enum class BoneKind : uint8_t { Empty, Joint, Mesh, Camera, Light };

/// How a parent's scale reaches a bone.
enum class ScaleInheritance : uint8_t {
    Product,      ///< the plain matrix product, which may shear
    PerComponent, ///< each of the bone's axes takes the parent's scale on the same axis
    SkipParent,   ///< the parent's own scale moves the bone but does not scale it
};

/// A value that the author added to a bone, for a game to read.
struct UserProperty {
    enum class Kind : uint8_t { Text, Flag, Whole, Number, Vector, Color, Choice };

    std::string name;
    Kind kind = Kind::Text;
    glm::dvec3 numbers{0}; ///< a single one is in x
    std::string text;      ///< for a choice, the names of its options, joined by `~`

    bool operator==(const UserProperty&) const = default;
};

/// The levels of detail at which a bone's subtree shows; 0 is the finest. Only a child of an LOD group has other
/// values.
struct DetailLevels {
    int first = 0;
    int last = std::numeric_limits<int>::max();
};

struct Bone {
    std::string name;
    int parent = none;
    int subtree_end = 0; ///< the bone and its descendants are the indices from its own up to this one
    BoneKind kind = BoneKind::Empty;
    ScaleInheritance inheritance = ScaleInheritance::Product;
    bool visible = true;              ///< whether its meshes show at rest
    bool inherits_visibility = false; ///< whether hiding the parent hides it too
    BoneTransform rest;
    DetailLevels detail_levels;
    std::vector<UserProperty> properties;
};

/// Depth first in the file's order, so a parent stands before its children.
using Skeleton = std::vector<Bone>;

std::string_view name_of(BoneKind kind);

/// Its value, for people to read.
std::string property_text(const UserProperty& property);

/// 1 for a skeleton without LOD groups.
int detail_level_count(const Skeleton& bones);

/// "root/parent/name".
std::string bone_path(const Skeleton& bones, int bone);

/// The bones with this name or, if there are none, those whose path ends with it, as in "parent/name".
std::vector<int> bones_matching(const Skeleton& bones, std::string_view name_or_path);

inline bool in_subtree(const Skeleton& bones, int root, int bone) {
    return bone >= root && bone < bones[root].subtree_end;
}

} // namespace rigscope
