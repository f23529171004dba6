#pragma once

#include <functional>

namespace rigscope::os {

/// Runs the work on a stack that holds a library's recursion through a very deep hierarchy. Exceptions pass through.
void run_on_large_stack(const std::function<void()>& work);

} // namespace rigscope::os
