#pragma once

#include "scene/instance.h"

#include <optional>

namespace rigscope {

/// Where a figure's top and front really point.
struct Bearing {
    SignedAxis up = SignedAxis::PlusY;
    SignedAxis front = SignedAxis::PlusZ;
    int head = none;
};

/// Set for a figure on two legs that lies along another axis than its file's up, at rest and in its clips. It goes by
/// the names of the head and the feet, so it says nothing of other models.
std::optional<Bearing> bearing_if_lying_down(const Instance& instance);

} // namespace rigscope
