#pragma once

#include "pose/edit.h"
#include "pose/pose.h"
#include "retarget/humanoid.h"

namespace rigscope::retarget {

/// Swaps the left and the right of a model's clips and edits.
class Mirror {
public:
    /// The model must outlive it. The humanoid need not be whole.
    Mirror(const Model& model, const Humanoid& humanoid);

    /// The bone itself if it has none.
    int twin_of(int bone) const { return twins_[bone]; }
    /// Likewise, by their names.
    int twin_of_morph(int morph) const;
    Clip mirrored(const Clip& clip) const;
    /// The edit for the bone's twin. The model's place in the world tells what an edit in world space means.
    BoneEdit mirrored(const BoneEdit& edit, int bone, const glm::mat4& model_to_world) const;
    /// Whether it lies to one side without a twin.
    bool is_lone(int bone) const;
    /// The bones that the clip moves and that lie to one side without a twin. They are mirrored where they are.
    std::vector<int> lone_bones(const Clip& clip) const;

private:
    void pair_by_names();
    void pair_by_places();
    glm::vec3 reflected(const glm::vec3& point) const;
    glm::mat3 reflection() const { return glm::mat3(1) - 2.0F * glm::outerProduct(left_, left_); }

    const Model& model_;
    Pose even_;        ///< a pose that is its own mirror image
    glm::vec3 left_;   ///< the mirror's normal
    glm::vec3 centre_; ///< a point of it
    float size_;
    std::vector<int> twins_;
};

} // namespace rigscope::retarget
