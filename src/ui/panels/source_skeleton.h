#pragma once

#include "ui/controls.h"
#include "ui/desk.h"
#include "view/projection.h"

namespace rigscope::ui {

/// The clip that the active instance's sequence has come to.
Step leading_clip(const Shown& shown);

/// The skeleton of a borrowed file, playing its clip beside the model while the Body tab is in view.
class SourceSkeleton {
public:
    /// Over the current window, which is the viewport.
    void draw(const Shown& shown, const BodyMapLook& look, const Projection& projection);
    /// While a role is armed: points at a bone of the model or of the source, and gives it the role on a click.
    void pick_joint(const Shown& shown, Controls& controls, BodyMapLook& look, Attention& attention,
                    const Projection& projection, bool clicked);

private:
    void study(const Shown& shown, int lender);
    void pose(const Shown& shown, int lender);

    std::weak_ptr<const ClipLibrary> studied_;
    int studied_lender_ = none;
    glm::mat3 to_model_{1}; ///< stands it as the model stands, at the model's size
    int own_hips_ = 0;
    int its_hips_ = 0;
    std::vector<int> drawn_bones_;
    Pose pose_;
    std::vector<glm::vec3> places_; ///< of its bones, in the world
    int pointed_ = none;
};

} // namespace rigscope::ui
