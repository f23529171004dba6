#pragma once

#include <cstdint>

namespace rigscope::ui {

/// Those for which the font has nothing that could be guessed.
enum class DrawnIcon : uint8_t { Skeleton, Trail, Weights, Ruler };

/// In the middle of the last item.
void draw_icon(DrawnIcon icon);

} // namespace rigscope::ui
