#pragma once

#include "ui/controls.h"
#include "ui/desk.h"
#include "ui/findings.h"

namespace rigscope::ui {

/// What can be done to the active instance's model, above the list of what has been.
class FixTab {
public:
    void draw(const Shown& shown, Controls& controls, Grip& grip, Findings& findings);

private:
    void draw_axes(const Model& model, Controls& controls);
    void draw_bone(const Shown& shown, Controls& controls, Grip& grip);
    void draw_patterns(const Instance& instance, Controls& controls);
    void draw_texture_choice(const Model& model, Controls& controls);

    // What has been chosen or typed for the next fix.
    std::weak_ptr<const Model> chosen_for_;
    SignedAxis top_ = SignedAxis::PlusY;
    SignedAxis front_ = SignedAxis::PlusZ;
    std::string socket_name_;
    std::string pattern_;
    std::string replacement_;
    int material_ = 0;
    int map_ = 0;
};

/// A button that applies a finding's remedy.
void remedy_button(const Suggestion& suggestion, Controls& controls);

} // namespace rigscope::ui
