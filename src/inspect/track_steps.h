#pragma once

#include "model/clip.h"

#include <map>
#include <set>

namespace rigscope {

/// How a rotation or translation track changes from each whole frame to the next. Step `i` leads from the clip's
/// `i`th whole frame to the one after it. Steps are worked out on demand, so a long clip costs what its samples do.
class TrackSteps {
public:
    /// A move of one unit counts as `degrees_per_unit`. The clip and the track must outlive this.
    TrackSteps(const Clip& clip, const Track& track, float degrees_per_unit);

    int count() const { return count_; }
    double frame_of(int step) const { return first_frame_ + step; }
    /// A rotation vector or a move, in degrees. Any step outside the clip is zero.
    glm::vec3 operator[](int step) const;

    /// The steps beside each sample at which the track moves by this many degrees a frame, or starts or stops to.
    std::set<int> fast_steps(float least_degrees) const;
    /// Whether the track itself changes at once there, as it does at a stepped key.
    bool is_stepped(int step) const { return stepped_.contains(step); }

private:
    glm::vec3 change(const glm::vec4& from, const glm::vec4& to) const;
    int step_at(double time_seconds, double more_frames) const;

    const Clip& clip_;
    const Track& track_;
    float degrees_per_unit_;
    double first_frame_;
    int count_;
    std::set<int> stepped_;
    mutable std::map<int, glm::vec3> known_;
};

} // namespace rigscope
