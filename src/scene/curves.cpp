#include "scene/curves.h"

#include "os/per_thread.h"
#include "pose/deform.h"

#include <cmath>

namespace rigscope {

glm::vec3 curve_value(const Program& program, const ClipLibrary& library, int bone, CurveKind kind, double time_seconds,
                      const glm::vec3& near) {
    auto& pose = os::per_thread<LocalPose, struct ForCurves>();
    play(program, library, time_seconds, pose);
    const BoneTransform& local = pose.bones[bone];
    if (kind == CurveKind::Rotation)
        return to_euler_degrees(local.rotation, near);
    return kind == CurveKind::Position ? local.translation : local.scale;
}

std::vector<glm::vec3> sample_curves(const Program& program, const ClipLibrary& library, int bone, CurveKind kind,
                                     const TimeRange& range, int steps) {
    std::vector<glm::vec3> samples;
    for (int step = 0; step <= steps; ++step) {
        const double time = std::lerp(range.first_seconds, range.last_seconds, static_cast<double>(step) / steps);
        samples.push_back(curve_value(program, library, bone, kind, time, step == 0 ? glm::vec3(0) : samples.back()));
    }
    return samples;
}

CurveScale scale_for(std::span<const glm::vec3> samples, CurveKind kind, float model_size) {
    const Bounds bounds = bounds_of(samples);
    if (bounds.empty())
        return {};
    const float least = std::min({bounds.low.x, bounds.low.y, bounds.low.z});
    const float most = std::max({bounds.high.x, bounds.high.y, bounds.high.z});
    const float least_span =
        std::array{model_size > 0 ? model_size / 100 : 1, 10.0F, 0.2F}.at(static_cast<size_t>(kind));
    const float span = std::max({most - least, least_span, 1e-4F * std::abs(most)});
    const float decade = std::pow(10.0F, std::floor(std::log10(span)));
    const float step = span < 4 * decade ? decade / 2 : decade;
    const float margin = (span - (most - least)) / 2;
    constexpr float rounding = 1e-3F;
    return {std::floor((least - margin) / step + rounding) * step, std::ceil((most + margin) / step - rounding) * step};
}

} // namespace rigscope
