#pragma once

#include "scene/world_edit.h"
#include "ui/controls.h"
#include "ui/desk.h"

namespace rigscope::ui {

/// The gizmo on the selected bone, its pivot, the active instance or a target, and the drag that is going on.
class Manipulator {
public:
    /// For the last item, which is the viewport's surface. Returns whether the gizmo has the pointer.
    bool handle_input(const Shown& shown, Controls& controls, Tools& tools, const Projection& projection,
                      const glm::vec2& corner);
    void sketch(const Shown& shown, const Tools& tools, const Projection& projection, Sketch& sketch) const;
    bool shows(const Shown& shown, const Tools& tools) const;

private:
    struct Drag {
        GizmoDrag gesture;
        std::function<Call(const GizmoDrag&)> call_for; ///< that sets the whole of the drag so far
        SharedModel model;                              ///< that it began on
        Call last_call;
        bool cancelled = false;
        bool waits_for_release = false; ///< since its call makes a new model, which is too slow for each picture
    };

    /// Whether the pull tool has a limb to pull by the selected bone.
    bool can_pull(const Shown& shown) const;
    Gizmo gizmo_for(const Shown& shown, const Tools& tools, const Projection& projection) const;
    void begin_drag(const Shown& shown, Tools& tools, const GizmoDrag& gesture);
    /// Makes the drag that has just begun a pull of this bone.
    void pull_by(const Shown& shown, int bone);
    void continue_drag(const Shown& shown, Controls& controls, bool snaps, const glm::vec2& pixel);
    /// For the pull tool: a press on a humanoid's hand or foot selects it and begins the drag.
    bool take_limb_end(const Shown& shown, Controls& controls, const Projection& projection, const glm::vec2& corner);

    std::weak_ptr<const ClipLibrary> studied_;
    retarget::Humanoid humanoid_; ///< of the active instance, while the pull tool is in use
    int hot_end_ = none;
    int hot_handle_ = none;
    std::optional<Drag> drag_;
};

} // namespace rigscope::ui
