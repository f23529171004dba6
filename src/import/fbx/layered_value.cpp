#include "import/fbx/layered_value.h"

#include <algorithm>

namespace rigscope::fbx {
namespace {

/// A power that keeps the sign, so that a mirroring scale can be weighted.
glm::dvec3 signed_power(const glm::dvec3& base, double exponent) {
    return exponent <= 0 ? glm::dvec3(1) : glm::sign(base) * glm::pow(glm::abs(base), glm::dvec3(exponent));
}

} // namespace

LayeredValue::LayeredValue(const Take& take, const PropertyRef& property, const glm::dvec3& stored, EulerOrder order)
    : stored_(stored), order_(order), is_rotation_(property.second == "Lcl Rotation"),
      is_scale_(property.second == "Lcl Scaling") {
    for (const Layer& layer : take.layers) {
        if (const auto found = layer.values.find(property); found != layer.values.end()) {
            const bool is_base = &layer == take.layers.data();
            steps_.push_back({is_base ? LayerBlend{LayerBlend::Mode::Replace} : layer.blend, found->second});
        }
    }
}

glm::dvec3 LayeredValue::blended(const LayerBlend& blend, const glm::dvec3& below, const glm::dvec3& value,
                                 double weight) const {
    const bool adds = blend.mode == LayerBlend::Mode::Add;
    if (is_scale_ && blend.multiplies_scales)
        return (adds ? below : signed_power(below, 1 - weight)) * signed_power(value, weight);
    if (is_rotation_ && blend.composes_rotations) {
        const glm::dquat base = from_euler_degrees(below, order_);
        const glm::dquat own = from_euler_degrees(value, order_);
        const glm::dquat both =
            adds ? base * glm::slerp(glm::dquat(1, 0, 0, 0), own, weight) : glm::slerp(base, own, weight);
        return to_euler_degrees(both, glm::dvec3(0), order_);
    }
    return adds ? below + value * weight : glm::mix(below, value, weight);
}

glm::dvec3 LayeredValue::at(double tick) const {
    glm::dvec3 result = stored_;
    for (const auto& [blend, value] : steps_) {
        if (blend.mode == LayerBlend::Mode::Replace)
            result = value.at(tick);
        else
            result =
                blended(blend, result, value.at(tick), std::clamp(blend.weight_percent.at(tick).x / 100, 0.0, 1.0));
    }
    return result;
}

bool LayeredValue::has_curves() const {
    return std::ranges::any_of(
        steps_, [](const Step& step) { return step.value.has_curves() || step.blend.weight_percent.has_curves(); });
}

bool LayeredValue::is_polyline() const {
    return std::ranges::all_of(steps_, [](const Step& step) {
        return step.blend.mode == LayerBlend::Mode::Replace && step.value.is_polyline();
    });
}

const CurvedVector* LayeredValue::only_curves() const {
    return steps_.size() == 1 && steps_[0].blend.mode == LayerBlend::Mode::Replace ? &steps_[0].value : nullptr;
}

void LayeredValue::list_breaks(const DraftClip& clip, DraftTrack& track) const {
    for (const Step& step : steps_) {
        rigscope::list_breaks(step.value, clip.range(), track);
        rigscope::list_breaks(step.blend.weight_percent, clip.range(), track);
    }
}

} // namespace rigscope::fbx
