#pragma once

#include "import/collada/conversion.h"
#include "model/curve.h"

#include <memory>

namespace rigscope::collada {

/// A curve for each number of a sampler's output, all with keys at the same times. Ticks are seconds.
using Curves = std::vector<std::shared_ptr<const Curve>>;

/// Empty if the sampler has no keys.
Curves read_sampler(Conversion& conversion, Element sampler);

} // namespace rigscope::collada
