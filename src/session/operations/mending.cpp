#include "base/text.h"
#include "revise/repairs.h"
#include "revise/revise.h"
#include "session/operations/revising.h"

#include <algorithm>

// Changes to the keyed clip as a whole, its repairs, and its events.
namespace rigscope::operations {
namespace {

/// The timeline's range and playhead spoke of the clip as it was.
Result<> change_retiming(Task& task, const std::function<Result<>(KeyedClip&, Retiming&)>& change) {
    task.view().play.range.reset();
    task.view().clock = {.playing = task.view().clock.playing};
    return revise_clip(task, [&](KeyedClip& keyed) { return change(keyed, keyed.revision.retiming); });
}

Result<> trim_clip(Task& task, double first, double last) {
    return change_retiming(task, [&](KeyedClip& keyed, Retiming& retiming) {
        return range_of_frames(first, last).transform([&](const FrameRange& frames) {
            retiming.trim = keyed.frames().source(frames);
            const Clip& source = source_of(keyed.listed);
            if (keyed.listed.origin != ClipOrigin::Made &&
                std::abs(retiming.trim->first - source.first_frame) < same_frame &&
                std::abs(retiming.trim->last - source.last_frame()) < same_frame)
                retiming.trim.reset();
        });
    });
}

Result<> retime_clip(Task& task, double frames) {
    return change_retiming(task, [&](KeyedClip& keyed, Retiming& retiming) -> Result<> {
        const auto [first, last] = keyed.frames().played();
        const double stretch = frames / (last - first);
        if (!(stretch >= 1e-3 && stretch <= 1e3))
            return fail("retime: '{}' has {:g} frames, and can be made a thousand times longer or shorter at most",
                        printable(keyed.clip().name), last - first);
        retiming.stretch = std::abs(stretch - 1) < 1e-9 ? 1 : stretch;
        return {};
    });
}

Result<> reverse_clip(Task& task, bool reversed) {
    return change_retiming(task, [&](KeyedClip& keyed, Retiming& retiming) -> Result<> {
        if (reversed && keyed.listed.origin == ClipOrigin::Made) // or a key at its far end would shift all the others
            retiming.trim = keyed.frames().played();
        retiming.reversed = reversed;
        return {};
    });
}

Result<> close_clips_loop(Task& task, double frames) {
    return revise_clip(task, [&](KeyedClip& keyed) -> Result<> {
        keyed.revision.retiming.loop_frames = frames;
        return {};
    });
}

Result<> add_repairs(Task& task, RepairKind kind, const FrameRange& frames, const std::vector<int>& bones) {
    return revise_clip(task, [&](KeyedClip& keyed) -> Result<> {
        const Clip& clip = keyed.clip();
        if (const Result<FrameRange> valid = range_of_frames(frames.first, frames.last); !valid)
            return fail(valid.error());
        if (keyed.listed.origin == ClipOrigin::Made)
            return fail("'{}' has no motion but its keys, and repairs go beneath keys; change those",
                        printable(clip.name));
        if (frames.last < clip.first_frame - same_frame || frames.first > clip.last_frame() + same_frame)
            return fail("frames {:g} to {:g} lie outside '{}', which runs from {:g} to {:g}", frames.first, frames.last,
                        printable(clip.name), clip.first_frame, clip.last_frame());
        const FrameRange source = keyed.frames().source(frames);
        if (kind == RepairKind::Smooth && source.first - 1 < source_of(keyed.listed).first_frame - same_frame &&
            source.last + 1 > source_of(keyed.listed).last_frame() + same_frame)
            return fail("smooth: it replaces the frames, so some of '{}' must be left to join", printable(clip.name));
        for (const int bone : bones)
            keyed.revision.repairs.push_back({kind, source, bone});
        task.outcome().status = std::format(
            "{} frames {:g} to {:g}", kind == RepairKind::Smooth ? "Smoothed" : "Pinned", frames.first, frames.last);
        return {};
    });
}

Result<> smooth_clip(Task& task, double first, double last, const std::vector<std::string>& names) {
    std::vector<int> bones;
    for (const std::string& name : names) {
        const Result<int> bone = task.bone(name);
        if (!bone)
            return fail(bone.error());
        bones.push_back(*bone);
    }
    return add_repairs(task, RepairKind::Smooth, {first, last}, names.empty() ? std::vector{none} : bones);
}

Result<> pin_a_foot(Task& task, double first, double last, const std::string& name) {
    return task.bone(name).and_then([&](int bone) -> Result<> {
        if (ankle_of(*task.instance().model, bone) == none)
            return fail(task.about_the_model({std::format("'{}' has no leg of two bones above it", printable(name))}));
        return add_repairs(task, RepairKind::PinFoot, {first, last}, {bone});
    });
}

Result<> remove_repair(Task& task, int place) {
    return revise_clip(task, [&](KeyedClip& keyed) -> Result<> {
        std::vector<Repair>& repairs = keyed.revision.repairs;
        if (place >= std::ssize(repairs))
            return fail("there is no repair {}: the clip has {}, and they count from 0", place, repairs.size());
        repairs.erase(repairs.begin() + place);
        return {};
    });
}

Result<> revert_clip(Task& task) {
    Result<> reverted = change_retiming(task, [](KeyedClip& keyed, Retiming&) -> Result<> {
        keyed.revision = {.clip = keyed.revision.clip};
        return {};
    });
    const int clip = task.instance().setup.program.clip;
    if (!reverted || task.instance().library->clips[clip].origin != ClipOrigin::Made)
        return reverted;
    const std::string name = task.names().clip(clip).text;
    if (std::ranges::count(task.entry().files.mirrored, name) > 0)
        drop_mirrored_clip(task, name);
    const auto plays_it = [&](const auto& item) { return task.names().find(item.clip) == clip; };
    change_clip_sharers(task, [&](InstanceEntry& entry) {
        std::erase(entry.files.made, name);
        std::erase_if(entry.sequence, plays_it);
        std::erase_if(entry.layers, plays_it);
        if (plays_it(entry))
            entry.clip = {};
    });
    return {};
}

using NamedMoment = AtFrame<std::string>;

Parameter<NamedMoment> named_moment() {
    constexpr const char* form = "FRAME:NAME";
    return parsed(form, [](std::string_view text) {
        return split_at_frame(text, form).transform([](const AtFrame<std::string_view>& split) {
            return NamedMoment{split.frame, std::string(split.what)};
        });
    });
}

auto is_the_event(const KeyedClip& keyed, const NamedMoment& moment) {
    return [frame = keyed.frames().source(moment.frame), &moment](const MarkedEvent& event) {
        return event.name == moment.what && std::abs(event.frame - frame) < 100 * same_frame; // as lists round it
    };
}

void put_event(Task& task, KeyedClip& keyed, const NamedMoment& moment) {
    std::vector<MarkedEvent>& events = keyed.revision.events;
    const MarkedEvent event{keyed.frames().source(moment.frame), moment.what};
    std::erase_if(events, is_the_event(keyed, moment));
    events.insert(std::ranges::upper_bound(events, event.frame, {}, &MarkedEvent::frame), event);
    warn_if_outside(task, keyed, moment.frame);
}

Result<> take_event(KeyedClip& keyed, const NamedMoment& moment) {
    Revision& revision = keyed.revision;
    const auto is_it = is_the_event(keyed, moment);
    const Clip& source = source_of(keyed.listed);
    if (!revision.replaces_events && std::ranges::any_of(events_of(source, {}), is_it)) {
        revision.events = events_of(source, revision);
        revision.replaces_events = true;
    }
    if (std::erase_if(revision.events, is_it) == 0)
        return fail("'{}' has no event '{}' at frame {:g}", printable(keyed.clip().name), printable(moment.what),
                    moment.frame);
    return {};
}

Result<> add_event(Task& task, const NamedMoment& moment) {
    return revise_clip(task, [&](KeyedClip& keyed) -> Result<> {
        put_event(task, keyed, moment);
        return {};
    });
}

Result<> change_event(Task& task, const NamedMoment& from, const NamedMoment& to) {
    return revise_clip(
        task, [&](KeyedClip& keyed) { return take_event(keyed, from).transform([&] { put_event(task, keyed, to); }); });
}

Result<> remove_event(Task& task, const NamedMoment& moment) {
    return revise_clip(task, [&](KeyedClip& keyed) { return take_event(keyed, moment); });
}

} // namespace

std::vector<Operation> mending_operations() {
    const Parameter<double> first = frame_parameter("FIRST");
    const Parameter<double> last = frame_parameter("LAST");
    return {
        operation("trim", "Keep these frames of the clip; beyond its ends, those are held", trim_clip, first, last),
        operation("retime", "Slow the clip down or speed it up, to last so many frames", retime_clip,
                  number("FRAMES", 1e-3, farthest_frame)),
        operation("reverse-clip", "Have the clip run backwards", reverse_clip, on_or_off()),
        operation("close-loop", "Bring the clip round to its first pose over its last frames; 0 undoes that",
                  close_clips_loop, number("FRAMES", 0, farthest_frame)),
        operation("smooth", "Replace these frames with a curve between their neighbours, for these bones or for all",
                  smooth_clip, first, last, any_number_of(word("BONE"))),
        operation("pin-foot", "Keep a foot from sliding through these frames", pin_a_foot, first, last, word("BONE")),
        operation("remove-repair", "Take back one smoothing or pinning, counted from 0", remove_repair,
                  whole_number("N", 0)),
        operation("revert-clip", "Take back all that was done to the clip; one that was made here goes", revert_clip),
        operation("event", "Name a moment of the clip, as in 12:footstep", add_event, named_moment()),
        operation("change-event", "Move or rename an event", change_event, named_moment(), named_moment()),
        operation("remove-event", "Remove an event", remove_event, named_moment()),
    };
}

} // namespace rigscope::operations
