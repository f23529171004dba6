#pragma once

#include "import/fbx/takes.h"

namespace rigscope::fbx {

/// One property over a take, through all of its layers. It does not refer to the document or the take.
class LayeredValue {
public:
    /// `stored` is the property's value outside any take. `order` matters only for a node's rotation.
    LayeredValue(const Take& take, const PropertyRef& property, const glm::dvec3& stored,
                 EulerOrder order = EulerOrder::XYZ);

    glm::dvec3 at(double tick) const;
    /// Whether any layer gives it a value, if only a constant one.
    bool is_set() const { return !steps_.empty(); }
    bool has_curves() const;
    bool is_polyline() const;
    /// The curves that give it, if one layer alone does; otherwise null.
    const CurvedVector* only_curves() const;
    /// Of a polyline, in value per tick.
    glm::dvec3 steepest_slopes() const { return steps_.back().value.steepest_slopes(); }
    void list_breaks(const DraftClip& clip, DraftTrack& track) const;

private:
    struct Step {
        LayerBlend blend;
        CurvedVector value;
    };

    glm::dvec3 blended(const LayerBlend& blend, const glm::dvec3& below, const glm::dvec3& value, double weight) const;

    glm::dvec3 stored_;
    EulerOrder order_;
    bool is_rotation_;
    bool is_scale_;
    std::vector<Step> steps_;
};

} // namespace rigscope::fbx
