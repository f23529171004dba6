#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rigscope::os {

// A path's own conversions from and to std::string use the system's code page, which need not be UTF-8. These mean the
// same everywhere. Where a name is any run of bytes, those that are not UTF-8 pass through unchanged.

std::filesystem::path path_from_utf8(std::string_view text);
/// With slashes, which every system reads.
std::string path_to_utf8(const std::filesystem::path& path);
/// With the separators that it has, for people to read.
std::string path_to_native_utf8(const std::filesystem::path& path);

/// An absolute path without `.` or `..`, whether or not the file exists.
std::filesystem::path full_path(const std::filesystem::path& path);

/// What the path means to somebody who stands in the folder: `folder / path`, for shares on a network too.
std::filesystem::path path_from_folder(const std::filesystem::path& folder, const std::filesystem::path& path);
/// Its inverse, for two full paths. Where no way leads from the one to the other, as between drives, the path itself.
std::filesystem::path way_from_folder(const std::filesystem::path& folder, const std::filesystem::path& path);

/// Where the path leads if its last component is a symbolic link, or a chain of them, whether or not a file is there.
/// The result is not normalised. Of a loop of links it gives one.
std::filesystem::path follow_links(std::filesystem::path path);

} // namespace rigscope::os
