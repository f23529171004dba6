#include "os/path.h"

#include "os/windows/system.h"

#include <algorithm>

namespace rigscope::os {
namespace {

namespace fs = std::filesystem;

fs::path without_device_prefix(std::wstring_view path) {
    constexpr std::wstring_view of_a_share = LR"(\\?\UNC\)";
    constexpr std::wstring_view of_a_drive = LR"(\\?\)";
    if (path.starts_with(of_a_share))
        return LR"(\\)" + std::wstring(path.substr(of_a_share.size()));
    return path.substr(path.starts_with(of_a_drive) ? of_a_drive.size() : 0);
}

} // namespace

fs::path path_from_utf8(std::string_view text) {
    return to_wide(text);
}

std::string path_to_utf8(const fs::path& path) {
    std::string text = path_to_native_utf8(path);
    std::ranges::replace(text, '\\', '/');
    return text;
}

std::string path_to_native_utf8(const fs::path& path) {
    return from_wide(path.native());
}

fs::path full_path(const fs::path& path) {
    // Windows takes `..` out of the text before it looks at any link. MinGW's own functions know no \\server\share.
    const std::wstring full = filled_text([&](wchar_t* text, DWORD room) {
        return GetFullPathNameW(path.empty() ? L"." : path.c_str(), room, text, nullptr);
    });
    return full.empty() ? path : without_device_prefix(full);
}

fs::path path_from_folder(const fs::path& folder, const fs::path& path) {
    const auto is_separator = [](wchar_t letter) { return letter == L'\\' || letter == L'/'; };
    const std::wstring& text = path.native();
    const bool is_on_a_share = text.size() > 2 && is_separator(text[0]) && is_separator(text[1]);
    return is_on_a_share ? path : folder / path;
}

fs::path way_from_folder(const fs::path& folder, const fs::path& path) {
    const fs::path way = path.lexically_proximate(folder);
    return full_path(path_from_folder(folder, way)) == full_path(path) ? way : path; // `..` never leaves a share
}

fs::path follow_links(fs::path path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
        return path;
    const Handle file(CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    const std::wstring target = filled_text(
        [&](wchar_t* text, DWORD room) { return GetFinalPathNameByHandleW(file.get(), text, room, VOLUME_NAME_DOS); });
    return target.empty() ? path : without_device_prefix(target);
}

} // namespace rigscope::os
