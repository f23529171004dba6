#include "session/operations/revising.h"

#include "base/text.h"

#include <algorithm>

namespace rigscope::operations {

Parameter<double> frame_parameter(std::string name) {
    return number(std::move(name), -farthest_frame, farthest_frame);
}

Result<AtFrame<std::string_view>> split_at_frame(std::string_view text, std::string_view form) {
    const size_t colon = text.find(':');
    if (colon == std::string_view::npos || colon + 1 == text.size())
        return fail("'{}': write {}", printable(text), form);
    const std::optional<double> frame = parse_number(trim(text.substr(0, colon)));
    if (!frame)
        return fail("the frame '{}' is not a number; write {}", printable(text.substr(0, colon)), form);
    if (std::abs(*frame) > farthest_frame)
        return fail("the frame '{}' must be from {} to {}", printable(text.substr(0, colon)),
                    format_number(-farthest_frame), format_number(farthest_frame));
    return AtFrame<std::string_view>{*frame, text.substr(colon + 1)};
}

Result<FrameRange> range_of_frames(double first, double last) {
    if (last < first)
        return fail("the frames {:g} to {:g} are backwards", first, last);
    return FrameRange{first, last};
}

void change_clip_sharers(Task& task, const std::function<void(InstanceEntry&)>& change) {
    for (const Instance& instance : task.scene().instances) {
        if (instance.library == task.instance().library && instance.setup.compared == task.instance().setup.compared)
            change(task.entry_of(instance.id));
    }
}

Result<> revise_clip(Task& task, const std::function<Result<>(KeyedClip&)>& change) {
    std::optional<KeyedClip> keyed = keyed_clip(task.scene());
    if (!keyed)
        return fail(task.about_the_model(keyed_frame(task.scene()).error()));
    if (Result<> changed = change(*keyed); !changed)
        return changed;

    const int clip = keyed->revision.clip;
    std::vector<RevisionEntry> revisions = task.entry().revisions;
    auto place =
        std::ranges::find(revisions, clip, [&](const RevisionEntry& old) { return task.names().find(old.clip); });
    if (place != revisions.end())
        place = revisions.erase(place);
    if (keyed->revision != Revision{.clip = clip})
        revisions.insert(place, stored_revision(keyed->revision, task.names()));
    change_clip_sharers(task, [&](InstanceEntry& entry) { entry.revisions = revisions; });
    return {};
}

void warn_if_outside(Task& task, const KeyedClip& keyed, double shown_frame) {
    const FrameRange shown = keyed.frames().shown(keyed.frames().played());
    if (shown_frame < shown.first - same_frame || shown_frame > std::round(shown.last) + 0.5)
        task.warn(task.instance().file.path,
                  std::format("frame {:g} lies outside '{}', which runs from {:g} to {:g}; `trim` can lengthen it",
                              shown_frame, printable(keyed.clip().name), shown.first, shown.last));
}

} // namespace rigscope::operations
