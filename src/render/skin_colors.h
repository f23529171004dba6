#pragma once

#include "render/draw_list.h"

// The colours of the surface modes that show a skin, for the shaders and their legends alike.
namespace rigscope {

/// For no weight, one, two, three, four, and more, which many engines drop.
inline constexpr std::array<Color, 6> influence_colors{{{128, 132, 140, 255},
                                                        {66, 112, 226, 255},
                                                        {52, 190, 196, 255},
                                                        {120, 208, 84, 255},
                                                        {244, 214, 70, 255},
                                                        {240, 72, 64, 255}}};

/// Bones with near indices, as those of one limb have, get unlike colours.
Color color_of_bone(int bone);

} // namespace rigscope
