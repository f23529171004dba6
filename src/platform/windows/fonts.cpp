#include "platform/fonts.h"

#include "os/places.h"
#include "os/windows/system.h"

#include <dwrite.h>
#include <wrl/client.h>

#include <array>

namespace rigscope {
namespace {

using Microsoft::WRL::ComPtr;

bool has_character(IDWriteFontFace& face, UINT32 character) {
    UINT16 glyph = 0;
    return SUCCEEDED(face.GetGlyphIndices(&character, 1, &glyph)) && glyph != 0;
}

std::optional<FontFile> bundled_font(IDWriteFactory& factory, Typeface typeface, char32_t character) {
    constexpr std::array names{L"Inter-Regular.otf", L"Inter-SemiBold.otf", L"forkawesome-webfont.ttf"};
    const std::filesystem::path path = os::fonts_folder() / names.at(static_cast<size_t>(typeface));
    const DWRITE_FONT_FACE_TYPE type =
        typeface == Typeface::Icons ? DWRITE_FONT_FACE_TYPE_TRUETYPE : DWRITE_FONT_FACE_TYPE_CFF;
    ComPtr<IDWriteFontFile> file;
    ComPtr<IDWriteFontFace> face;
    const bool has_it =
        SUCCEEDED(factory.CreateFontFileReference(path.c_str(), nullptr, &file)) &&
        SUCCEEDED(factory.CreateFontFace(type, 1, file.GetAddressOf(), 0, DWRITE_FONT_SIMULATIONS_NONE, &face)) &&
        has_character(*face.Get(), character);
    return has_it ? std::optional(FontFile{path}) : std::nullopt;
}

std::optional<FontFile> file_of(IDWriteFontFace& face) {
    UINT32 count = 1;
    ComPtr<IDWriteFontFile> file;
    ComPtr<IDWriteFontFileLoader> loader;
    ComPtr<IDWriteLocalFontFileLoader> local;
    const void* key = nullptr;
    UINT32 key_size = 0;
    std::array<wchar_t, 1024> path{};
    const bool is_on_disk =
        SUCCEEDED(face.GetFiles(&count, &file)) && SUCCEEDED(file->GetReferenceKey(&key, &key_size)) &&
        SUCCEEDED(file->GetLoader(&loader)) && SUCCEEDED(loader.As(&local)) &&
        SUCCEEDED(local->GetFilePathFromKey(key, key_size, path.data(), static_cast<UINT32>(path.size())));
    return is_on_disk ? std::optional(FontFile{path.data(), static_cast<int>(face.GetIndex())}) : std::nullopt;
}

std::optional<FontFile> font_of_family(IDWriteFontCollection& installed, UINT32 index, Typeface typeface,
                                       char32_t character) {
    const DWRITE_FONT_WEIGHT weight =
        typeface == Typeface::Bold ? DWRITE_FONT_WEIGHT_SEMI_BOLD : DWRITE_FONT_WEIGHT_NORMAL;
    ComPtr<IDWriteFontFamily> family;
    ComPtr<IDWriteFont> font;
    ComPtr<IDWriteFontFace> face;
    BOOL has_it = FALSE;
    const bool fits =
        SUCCEEDED(installed.GetFontFamily(index, &family)) &&
        SUCCEEDED(family->GetFirstMatchingFont(weight, DWRITE_FONT_STRETCH_NORMAL, DWRITE_FONT_STYLE_NORMAL, &font)) &&
        SUCCEEDED(font->HasCharacter(character, &has_it)) && has_it != FALSE && SUCCEEDED(font->CreateFontFace(&face));
    return fits ? file_of(*face.Get()) : std::nullopt;
}

/// The faces of Windows's own interface come first, and then any.
std::optional<FontFile> installed_font(IDWriteFactory& factory, Typeface typeface, char32_t character) {
    ComPtr<IDWriteFontCollection> installed;
    if (FAILED(factory.GetSystemFontCollection(&installed, FALSE)))
        return std::nullopt;
    std::optional<FontFile> found;
    for (const wchar_t* name : {L"Segoe UI", L"Yu Gothic UI", L"Microsoft YaHei UI", L"Malgun Gothic"}) {
        UINT32 index = 0;
        BOOL exists = FALSE;
        if (!found && SUCCEEDED(installed->FindFamilyName(name, &index, &exists)) && exists != FALSE)
            found = font_of_family(*installed.Get(), index, typeface, character);
    }
    for (UINT32 index = 0; !found && index < installed->GetFontFamilyCount(); ++index)
        found = font_of_family(*installed.Get(), index, typeface, character);
    return found;
}

} // namespace

std::optional<FontFile> find_font(Typeface typeface, char32_t character) {
    ComPtr<IDWriteFactory> factory;
    if (FAILED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                   reinterpret_cast<IUnknown**>(factory.GetAddressOf()))))
        return std::nullopt;
    const std::optional<FontFile> bundled = bundled_font(*factory.Get(), typeface, character);
    return bundled || typeface == Typeface::Icons ? bundled : installed_font(*factory.Get(), typeface, character);
}

} // namespace rigscope
