#include "import/collada/channels.h"
#include "import/limits.h"

#include <algorithm>
#include <cmath>

namespace rigscope::collada {
namespace {

/// The channels that make one clip.
struct ChannelGroup {
    std::string name;
    std::vector<Element> channels;
};

void append_channels(const std::vector<Element>& more, std::vector<Element>& channels) {
    channels.insert(channels.end(), more.begin(), more.end());
}

std::vector<Element> channels_within(Element animation) {
    std::vector<Element> channels;
    animation.find_node([&](Element element) {
        if (is_a(element, "channel"))
            channels.push_back(element);
        return false;
    });
    return channels;
}

bool is_blank_animation(Element animation) {
    return animation.child("channel").empty() && animation.child("animation").empty();
}

std::string name_of_animation(Element animation) {
    return animation.attribute("name").as_string("animation");
}

bool have_distinct_targets(std::span<const Element> channels) {
    std::set<std::string_view> targets;
    return std::ranges::all_of(channels,
                               [&](Element channel) { return targets.insert(attribute(channel, "target")).second; });
}

class ClipReader {
public:
    explicit ClipReader(Conversion& conversion) : conversion_(conversion), channels_(conversion) {}

    /// Each <animation_clip> runs from its start to its end.
    void add_stated_clips(std::span<const Element> clips) {
        std::vector<Element> all;
        for (const Element library : conversion_.document.root().children("library_animations"))
            append_channels(channels_within(library), all);
        std::set<Element> used;
        for (size_t index = 0; index < clips.size(); ++index) {
            ChannelGroup group{first_attribute(clips[index], {"name", "id"})};
            if (group.name.empty())
                group.name = std::format("animation_{}", index);
            for (const Element instance : clips[index].children("instance_animation")) {
                const Element animation = conversion_.document.find(attribute(instance, "url"), "animation");
                if (animation.empty())
                    conversion_.drop("instances of animations that are not in this file", attribute(instance, "url"));
                append_channels(channels_within(animation), group.channels);
            }
            if (clips[index].child("instance_animation").empty()) // a bare range of the timeline
                group.channels = all;
            used.insert(group.channels.begin(), group.channels.end());
            const double start = number_attribute(clips[index], "start", 0);
            const double end = number_attribute(clips[index], "end", 0);
            add_clip(group, start, end > start || (end == start && end > 0) ? std::optional(end) : std::nullopt);
        }
        for (const Element channel : all) {
            if (!used.contains(channel))
                conversion_.drop("channels that are in no animation_clip", attribute(channel, "target"));
        }
    }

    /// Without stated clips the format has one timeline, but exporters also write an <animation> for each take.
    /// Scenes know the clips by the names and places that these rules give.
    void add_implied_clips() {
        const std::vector<Element> animations = conversion_.document.library("library_animations", "animation");
        ChannelGroup top;
        for (const Element animation : animations) {
            if (top.name.empty() && !is_blank_animation(animation))
                top.name = name_of_animation(animation);
        }
        gather(animations, top, 0);
        groups_.push_back(std::move(top));
        std::erase_if(groups_, [&](const ChannelGroup& group) { return motion_of(group).empty(); });
        join_groups_of_one_bone();

        ChannelGroup whole{"Scene"};
        for (const ChannelGroup& group : groups_) {
            add_clip(group, 0, std::nullopt);
            append_channels(group.channels, whole.channels);
        }
        if (groups_.size() > 1 && have_distinct_targets(whole.channels))
            add_clip(whole, 0, std::nullopt);
    }

private:
    Motion motion_of(const ChannelGroup& group) { return channels_.read(group.channels, 0, HUGE_VAL); }

    /// Animations of one channel each, with distinct targets, join their parent. Others are groups by themselves.
    void gather(std::span<const Element> animations, ChannelGroup& parent, int depth) {
        constexpr int deepest = 64;
        std::vector<std::pair<size_t, ChannelGroup>> children; // each with its place, after its descendants
        std::vector<Element> singles;
        for (const Element animation : animations) {
            if (depth == deepest)
                conversion_.document.refuse(animation, std::format("animations nest more than {} deep", deepest));
            if (is_blank_animation(animation))
                continue;
            ChannelGroup group{(parent.name.empty() ? "" : parent.name + '_') + name_of_animation(animation)};
            const auto own = animation.children("channel");
            const auto nested = animation.children("animation");
            group.channels.assign(own.begin(), own.end());
            gather(std::vector<Element>(nested.begin(), nested.end()), group, depth + 1);
            if (group.channels.size() == 1)
                singles.push_back(group.channels[0]);
            children.emplace_back(groups_.size(), std::move(group));
            groups_.emplace_back();
        }
        if (singles.size() == children.size() && have_distinct_targets(singles)) {
            append_channels(singles, parent.channels);
            return;
        }
        for (auto& [place, group] : children)
            groups_[place] = std::move(group);
    }

    /// Groups that last equally long, and each move another single bone, are one clip.
    void join_groups_of_one_bone() {
        using Peers = std::multiset<int>; // the bone of each
        std::map<float, Peers> by_length;
        std::vector<Peers*> peers_of;
        for (const ChannelGroup& group : groups_) {
            const Motion motion = motion_of(group);
            Peers* const peers =
                motion.bones.size() == 1 ? &by_length[static_cast<float>(motion.last_key_seconds)] : nullptr;
            if (peers != nullptr)
                peers->insert(motion.bones.begin()->first);
            peers_of.push_back(peers);
        }
        std::vector<ChannelGroup> joined;
        std::map<const Peers*, size_t> places;
        for (size_t index = 0; index < groups_.size(); ++index) {
            const Peers* const peers = peers_of[index];
            if (places.contains(peers)) {
                append_channels(groups_[index].channels, joined[places[peers]].channels);
                continue;
            }
            if (peers != nullptr && peers->size() > 1 && std::ranges::adjacent_find(*peers) == peers->end()) {
                places[peers] = joined.size();
                groups_[index].name = std::format("combinedAnim_{}", joined.size());
            }
            joined.push_back(std::move(groups_[index]));
        }
        groups_ = std::move(joined);
    }

    /// Without an end, it runs to its last key.
    void add_clip(const ChannelGroup& group, double start, std::optional<double> end) {
        Motion motion = channels_.read(group.channels, start, end.value_or(HUGE_VAL));
        DraftClip clip{.name = group.name,
                       .first_tick = start,
                       .last_tick = end.value_or(std::max(start, motion.last_key_seconds))};
        for (auto& [bone, steps] : motion.bones)
            add_bone_tracks(bone, std::move(steps), clip);
        for (const auto& [morph, curve] : motion.morphs)
            add_morph_track(morph, curve, clip);
        for (const DraftTrack& track : clip.tracks)
            limits::check(limits::keys, keys_ += track.key_ticks.size() + track.repeat_ticks.size());
        if (!clip.tracks.empty())
            conversion_.draft.clips.push_back(std::move(clip));
    }

    Conversion& conversion_;
    ChannelReader channels_;
    std::vector<ChannelGroup> groups_;
    uint64_t keys_ = 0;
};

} // namespace

void convert_clips(Conversion& conversion) {
    ClipReader reader(conversion);
    if (const std::vector<Element> clips = conversion.document.library("library_animation_clips", "animation_clip");
        !clips.empty())
        reader.add_stated_clips(clips);
    else
        reader.add_implied_clips();
}

} // namespace rigscope::collada
