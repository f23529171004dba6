#pragma once

#include "retarget/humanoid.h"

namespace rigscope::ui {

/// A figure that faces the user, with a dot for each joint. It gives the role that was clicked, or `none`.
int body_diagram(const retarget::Humanoid& humanoid, const Skeleton& bones, const JointChoices& choices,
                 int armed_role);

/// "Left upper arm".
std::string title_of_role(int role);

} // namespace rigscope::ui
