#pragma once

#include "session/task.h"

namespace rigscope::operations {

Result<> compare_with_file(Task& task, const std::optional<std::filesystem::path>& given,
                           const std::optional<std::string>& clip);

/// After any operation: a compared instance goes where its original has gone, and plays as that now does. Once its
/// original is removed, it is an instance like any other.
void keep_comparison_in_step(Task& task);

} // namespace rigscope::operations
