#pragma once

#include "scene/scene.h"
#include "view/sketch.h"

namespace rigscope {

/// The path of the selected bone over the played range. It is worked out again only when the scene has changed.
class Trail {
public:
    /// Empty unless the scene shows a trail and a bone is selected.
    std::span<const glm::vec3> points(const Scene& scene);
    void sketch(const Scene& scene, Sketch& sketch);

private:
    Scene traced_;
    std::vector<glm::vec3> points_;
    int samples_per_frame_ = 0; ///< 0 if there are more frames than samples
};

} // namespace rigscope
