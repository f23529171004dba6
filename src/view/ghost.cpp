#include "view/ghost.h"

#include "view/bone_shapes.h"

#include <algorithm>

namespace rigscope {

void add_ghost(const Instance& instance, const Pose& pose, const Display& display, Color tint, Sketch& sketch,
               DrawList& list) {
    if (!instance.model->placements.empty()) {
        list.ghosts.push_back({instance.model, pose, tint});
        return;
    }
    const ptrdiff_t drawn = std::ssize(list.overlay);
    sketch_skeleton(instance, pose, display, true, tint, sketch);
    std::rotate(list.overlay.begin(), list.overlay.begin() + drawn, list.overlay.end()); // behind the solid bones
}

} // namespace rigscope
