#pragma once

#include "model/clip.h"

#include <functional>

namespace rigscope {

/// The part of a take between two of its frames, with only the tracks that are wanted.
Clip cut_clip(const Clip& take, double first_frame, double last_frame, const std::function<bool(const Track&)>& wanted);

} // namespace rigscope
