#pragma once

#include "render/draw_list.h"

#include <imgui.h>

namespace rigscope::ui {

namespace color {
inline constexpr ImU32 text = IM_COL32(222, 225, 231, 255);
inline constexpr ImU32 dim = IM_COL32(142, 148, 160, 255);
inline constexpr ImU32 faint = IM_COL32(74, 79, 90, 255);
inline constexpr ImU32 panel = IM_COL32(30, 32, 37, 255);
inline constexpr ImU32 well = IM_COL32(21, 22, 26, 255);
inline constexpr ImU32 control = IM_COL32(46, 49, 57, 255);
inline constexpr ImU32 accent = IM_COL32(74, 134, 222, 255);
inline constexpr ImU32 selected = IM_COL32(255, 158, 54, 255);
inline constexpr ImU32 edited = IM_COL32(255, 214, 102, 255);
inline constexpr ImU32 error = IM_COL32(255, 122, 112, 255);
} // namespace color

void apply_theme(float scale);

/// A length at a display scale of 1, in pixels.
float px(float length);

inline ImU32 packed(Color c) {
    return IM_COL32(c.r, c.g, c.b, c.a);
}

inline ImU32 faded(ImU32 c, float alpha) {
    return (c & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT;
}

inline ImVec2 im(const glm::vec2& v) {
    return {v.x, v.y};
}

inline glm::vec2 vec(const ImVec2& v) {
    return {v.x, v.y};
}

} // namespace rigscope::ui
