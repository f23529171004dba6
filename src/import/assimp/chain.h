#pragma once

#include "import/assimp/conversion.h"

namespace rigscope::assimp {

/// The step of FBX's transform chain that a node stands for, in the chain's order.
enum class LinkRole : uint8_t {
    ToPivot,     ///< translation, rotation offset, rotation pivot
    Turn,        ///< pre-rotation, rotation, post-rotation
    BeforeScale, ///< inverse rotation pivot, scaling offset, scaling pivot
    Scale,
    AfterScale, ///< inverse scaling pivot
    Geometric,
    Undo, ///< takes the geometric transform away again, for the children
    Whole ///< not a helper
};

struct Link {
    LinkRole role;
    BoneTransform transform;
};

LinkRole role_of(const aiNode& node);

std::vector<Link> links_of(const NodeChain& chain);

/// The one transform that the links stand for, without the geometric ones.
BoneTransform fold(std::span<const Link> links);

glm::mat4 geometric_transform(const NodeChain& chain);

} // namespace rigscope::assimp
