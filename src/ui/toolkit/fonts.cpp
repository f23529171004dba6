#include "ui/toolkit/fonts.h"

#include "base/utf8.h"
#include "os/path.h"
#include "ui/toolkit/icons.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace rigscope::ui {
namespace {

constexpr char32_t last_latin = 0x17F;
constexpr char32_t first_icon = 0xF000;
constexpr char32_t last_icon = 0xF24D;

std::set<char32_t>& extra_characters() {
    static std::set<char32_t> characters;
    return characters;
}

} // namespace

void request_glyphs(std::string_view text) {
    while (!text.empty()) {
        const char32_t character = take_code_point(text);
        const bool is_icon = character >= first_icon && character <= last_icon;
        if (character > last_latin && character <= 0xFFFF && !is_icon) // ImGui's characters have 16 bits
            extra_characters().insert(character);
    }
}

bool Fonts::are_stale(float scale) const {
    return scale != built_scale_ || extra_characters().size() != built_extra_count_;
}

ImFont* Fonts::add_face(Typeface typeface, float size_in_pixels) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = std::round(size_in_pixels);
    config.OversampleH = 2;
    const auto add = [&](const FontFile& file, std::vector<uint16_t> ranges, float size) {
        ranges.push_back(0);
        config.FontNo = file.index;
        return atlas.AddFontFromFileTTF(os::path_to_utf8(file.path).c_str(), size, &config,
                                        ranges_.emplace_back(std::move(ranges)).data());
    };
    const std::optional<FontFile> main = find_font(typeface, 'a');
    ImFont* font = main ? add(*main, {' ', last_latin}, config.SizePixels) : atlas.AddFontDefault(&config);

    config.MergeMode = true;
    static std::map<std::pair<Typeface, char32_t>, std::optional<FontFile>> known; // a look-up takes milliseconds
    std::map<FontFile, std::vector<uint16_t>> extras;
    for (const char32_t character : extra_characters()) {
        const auto [entry, added] = known.try_emplace({typeface, character});
        if (added)
            entry->second = find_font(typeface, character);
        if (entry->second)
            extras[*entry->second].insert(extras[*entry->second].end(), 2, static_cast<uint16_t>(character));
    }
    for (auto& [file, ranges] : extras)
        add(file, std::move(ranges), config.SizePixels);

    if (const std::optional<FontFile> icons = find_font(Typeface::Icons, last_icon)) {
        config.GlyphMinAdvanceX = config.SizePixels;
        add(*icons, {first_icon, last_icon}, std::round(0.8F * config.SizePixels));
    }
    return font;
}

void Fonts::build(float scale) {
    request_glyphs("…–−→");
    ImGui::GetIO().Fonts->Clear();
    ranges_.clear();
    add_face(Typeface::Text, 16 * scale);
    add_face(Typeface::Bold, 16 * scale);
    add_face(Typeface::Bold, 28 * scale);
    built_scale_ = scale;
    built_extra_count_ = extra_characters().size();
}

ImFont* bold_font() {
    return ImGui::GetIO().Fonts->Fonts[1];
}

ImFont* title_font() {
    return ImGui::GetIO().Fonts->Fonts[2];
}

} // namespace rigscope::ui
