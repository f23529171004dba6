#pragma once

namespace rigscope::cli {

/// The whole program. Returns its exit status.
int run(int argc, char** argv);

} // namespace rigscope::cli
