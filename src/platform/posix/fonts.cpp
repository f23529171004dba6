#include "platform/fonts.h"

#include "base/files.h"
#include "os/path.h"
#include "os/places.h"

#include <fontconfig/fontconfig.h>

#include <array>
#include <memory>
#include <mutex>
#include <span>

namespace rigscope {
namespace {

std::optional<FontFile> usable_file(FcPattern* font, char32_t character) {
    FcChar8* path = nullptr;
    FcCharSet* characters = nullptr;
    FcBool color = FcFalse;
    int index = 0;
    FcPatternGetBool(font, FC_COLOR, 0, &color);
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    if (FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch ||
        FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
        FcCharSetHasChar(characters, character) == FcFalse || color == FcTrue)
        return std::nullopt;
    constexpr int face_bits = 0xFFFF; // the rest numbers a variable font's styles
    const FontFile file{os::path_from_utf8(reinterpret_cast<const char*>(path)), index & face_bits};
    const std::string extension = lower_extension(file.path);
    return extension == ".ttf" || extension == ".otf" || extension == ".ttc" ? std::optional(file) : std::nullopt;
}

} // namespace

std::optional<FontFile> find_font(Typeface typeface, char32_t character) {
    static std::once_flag bundled;
    std::call_once(bundled, [] {
        if (std::error_code error; std::filesystem::is_directory(os::fonts_folder(), error))
            FcConfigAppFontAddDir(nullptr, reinterpret_cast<const FcChar8*>(os::fonts_folder().c_str()));
    });
    constexpr std::array patterns{"Inter,sans-serif", "Inter,sans-serif:semibold", "forkawesome"};
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>(patterns.at(static_cast<size_t>(typeface)))), FcPatternDestroy);
    if (!wanted)
        return std::nullopt;
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result = FcResultMatch;
    const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> fonts(
        FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy);
    if (!fonts)
        return std::nullopt;
    for (FcPattern* font : std::span(fonts->fonts, static_cast<size_t>(fonts->nfont))) {
        if (auto file = usable_file(font, character))
            return file;
    }
    return std::nullopt;
}

} // namespace rigscope
