#include "image/sheet.h"

#include <stb_easy_font.h>

#include <algorithm>
#include <array>

namespace rigscope {

void paste_with_caption(const Image& picture, std::string caption, int left, int top, Image& sheet) {
    const auto pixel_at = [&](int x, int y) {
        return &sheet.pixels[4 * (static_cast<size_t>(top + y) * sheet.width + left + x)];
    };
    for (int y = 0; y < picture.height; ++y)
        std::copy_n(&picture.pixels[4 * static_cast<size_t>(y) * picture.width], 4 * picture.width, pixel_at(0, y));

    if (caption.empty())
        return;

    // The font gives rectangles, as four corners of x, y, z and a colour.
    std::vector<std::array<float, 16>> strokes(8 * caption.size());
    strokes.resize(stb_easy_font_print(3, 3, caption.data(), nullptr, strokes.data(),
                                       static_cast<int>(strokes.size() * sizeof strokes[0])));
    const int scale = std::max(picture.height / 120, 1);
    const auto scaled = [&](float length, int most) { return std::min(static_cast<int>(length) * scale, most); };
    for (const std::array<float, 16>& stroke : strokes) {
        for (int y = scaled(stroke[1], picture.height); y < scaled(stroke[9], picture.height); ++y)
            std::fill(pixel_at(0, y) + 4 * scaled(stroke[0], picture.width),
                      pixel_at(0, y) + 4 * scaled(stroke[8], picture.width), 255);
    }
}

} // namespace rigscope
