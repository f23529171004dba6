#pragma once

// Writing a scene for other programs. Link rigscope::export.
//
// - A file is written in one step, and never over one that the scene was made from.
// - Whatever the format could not hold comes back as a warning.

#include "export/export.h"
