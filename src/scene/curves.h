#pragma once

#include "scene/scene.h"

// A bone's animation as graphs.
namespace rigscope {

enum class CurveKind : uint8_t { Position, Rotation, Scale };

/// Local values at even steps through a stretch of time, both ends included. Rotations are Euler degrees, unwound so
/// that they do not jump.
std::vector<glm::vec3> sample_curves(const Program& program, const ClipLibrary& library, int bone, CurveKind kind,
                                     const TimeRange& range, int steps);

/// The value at one time. Of the angles that mean the same, it gives those nearest to `near`.
glm::vec3 curve_value(const Program& program, const ClipLibrary& library, int bone, CurveKind kind, double time_seconds,
                      const glm::vec3& near);

/// Round numbers for the ends of a graph's axis.
struct CurveScale {
    float low = 0;
    float high = 1;
};

/// It holds the samples. Each kind has a least span, so that rounding noise stays a flat line.
CurveScale scale_for(std::span<const glm::vec3> samples, CurveKind kind, float model_size);

} // namespace rigscope
