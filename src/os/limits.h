#pragma once

#include <chrono>

namespace rigscope::os {

// Limits that a process puts on itself before it does something risky.

std::chrono::milliseconds processor_time_used();
/// Ends the process, as `Ending::OutOfTime`, once it has used this much more processor time.
void limit_processor_time(std::chrono::milliseconds time);
void lift_processor_time_limit();

/// Allocation fails once the process holds half of the machine's memory. A lower limit stays.
void limit_memory_to_half();

/// It, and the threads and processes that it starts from now on, give way to all others.
void lower_priority();

/// A crash leaves no dump of the process's memory.
void forbid_crash_dumps();

} // namespace rigscope::os
