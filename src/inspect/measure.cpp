#include "inspect/measure.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

std::string three_digits(double number) {
    return number >= 999.5 && number < 1e9 ? std::format("{:.0f}", number) : std::format("{:.3g}", number);
}

} // namespace

ModelSize size_of_model(const Instance& instance) {
    const Model& model = *instance.model;
    const Bounds& bounds = instance.library->body_bounds;
    if (bounds.empty())
        return {};
    const glm::dvec3 extent = glm::dvec3(bounds.high) - glm::dvec3(bounds.low);
    const glm::dvec3 size = glm::abs(extent * glm::dmat3(upright_axes(model.source.up))) * model.source.meters_per_unit;
    return {.height = size.y, .width = size.x, .depth = size.z};
}

std::string meters_text(double meters) {
    return three_digits(meters) + " m";
}

std::string describe_size(const ModelSize& size) {
    return std::format("{} tall, {} wide, {} deep", meters_text(size.height), meters_text(size.width),
                       meters_text(size.depth));
}

std::string describe_length(double units, double meters_per_unit) {
    const std::string meters = meters_text(units * meters_per_unit);
    return meters_per_unit == 1 ? meters : std::format("{} ({} units)", meters, three_digits(units));
}

} // namespace rigscope
