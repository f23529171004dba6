#include "export/fbx/file.h"
#include "export/fbx/keys.h"
#include "export/name_pool.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace rigscope::fbx_output {
namespace {

/// How a channel is spelled: its curve node, and the property that this drives.
struct Driven {
    std::string_view node_name;
    std::string_view property;
    int components = 3;
};

std::optional<Driven> driven_by(Channel channel) {
    switch (channel) {
    case Channel::Translation: return Driven{"T", "Lcl Translation"};
    case Channel::Rotation: return Driven{"R", "Lcl Rotation"};
    case Channel::Scale: return Driven{"S", "Lcl Scaling"};
    case Channel::Visibility: return Driven{"Visibility", "Visibility", 1};
    case Channel::MorphWeight: return Driven{"DeformPercent", "DeformPercent", 1};
    case Channel::Origin:
    case Channel::Shear: break; // a flat model has neither
    }
    return std::nullopt;
}

std::vector<Key> keys_of(const Model& model, const Track& track) {
    if (track.channel == Channel::Rotation)
        return euler_keys(track, to_euler_degrees(glm::dquat(model.bones[track.target].rest.rotation)));
    const double factor = track.channel == Channel::MorphWeight ? 100 : 1;
    std::vector<Key> keys;
    keys.reserve(track.values.size());
    for (size_t i = 0; i < track.values.size(); ++i)
        keys.push_back({track.times_seconds[i], glm::dvec3(track.values[i]) * factor});
    return keys;
}

/// Meshes on child nodes are shown and hidden with their bone, since few readers pass visibility down.
std::vector<ObjectId> owners_of(const File& file, const Track& track) {
    if (track.channel == Channel::MorphWeight)
        return file.morph_channels[track.target];
    std::vector<ObjectId> owners{file.bone_nodes[track.target]};
    for (size_t i = 0; track.channel == Channel::Visibility && i < file.placement_nodes.size(); ++i) {
        if (file.model.placements[i].bone == track.target && file.placement_nodes[i] != owners[0])
            owners.push_back(file.placement_nodes[i]);
    }
    return owners;
}

ObjectId add_curve(File& file, const std::vector<int64_t>& ticks, const std::vector<float>& values, bool steps) {
    constexpr int32_t constant = 0x2;
    constexpr int32_t linear = 0x104;
    constexpr auto default_weights = std::bit_cast<float>(0x0D05'0D05U); // a third each, as two 16-bit numbers
    const Object curve = file.add_object("AnimationCurve", "", "AnimCurve", "");
    curve.record.add("Default", {static_cast<double>(values[0])});
    curve.record.add("KeyVer", {4008});
    curve.record.add("KeyTime", {ticks});
    curve.record.add("KeyValueFloat", {values});
    curve.record.add("KeyAttrFlags", {std::vector<int32_t>{steps ? constant : linear}});
    curve.record.add("KeyAttrDataFloat", {std::vector<float>{0, 0, default_weights, 0}});
    curve.record.add("KeyAttrRefCount", {std::vector<int32_t>{static_cast<int32_t>(ticks.size())}});
    return curve.id;
}

void add_track(File& file, const Track& track, ObjectId layer, int64_t start) {
    constexpr std::array<std::string_view, 3> axes{"X", "Y", "Z"};
    const std::optional<Driven> driven = driven_by(track.channel);
    if (!driven)
        return;
    const std::vector<Key> keys = keys_of(file.model, track);
    std::vector<int64_t> ticks;
    ticks.reserve(keys.size());
    for (const Key& key : keys)
        ticks.push_back(std::max(start + to_ticks(key.time_seconds), ticks.empty() ? INT64_MIN : ticks.back() + 1));

    const bool steps = track.channel == Channel::Visibility;
    for (const ObjectId owner : owners_of(file, track)) {
        const Object node = file.add_object("AnimationCurveNode", driven->node_name, "AnimCurveNode", "");
        file.connect(node.id, layer);
        file.connect(node.id, owner, driven->property);
        Record& properties = node.record.add("Properties70");
        for (int component = 0; component < driven->components; ++component) {
            const std::string name =
                std::format("d|{}", driven->components == 1 ? driven->property : axes.at(component));
            std::vector<float> values(keys.size());
            std::ranges::transform(keys, values.begin(),
                                   [&](const Key& key) { return static_cast<float>(key.value[component]); });
            properties.add_animatable(name, steps ? "Visibility" : "Number", values[0]);
            file.connect(add_curve(file, ticks, values, steps), node.id, name);
        }
    }
}

void add_take(File& file, const Clip& clip, const std::string& name) {
    const int64_t start = to_ticks(clip.first_frame / frame_rate_of(file.model));
    const int64_t stop = start + to_ticks(clip.duration_seconds);
    const Object stack = file.add_object("AnimationStack", name, "AnimStack", "");
    Record& properties = stack.record.add("Properties70");
    properties.add_time("LocalStart", start);
    properties.add_time("LocalStop", stop);
    properties.add_time("ReferenceStart", start);
    properties.add_time("ReferenceStop", stop);
    const ObjectId layer = file.add_object("AnimationLayer", "BaseLayer", "AnimLayer", "").id;
    file.connect(layer, stack.id);
    for (const Track& track : clip.tracks)
        add_track(file, track, layer, start);
    if (clip.tracks.empty()) { // readers drop a take without keys
        const glm::vec4 at_rest(file.model.bones[0].rest.translation, 0);
        add_track(file, {0, Channel::Translation, {0, clip.duration_seconds}, {at_rest, at_rest}}, layer, start);
    }

    Record& take = file.takes.add("Take", {name});
    take.add("FileName", {name + ".tak"});
    take.add("LocalTime", {start, stop});
    take.add("ReferenceTime", {start, stop});
}

} // namespace

void add_takes(File& file) {
    const std::vector<Clip>& clips = file.model.clips;
    file.takes.add("Current", {clips.empty() ? "" : clips[0].name});
    NamePool names;
    for (const Clip& clip : clips) {
        const std::string name = names.take(clip.name);
        if (name != clip.name)
            file.warnings.push_back(std::format("a second clip '{}' became '{}'", clip.name, name));
        if (std::abs(clip.frame_rate - frame_rate_of(file.model)) > 1e-6)
            file.warnings.push_back(
                std::format("clip '{}' keeps its speed, but counts {:g} frames a second and not {:g}: an FBX file has "
                            "one frame rate",
                            name, frame_rate_of(file.model), clip.frame_rate));
        add_take(file, clip, name);
    }
}

} // namespace rigscope::fbx_output
