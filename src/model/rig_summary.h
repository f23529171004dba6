#pragma once

#include "model/model.h"
#include "model/side.h"

namespace rigscope {

/// What a reader of a rig wants to know of each bone, and is too slow to work out for each picture.
struct RigSummary {
    std::vector<BodySide> sides;
    /// Whether it moves nothing: neither it nor a bone below it has a weight or a mesh. In a model without a mesh no
    /// bone is idle, since the skeleton is all there is.
    std::vector<uint8_t> idle;
    bool has_joints = false;
    std::string name_prefix;
};

RigSummary summarize_rig(const Model& model);

/// See `shared_prefix`.
std::string prefix_of_bones(const Skeleton& bones);

/// Without the prefix that most of the bones share.
std::string_view short_name(const Bone& bone, const RigSummary& rig);

} // namespace rigscope
