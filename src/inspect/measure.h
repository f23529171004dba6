#pragma once

#include "scene/instance.h"

namespace rigscope {

/// Of a model at rest, in metres, along its own up axis and across that.
struct ModelSize {
    double height = 0;
    double width = 0;
    double depth = 0;
};

/// That of its meshes or, if it has none, of its skeleton without cameras and lights.
ModelSize size_of_model(const Instance& instance);

/// "1.83 m": three digits, or all that stand before the point.
std::string meters_text(double meters);

/// "1.83 m tall, 1.52 m wide, 0.31 m deep".
std::string describe_size(const ModelSize& size);

/// "0.452 m (45.2 units)"; only the metres where a unit is one.
std::string describe_length(double units, double meters_per_unit);

} // namespace rigscope
