#pragma once

#include "errors/result.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace rigscope::os {

// An error gives only the cause. base/files.h has the same functions with errors that name the file.

/// The bytes of an ordinary file, up to `most` of them. Folders, pipes and devices are refused.
Result<std::string> read_file(const std::filesystem::path& path, size_t most = std::string::npos);

/// Replaces the file in one step and keeps its permissions: after a failure, what was there before is still whole.
/// A symbolic link stays, and its target is written, even if it did not exist. A device or a pipe is written to.
Result<> write_file(const std::filesystem::path& path, std::string_view bytes);

/// Writes into the very file that is there, for a reader that has it open already. A failure may leave it cut short.
Result<> overwrite_file(const std::filesystem::path& path, std::string_view bytes);

} // namespace rigscope::os
