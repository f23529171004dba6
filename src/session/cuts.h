#pragma once

#include "scene/instance.h"

// What the operations on cuts and the window's editor for them agree on.
namespace rigscope {

/// A sentence; empty if the cut can be kept.
std::string problem_with(const Cut& cut, const ClipLibrary& library);

/// The take that a new cut is of, as `Cut::take` names it: that of the instance's first clip, or else the first.
std::string take_being_played(const Instance& instance);

std::vector<std::string> names_of(std::span<const Cut> cuts);

} // namespace rigscope
