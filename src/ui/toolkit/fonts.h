#pragma once

#include "platform/fonts.h"

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

struct ImFont;

namespace rigscope::ui {

/// The font atlas. It holds Latin text and the icons, and grows by whichever other characters are shown.
class Fonts {
public:
    bool are_stale(float scale) const;
    /// Call it between frames.
    void build(float scale);

private:
    ImFont* add_face(Typeface typeface, float size_in_pixels);

    float built_scale_ = 0;
    size_t built_extra_count_ = 0;
    std::deque<std::vector<uint16_t>> ranges_; ///< the atlas keeps pointers to these
};

/// Asks for the glyphs of UTF-8 text; they are there from the next frame on.
void request_glyphs(std::string_view text);

ImFont* bold_font();
ImFont* title_font();

} // namespace rigscope::ui
