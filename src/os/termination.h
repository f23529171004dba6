#pragma once

namespace rigscope::os {

/// From now on a request to end the process (SIGTERM, SIGINT, SIGHUP, or their like from a Windows console) only sets
/// a flag, so the caller must poll it. A process that was started to outlive its terminal, as by nohup, goes on
/// ignoring SIGHUP.
void catch_termination();
/// Stays true once it is.
bool termination_requested();

} // namespace rigscope::os
