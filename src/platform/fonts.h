#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace rigscope {

/// Inter in two weights, and Fork Awesome.
enum class Typeface : uint8_t { Text, Bold, Icons };

struct FontFile {
    std::filesystem::path path;
    int index = 0; ///< within a collection

    auto operator<=>(const FontFile&) const = default;
};

/// Of the TrueType and OpenType fonts that have this character, bundled or installed, the nearest to the typeface.
std::optional<FontFile> find_font(Typeface typeface, char32_t character);

} // namespace rigscope
