#pragma once

namespace rigscope::os {

/// Runs the .exe of this program's name, with the same arguments and streams. Returns its exit status.
int run_windowed_twin();

} // namespace rigscope::os
