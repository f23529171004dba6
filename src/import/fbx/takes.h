#pragma once

#include "import/fbx/conversion.h"
#include "model/curved_vector.h"

namespace rigscope::fbx {

/// How a layer's values join those of the layers below it.
struct LayerBlend {
    enum class Mode : uint8_t { Add, Replace, Mix };

    Mode mode = Mode::Add;
    bool composes_rotations = true; ///< as quaternions, not angle by angle
    bool multiplies_scales = true;
    CurvedVector weight_percent{glm::dvec3(100)};
};

struct Layer {
    LayerBlend blend;
    std::map<PropertyRef, CurvedVector> values;
};

/// An animation stack of FBX 7, or a take of FBX 6, which has one layer.
struct Take {
    std::string name;
    double first_tick = 0;
    double last_tick = 0;
    std::vector<Layer> layers;
};

/// Throws ReadError.
std::vector<Take> read_takes(Conversion& conversion);

} // namespace rigscope::fbx
