#pragma once

#include "pose/sample.h"
#include "pose/unbaked.h"
#include "revise/revision.h"

#include <set>

// What every change to a clip's motion needs: the times to look at, and a way to put the outcome back into its tracks.
namespace rigscope {

/// A clip that is being changed, and what it plays on.
struct WorkingClip {
    const Model& model;
    const LocalPose& start_pose;
    Clip clip;

    /// Null if there is none.
    const Track* track(int target, Channel channel) const;
    /// The track or, where there is none, one that holds the start pose's value.
    Track track_or_still(int target, Channel channel) const;
    /// In place of any that drives the same.
    void put(Track changed);
    /// It is in the model's own space, and the time is not clamped.
    void pose_at(double time_seconds, Pose& pose) const;
};

/// Adds the clip's whole frames within the range and its two ends, as times. Each frame is cut into so many pieces,
/// but a very long range gets fewer than it has frames.
void add_frame_times(const Clip& clip, const FrameRange& frames, int pieces, std::set<double>& times);

/// The track's own times and these, rising. Of two that all but coincide, the track's own is kept.
std::vector<double> merged_times(const Track& track, const std::set<double>& more);

/// A copy with a sample at each merged time, of which `change` is shown the time and the value.
template <typename Change>
Track resampled(const Track& source, const std::set<double>& more, const Change& change) {
    const Track track = baked(source);
    Track result{track.target, track.channel, merged_times(track, more), {}, track.key_times_seconds};
    result.values.reserve(result.times_seconds.size());
    for (size_t own = 0; const double time : result.times_seconds) { // sampling would round the track's own values
        const bool is_own = own < track.values.size() && track.times_seconds[own] == time;
        result.values.push_back(change(time, is_own ? track.values[own++] : sample_track(track, time)));
    }
    return result;
}

} // namespace rigscope
