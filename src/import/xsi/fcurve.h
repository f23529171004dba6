#pragma once

#include "import/xsi/conversion.h"
#include "model/curve.h"

namespace rigscope::xsi {

/// An SI_FCurve's first dimension, with frames as its ticks. Null if it has no keys. Throws ReadError.
std::shared_ptr<const Curve> read_fcurve(const Block& block);

} // namespace rigscope::xsi
