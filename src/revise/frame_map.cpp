#include "revise/frame_map.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

/// A clip that was made here runs to its last key or event.
FrameRange untrimmed_range(const ListedClip& listed, const Revision& revision) {
    FrameRange range{source_of(listed).first_frame, source_of(listed).last_frame()};
    if (listed.origin != ClipOrigin::Made)
        return range;
    const auto reach_to = [&](const auto& marks) {
        for (const auto& mark : marks)
            range.last = std::max(range.last, mark.frame);
    };
    for (const auto& [bone, keys] : revision.bone_keys)
        reach_to(keys);
    for (const auto& [morph, keys] : revision.morph_keys)
        reach_to(keys);
    reach_to(revision.events);
    return range;
}

FrameRange range_between(double a, double b) {
    return {std::min(a, b), std::max(a, b)};
}

/// Keeps a frame that has been there and back again from reading 11.999999999.
double without_noise(double frame) {
    return std::round(frame * 1e9) / 1e9 + 0.0;
}

} // namespace

FrameMap::FrameMap(const ListedClip& listed, const Revision& revision)
    : played_(revision.retiming.trim.value_or(untrimmed_range(listed, revision))), first_shown_(played_.first),
      stretch_(revision.retiming.stretch), reversed_(revision.retiming.reversed) {
    if (stretch_ != 1 || reversed_)
        first_shown_ = std::round(first_shown_);
}

double FrameMap::shown(double source_frame) const {
    return without_noise(first_shown_ +
                         stretch_ * (reversed_ ? played_.last - source_frame : source_frame - played_.first));
}

double FrameMap::source(double shown_frame) const {
    const double passed = (shown_frame - first_shown_) / stretch_;
    return without_noise(reversed_ ? played_.last - passed : played_.first + passed);
}

FrameRange FrameMap::shown(const FrameRange& source_frames) const {
    return range_between(shown(source_frames.first), shown(source_frames.last));
}

FrameRange FrameMap::source(const FrameRange& shown_frames) const {
    return range_between(source(shown_frames.first), source(shown_frames.last));
}

const Clip& source_of(const ListedClip& listed) {
    return listed.unrevised ? *listed.unrevised : *listed.clip;
}

} // namespace rigscope
