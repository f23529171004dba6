#pragma once

#include "import/fbx/tree.h"
#include "model/curve.h"

#include <memory>

namespace rigscope::fbx {

/// From an AnimationCurve of FBX 7, or a Channel of FBX 6. Null if it has no keys. Throws ReadError.
std::shared_ptr<const Curve> read_curve(const Tree& tree, const Record& record, double ticks_per_second);

} // namespace rigscope::fbx
