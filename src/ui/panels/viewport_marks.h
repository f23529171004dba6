#pragma once

#include "ui/controls.h"
#include "ui/desk.h"

// What ImGui draws over the picture, in the current window.
namespace rigscope::ui {

/// The names that fit without touching each other, the important ones first.
void draw_bone_names(const Shown& shown, BoneRef hovered_bone, const Projection& projection);

/// The file's axes as the camera sees them. A click on one looks along it.
void draw_axis_widget(const Camera& camera, const glm::vec2& center, Controls& controls);

} // namespace rigscope::ui
