#pragma once

#include "model/angle_curves.h"
#include "pose/pose.h"

namespace rigscope {

/// Unbaked tracks laid out for speed: a cubic for each stretch between two keys, stored stretch by stretch. One search
/// then serves every bone, and memory is read in order.
class PackedAngles {
public:
    /// Takes out of the list the unbaked tracks that fit: those with unweighted keys at the same times as the first's.
    explicit PackedAngles(std::vector<const Track*>& tracks);

    /// As apply_track does, to within rounding.
    void sample(double time_seconds, LocalPose& pose) const;

private:
    struct Turn {
        int bone;
        EulerOrder order;
        glm::dquat before;
        glm::dquat after;
    };

    bool take_in(const Track& track);

    TickRange range_;
    std::vector<double> ticks_;
    std::vector<Turn> turns_;
    std::vector<glm::mat4x3> cubics_; ///< in degrees; the columns go with the rising powers of the share of the stretch
};

} // namespace rigscope
