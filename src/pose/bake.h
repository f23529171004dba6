#pragma once

#include "model/clip.h"
#include "model/curved_vector.h"

#include <functional>
#include <optional>

namespace rigscope {

/// How long before its time a jump begins and ends, since tracks are continuous. Ending early puts a key's time on
/// the right side of the jump even after rounding to a float.
inline constexpr double baked_jump_seconds = 1e-5;

/// The error allowed in one channel, as a share of the model's size (or in radians). The promise is 2e-4 for a whole
/// pose; the rest is room for errors to add up along a chain of bones.
inline constexpr float channel_tolerance = 2e-5F;

/// A channel as a function of a file's own time.
struct ChannelFunction {
    int bone_or_morph = 0;
    Channel channel = Channel::Translation;
    std::function<glm::vec4(double tick)> value_at;
    std::vector<double> key_ticks;    ///< where the function may bend or jump; any order
    std::vector<double> repeat_ticks; ///< further such places, where no key was set
    bool lists_all_breaks = true;     ///< false if there were too many to list
    bool linear = false;              ///< linear between those places, and continuous
    /// For Euler angles that are straight between the breaks: the fastest that each changes.
    std::optional<glm::dvec3> euler_radians_per_tick;
    std::shared_ptr<const AngleCurves> angles; ///< if the function is no more than these
};

/// Tells a function that depends on these curves where they may bend or jump within the range.
void list_breaks(const CurvedVector& curves, const TickRange& range, ChannelFunction& function);

struct BakedTrack {
    Track track;
    bool finite = true;   ///< false if the curve gave values that are not numbers; the track is then unusable
    bool accurate = true; ///< false if the curve needs more samples than a track may hold
};

/// Samples a channel over the range until linear interpolation is within `tolerance` of it:
/// radians for a rotation, otherwise the channel's own units.
BakedTrack bake_track(const ChannelFunction& source, const TickRange& range, float tolerance,
                      size_t most_samples = 1'000'000);

/// Those within the range, in seconds from its start.
std::vector<float> key_times_of(const ChannelFunction& source, const TickRange& range);

/// Whether Euler angles that are straight for so many ticks need no sample on the way.
bool turns_evenly(const ChannelFunction& source, double ticks, float tolerance);

} // namespace rigscope
