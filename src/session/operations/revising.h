#pragma once

#include "scene/keyed_clip.h"
#include "session/operations/groups.h"

// What the operations on a clip's keys, events and repairs have in common. Their frames are those that the clip shows.
namespace rigscope::operations {

Parameter<double> frame_parameter(std::string name);

/// "FRAME:" and then whatever `parse` takes.
template <typename T>
struct AtFrame {
    double frame = 0;
    T what;
};
Result<AtFrame<std::string_view>> split_at_frame(std::string_view text, std::string_view form);

/// Fails if it is backwards.
Result<FrameRange> range_of_frames(double first, double last);

/// Lets `change` alter the revision of the keyed clip, and stores that in the active instance and its copies.
Result<> revise_clip(Task& task, const std::function<Result<>(KeyedClip&)>& change);

/// Changes the active instance, and the copies that have the very same clips. One that it is compared with stays as it
/// is.
void change_clip_sharers(Task& task, const std::function<void(InstanceEntry&)>& change);

/// Unless the clip has this frame, or will grow to it.
void warn_if_outside(Task& task, const KeyedClip& keyed, double shown_frame);

} // namespace rigscope::operations
