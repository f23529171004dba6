#pragma once

#include "model/model.h"
#include "model/side.h"
#include "retarget/name_hint.h"

namespace rigscope::retarget {

/// What the search for a humanoid knows of each bone.
struct Survey {
    Survey(const Model& model, std::vector<glm::vec3> positions);

    const Skeleton& bones;
    std::vector<glm::vec3> at;
    glm::mat3 stated_axes; ///< left, up and front, as the format has them
    std::vector<NameHint> hints;
    std::vector<BodySide> sides;
    std::vector<std::vector<int>> children; ///< without cameras, lights, and leaves that lie on their parent
    std::vector<float> reach;               ///< the longest way down to a leaf, leaving out controls and things held
    std::vector<bool> skinned;
    std::vector<bool> deforms; ///< it, or a bone below it, moves a skin or holds a mesh
    bool has_skin = false;

    float distance(int a, int b) const { return glm::distance(at[a], at[b]); }
    int parent(int bone) const { return bones[bone].parent; }
    bool is_prop(int bone) const {
        return hints[bone].kind == NameHint::Kind::Control || hints[bone].kind == NameHint::Kind::Extra;
    }
};

/// The lowest bone that has both in its subtree, or `none`.
int common_ancestor(const Skeleton& bones, int a, int b);
/// The bones below `top` down to `bottom`; empty unless it is a descendant.
std::vector<int> path_down(const Skeleton& bones, int top, int bottom);
/// For each bone, whether it is the strongest influence on some point, or nearly.
std::vector<bool> skinned_bones(const Model& model);

} // namespace rigscope::retarget
