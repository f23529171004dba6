#include "revise/revise.h"

#include "clips/cut.h"
#include "clips/mirror_image.h"
#include "clips/travel.h"
#include "revise/bake_keys.h"
#include "revise/frame_map.h"
#include "revise/keys.h"
#include "revise/repairs.h"

#include <algorithm>
#include <numeric>

namespace rigscope {
namespace {

/// Moves every time of a clip. `new_time` rises or falls throughout.
template <typename NewTime>
void move_times(Clip& clip, const NewTime& new_time) {
    for (Track& track : clip.tracks) {
        track = baked(std::move(track));
        std::map<double, glm::vec4> samples;
        for (size_t i = 0; i < track.values.size(); ++i)
            samples.emplace(new_time(track.times_seconds[i]), track.values[i]);
        track.times_seconds.clear();
        track.values.clear();
        for (const auto& [time, value] : samples) {
            track.times_seconds.push_back(time);
            track.values.push_back(value);
        }
        for (float& key : track.key_times_seconds)
            key = static_cast<float>(std::max(new_time(key), 0.0));
        std::ranges::sort(track.key_times_seconds);
    }
    for (ClipEvent& event : clip.events)
        event.time_seconds = new_time(event.time_seconds);
    std::ranges::stable_sort(clip.events, {}, &ClipEvent::time_seconds);
}

/// With its repairs, keys and events, in the frames of its source. Its tracks and events may run past its ends.
Clip mended_clip(const ListedClip& source, const Revision& revision, const Model& model, const LocalPose& start_pose) {
    WorkingClip working{model, start_pose, *source.clip};
    for (const Repair& repair : revision.repairs)
        (repair.kind == RepairKind::Smooth ? smooth_frames : pin_foot)(repair.frames, repair.bone, working);
    const FrameRange played = FrameMap(source, revision).played();
    bake_keys(revision,
              {std::min(played.first, source.clip->first_frame), std::max(played.last, source.clip->last_frame())},
              working);
    working.clip.events.clear();
    for (const MarkedEvent& event : events_of(*source.clip, revision))
        working.clip.events.push_back({event.name, working.clip.time_of(event.frame)});
    return std::move(working.clip);
}

Clip retimed_clip(const Clip& mended, const FrameMap& frames, const Retiming& retiming) {
    const bool is_whole = frames.played() == FrameRange{mended.first_frame, mended.last_frame()};
    Clip clip = cut_clip(mended, frames.played().first, frames.played().last, [&](const Track&) { return !is_whole; });
    if (is_whole) { // so that what no key touches stays the same to the last bit
        clip.tracks = mended.tracks;
        clip.duration_seconds = mended.duration_seconds;
    }
    if (const double length = clip.duration_seconds; retiming.stretch != 1 || retiming.reversed) {
        move_times(clip, [&](double time) { return retiming.stretch * (retiming.reversed ? length - time : time); });
        clip.duration_seconds *= retiming.stretch;
        clip.first_frame = frames.shown(frames.played()).first;
    }
    return clip;
}

/// Makes one library, from its source and from one that was made of that before.
class LibraryReviser {
public:
    LibraryReviser(const Model& model, const ClipLibrary& source, std::span<const Revision> revisions)
        : model_(model), revisions_(revisions), library_(source), unretimed_(source.clips) {}

    ClipLibrary run(const ClipLibrary* earlier, std::span<const Revision> earlier_revisions,
                    const std::function<retarget::Humanoid()>& find_humanoid) && {
        std::vector<int> order(library_.clips.size()); // a clip comes after the one that it was made from
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](int clip) { return library_.clips[clip].serial; });
        for (const int clip : order) {
            const Revision* const revision = revision_of(revisions_, clip);
            const Revision* const former = revision_of(earlier_revisions, clip);
            const bool follows = follow_origin(clip, find_humanoid);
            if (revision == nullptr)
                continue;
            if (!follows && former != nullptr && *former == *revision && !is_an_origin(clip) &&
                earlier->clips[clip].unrevised == library_.clips[clip].clip)
                library_.clips[clip] = earlier->clips[clip];
            else
                revise(clip, *revision);
            changed_.insert(clip);
        }
        return std::move(library_);
    }

private:
    bool is_an_origin(int clip) const {
        return std::ranges::count(library_.clips, library_.clips[clip].serial, &ListedClip::serial_of_origin) > 0;
    }

    void replace(ListedClip& listed, Clip clip) const {
        listed.clip = std::make_shared<const Clip>(std::move(clip));
        listed.packed = std::make_shared<const PackedClip>(listed.clip);
        listed.travel = measure_travel(*listed.clip, model_, rest_.world, false);
        listed.turning_travel = measure_travel(*listed.clip, model_, rest_.world, true);
    }

    /// Cuts or mirrors it anew, if what it was made from has changed.
    bool follow_origin(int clip, const std::function<retarget::Humanoid()>& find_humanoid) {
        ListedClip& listed = library_.clips[clip];
        const auto origin = static_cast<int>(
            std::ranges::find(library_.clips, listed.serial_of_origin, &ListedClip::serial) - library_.clips.begin());
        if (!changed_.contains(origin))
            return false;
        Clip anew;
        if (listed.origin == ClipOrigin::Mirrored) {
            MirrorImage image =
                mirror_image(library_.clips[origin], retarget::Mirror(model_, find_humanoid()), library_);
            anew = std::move(image.clip);
            listed.own_bones = std::move(image.own_bones);
        } else {
            anew = cut_clip(*unretimed_[origin].clip, listed.clip->first_frame, listed.clip->last_frame(),
                            [&](const Track& track) { return listed.own_bones[library_.bone_of(track)] != 0; });
        }
        anew.name = listed.clip->name;
        replace(listed, std::move(anew));
        unretimed_[clip] = listed;
        changed_.insert(clip);
        return true;
    }

    void revise(int clip, const Revision& revision) {
        ListedClip& listed = library_.clips[clip];
        const auto mended = std::make_shared<const Clip>(mended_clip(listed, revision, model_, library_.start_pose));
        unretimed_[clip].clip = mended;
        WorkingClip working{model_, library_.start_pose,
                            retimed_clip(*mended, FrameMap(listed, revision), revision.retiming)};
        close_loop(revision.retiming.loop_frames, working);
        for (const Track& track : working.clip.tracks)
            listed.own_bones[library_.bone_of(track)] = 1;
        listed.unrevised = listed.clip;
        replace(listed, std::move(working.clip));
    }

    const Model& model_;
    const Pose rest_ = rest_pose(model_);
    std::span<const Revision> revisions_;
    ClipLibrary library_;
    std::vector<ListedClip> unretimed_; ///< what cuts are made from, since a takes.def knows the source's frames
    std::set<int> changed_;
};

} // namespace

const Revision* revision_of(std::span<const Revision> revisions, int clip) {
    const auto found = std::ranges::find(revisions, clip, &Revision::clip);
    return found == revisions.end() ? nullptr : &*found;
}

std::vector<MarkedEvent> events_of(const Clip& source, const Revision& revision) {
    std::vector<MarkedEvent> events = revision.events;
    for (size_t i = 0; !revision.replaces_events && i < source.events.size(); ++i) {
        const MarkedEvent own{source.frame_at(source.events[i].time_seconds), source.events[i].name};
        const auto is_the_same = [&](const MarkedEvent& other) {
            return other.name == own.name && std::abs(other.frame - own.frame) < same_frame;
        };
        if (std::ranges::none_of(revision.events, is_the_same))
            events.push_back(own);
    }
    std::ranges::stable_sort(events, {}, &MarkedEvent::frame);
    return events;
}

SharedLibrary Reviser::revised(const Model& model, const SharedLibrary& library, const std::vector<Revision>& revisions,
                               const std::function<retarget::Humanoid()>& find_humanoid) {
    const Made* earlier = nullptr;
    for (const Made& made : made_) {
        if (made.source == library && made.revisions == revisions)
            return made.revised;
        earlier = made.source == library ? &made : earlier;
    }
    SharedLibrary result = library;
    if (!revisions.empty()) {
        const Made nothing;
        const Made& former = earlier != nullptr ? *earlier : nothing;
        result = std::make_shared<const ClipLibrary>(
            LibraryReviser(model, *library, revisions).run(former.revised.get(), former.revisions, find_humanoid));
    }
    std::erase_if(made_, [](const Made& made) { return made.revised.use_count() == 1; });
    if (!revisions.empty())
        made_.push_back({library, revisions, result});
    return result;
}

} // namespace rigscope
