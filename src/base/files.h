#pragma once

#include "errors/result.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace rigscope {

/// The bytes of an ordinary file, up to `most` of them. Folders, pipes and devices are refused.
Result<std::string> read_file(const std::filesystem::path& path, size_t most = std::string::npos);

/// Replaces the file in one step: after a failure, what was there before is still whole. A symbolic link stays, and
/// its target is written, even if it did not exist.
Result<> write_file(const std::filesystem::path& path, std::string_view bytes);

/// The extension in lower case, with its dot.
std::string lower_extension(const std::filesystem::path& path);

/// The path as text that is safe to show.
std::string shown(const std::filesystem::path& path);

/// The path in UTF-8 with slashes, to compare with a name or to report. A file name in a legacy character set is
/// decoded, so the result may not open the file.
std::string decode_path(const std::filesystem::path& path);

/// A path as UTF-8 that JSON can hold, and back; every path survives. If it is not UTF-8, or holds one of the
/// characters U+F780 to U+F7FF, each of its bytes beyond ASCII becomes one of those.
std::string path_to_text(const std::filesystem::path& path);
std::filesystem::path path_from_text(std::string_view text);

/// An absolute path without `.` or `..`, whether or not the file exists.
std::filesystem::path full_path(const std::filesystem::path& path);

/// Like `full_path`, but if the path names a symbolic link, the file that it leads to, whether or not that exists.
std::filesystem::path real_path(const std::filesystem::path& path);

} // namespace rigscope
