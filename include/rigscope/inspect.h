#pragma once

// What `rigscope check` and `rigscope diff` do. Link rigscope::inspect.
//
// - `check` gives the gravest finding first. A released code keeps its meaning; later releases may add codes.
// - `diff` pairs bones by name, and leaves out differences as small as a file's rounding.

#include "inspect/diff.h"
#include "inspect/finding.h"
