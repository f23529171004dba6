#pragma once

#include "ui/controls.h"
#include "ui/desk.h"

namespace rigscope::ui {

/// The joints of the model and of the files that it borrows from, and how the clips are fitted.
class BodyTab {
public:
    /// The instance must borrow from a file.
    void draw(const Shown& shown, Controls& controls, BodyMapLook& look);

private:
    void draw_map(const Shown& shown, Controls& controls, BodyMapLook& look) const;

    std::weak_ptr<const ClipLibrary> searched_;
    retarget::Humanoid own_;
    int followed_lender_ = none; ///< that of the clip which played last
};

/// Gives the armed role to a bone, or to `none`, of the skeleton that the diagram is of.
void give_role(const Shown& shown, Controls& controls, BodyMapLook& look, int bone);

} // namespace rigscope::ui
