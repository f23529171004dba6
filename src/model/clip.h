#pragma once

#include "model/transform.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace rigscope {

/// What a track drives: a member of a BoneTransform, a bone's visibility, or a morph channel's weight.
enum class Channel : uint8_t { Translation, Rotation, Scale, Origin, Shear, Visibility, MorphWeight };

struct AngleCurves;

/// Samples to interpolate linearly (rotations along the shorter arc). Import places them closely enough to
/// follow the authored curve, so one sampler serves every format.
struct Track {
    int target = 0; ///< a bone, or a morph channel
    Channel channel = Channel::Translation;
    std::vector<double> times_seconds;    ///< rising; never empty
    std::vector<glm::vec4> values;        ///< a vector in xyz, a quaternion in xyzw, a number in x
    std::vector<float> key_times_seconds; ///< where the author set keys, for the timeline
    /// Null, unless the import was asked to defer curves. Then this is the rotation, and the samples are only its two
    /// ends. `sample_track` takes either kind; whoever reads or changes the samples needs pose/unbaked.h.
    std::shared_ptr<const AngleCurves> angles;
};

/// A named moment, such as a footstep.
struct ClipEvent {
    std::string name;
    double time_seconds = 0;

    bool operator==(const ClipEvent&) const = default;
};

struct Clip {
    std::string name;
    double duration_seconds = 0;
    double frame_rate = 30;
    double first_frame = 0;        ///< the file's number for the frame at time 0
    std::vector<Track> tracks;     ///< sorted by the index of their bone or morph
    std::vector<ClipEvent> events; ///< in order of time

    double frame_at(double time_seconds) const { return first_frame + time_seconds * frame_rate; }
    double time_of(double frame) const { return (frame - first_frame) / frame_rate; }
    double last_frame() const { return frame_at(duration_seconds); }
};

inline glm::vec4 to_track_value(const glm::quat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

inline glm::quat to_rotation(const glm::vec4& value) {
    return {value.w, value.x, value.y, value.z};
}

/// For the channels that are members of a BoneTransform; the others read as zero and are not set.
glm::vec4 channel_value(const BoneTransform& transform, Channel channel);
void set_channel(BoneTransform& transform, Channel channel, const glm::vec4& value);

} // namespace rigscope
