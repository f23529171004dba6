#pragma once

#include "errors/result.h"

#include <filesystem>
#include <functional>
#include <span>
#include <vector>

// For the commands that take any number of files and folders.
namespace rigscope::cli {

/// Folders are searched at any depth, in order of name. One without models is an error.
Result<std::vector<std::filesystem::path>> files_named_by(std::span<const std::string> arguments);

/// Calls `work` for each index below `count`, on all cores, and shows the progress with that verb.
void work_on_each(size_t count, std::string_view verb, const std::function<void(size_t)>& work);

} // namespace rigscope::cli
