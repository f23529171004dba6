#include "base/text.h"
#include "import/fbx/conversion.h"
#include "import/fbx/layered_value.h"
#include "import/fbx/transform.h"
#include "model/angle_curves.h"

#include <algorithm>
#include <set>

#include <tbb/parallel_for.h>

namespace rigscope::fbx {
namespace {

std::shared_ptr<const AngleCurves> angles_of(const CurvedVector& degrees, const TransformChain& rest,
                                             const DraftClip& clip) {
    AngleCurves angles{.degrees = degrees, .order = rest.order, .range = clip.range()};
    if (rest.rotation_active) {
        angles.before = from_euler_degrees(rest[Term::Rpre]);
        angles.after = glm::conjugate(from_euler_degrees(rest[Term::Rpost]));
    }
    return std::make_shared<const AngleCurves>(std::move(angles));
}

void add_transform_track(const Take& take, const Object& node, const TransformChain& rest, DraftTrack track,
                         DraftClip& clip) {
    std::vector<std::pair<Term, LayeredValue>> moving;
    for (const Term term : terms_of(track.channel)) {
        LayeredValue value(take, {&node, term_properties.at(static_cast<size_t>(term))}, rest[term], rest.order);
        // A scale moves the origin only about a scaling pivot.
        const bool idle =
            track.channel == Channel::Origin && term == Term::S && moving.empty() && rest[Term::Sp] == glm::dvec3(0);
        if (value.is_set() && !idle)
            moving.emplace_back(term, std::move(value));
    }
    if (moving.empty())
        return;
    for (const auto& entry : moving)
        entry.second.list_breaks(clip, track);
    const bool straight = moving.size() == 1 && moving[0].second.is_polyline();
    track.linear = straight && track.channel != Channel::Rotation;
    if (straight && track.channel == Channel::Rotation)
        track.euler_radians_per_tick = glm::radians(moving[0].second.steepest_slopes());
    if (moving.size() == 1 && moving[0].first == Term::R && moving[0].second.only_curves() != nullptr)
        track.angles = angles_of(*moving[0].second.only_curves(), rest, clip);
    track.value_at = [rest, channel = track.channel, values = std::move(moving)](double tick) {
        TransformChain chain = rest;
        for (const auto& [term, value] : values)
            chain[term] = value.at(tick);
        return chain.value_of(channel);
    };
    // FBX 6 repeats every channel's value in each take, moving or not.
    const bool only_rest = track.key_ticks.empty() && track.value_at(clip.first_tick) == rest.value_of(track.channel);
    if (!only_rest)
        clip.tracks.push_back(std::move(track));
}

void add_number_track(LayeredValue value, DraftTrack track, DraftClip& clip) {
    value.list_breaks(clip, track);
    const bool is_morph = track.channel == Channel::MorphWeight;
    track.linear = is_morph && value.is_polyline();
    track.value_at = [is_morph, number = std::move(value)](double tick) {
        const double now = number.at(tick).x;
        return glm::vec4(is_morph ? now / 100 : now > 0 ? 1 : 0, 0, 0, 0);
    };
    clip.tracks.push_back(std::move(track));
}

DraftClip convert_take(const Conversion& conversion, const Take& take, std::span<const TransformChain> chains) {
    DraftClip clip{take.name, take.first_tick, take.last_tick, conversion.ticks_per_second, conversion.frame_rate};
    for (int bone = 0; bone < std::ssize(conversion.nodes); ++bone) {
        const Object& node = *conversion.nodes[bone];
        for (const Channel channel : {Channel::Translation, Channel::Rotation, Channel::Scale, Channel::Origin})
            add_transform_track(take, node, chains[bone], {bone, channel}, clip);
        if (LayeredValue visible(take, {&node, "Visibility"}, glm::dvec3(1));
            visible.has_curves() && !is_on_hidden_layer(node))
            add_number_track(std::move(visible), {bone, Channel::Visibility}, clip);
    }
    for (int morph = 0; morph < std::ssize(conversion.morph_sources); ++morph) {
        for (const PropertyRef& source : conversion.morph_sources[morph]) {
            if (LayeredValue percent(take, source, glm::dvec3(conversion.draft.morphs[morph].default_weight * 100));
                percent.is_set()) {
                add_number_track(std::move(percent), {morph, Channel::MorphWeight}, clip);
                break;
            }
        }
    }
    return clip;
}

bool changes(const CurvedVector& value) {
    return std::ranges::any_of(value.curves, [](const std::shared_ptr<const Curve>& curve) {
        return curve &&
               std::ranges::any_of(curve->keys, [&](const CurveKey& key) { return key.value != curve->keys[0].value; });
    });
}

/// What to call an animated property that no track follows; null if one does, or if it is nothing that is shown.
const char* unplayed_kind(const Conversion& conversion, const PropertyRef& property) {
    const auto& [object, name] = property;
    if (object->kind == "Material" || object->kind.ends_with("Texture"))
        return "material";
    const auto bone = conversion.bone_of.find(object);
    if (bone == conversion.bone_of.end() ||
        std::ranges::count(conversion.draft.bones[bone->second].properties, name, &UserProperty::name) == 0)
        return nullptr;
    const auto feeds_morph = [&](const auto& sources) { return std::ranges::count(sources, property) > 0; };
    return std::ranges::any_of(conversion.morph_sources, feeds_morph) ? nullptr : "user";
}

void warn_of_unplayed(Conversion& conversion, std::span<const Take> takes) {
    std::map<std::string, std::set<std::string>> unplayed;
    for (const Take& take : takes) {
        for (const Layer& layer : take.layers) {
            for (const auto& [property, value] : layer.values) {
                if (const char* kind = unplayed_kind(conversion, property); kind != nullptr && changes(value))
                    unplayed[kind].insert(std::format("{} of '{}'", property.second, property.first->name));
            }
        }
    }
    for (const auto& [kind, names] : unplayed)
        conversion.draft.warn("not-read",
                              std::format("not read: the animation of {}, such as {}",
                                          counted(names.size(), kind + " property", kind + " properties"),
                                          *names.begin()),
                              names.size());
}

} // namespace

void convert_clips(Conversion& conversion) {
    std::vector<TransformChain> chains;
    chains.reserve(conversion.nodes.size());
    for (const Object* node : conversion.nodes)
        chains.emplace_back(node->properties);
    const std::vector<Take> takes = read_takes(conversion);
    warn_of_unplayed(conversion, takes);
    std::vector<DraftClip> clips(takes.size());
    tbb::parallel_for(size_t{0}, takes.size(),
                      [&](size_t i) { clips[i] = convert_take(conversion, takes[i], chains); });
    for (DraftClip& clip : clips) {
        if (std::ranges::any_of(clip.tracks, [](const DraftTrack& track) { return !track.key_ticks.empty(); }))
            conversion.draft.clips.push_back(std::move(clip));
    }
}

} // namespace rigscope::fbx
