#pragma once

#include "render/draw_list.h"
#include "scene/scene.h"

#include <span>

namespace rigscope {

struct ViewSetup {
    glm::ivec2 size{1280, 720};
    float display_scale = 1;
    bool show_selection = false;
    bool show_selected_axes = true; ///< off while something else, such as a gizmo, stands in for them
    BoneRef hovered;
};

/// Roughly where a posed model is: its rest bounds, moved as far as its bones have moved.
Bounds rough_bounds(const Instance& instance, const Pose& pose);

/// Whether an instance's skeleton is drawn: on request, and always for a model with no mesh.
bool shows_skeleton(const Scene& scene, const Instance& instance);

/// The picture of a posed scene, for the window and the command line alike. The list points into `poses`.
void compose(const Scene& scene, std::span<const Pose> poses, const ViewSetup& view, DrawList& list);

} // namespace rigscope
