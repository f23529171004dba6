#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

namespace rigscope::os {

/// Tells one version of a file from another without reading it. The default value is that of a missing file.
struct FileStamp {
    uint64_t identity = 0; ///< changes when another file takes the name
    uint64_t size_bytes = 0;
    /// When it last changed here, whatever date a copy or an archive gave it. New permissions are a change too.
    std::chrono::system_clock::time_point written;

    bool operator==(const FileStamp&) const = default;
};

/// Symbolic links are followed.
FileStamp stamp_of(const std::filesystem::path& path);

} // namespace rigscope::os
