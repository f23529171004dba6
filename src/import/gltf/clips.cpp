#include "base/text.h"
#include "import/gltf/accessor.h"
#include "import/gltf/conversion.h"
#include "import/limits.h"
#include "import/parsing.h"
#include "pose/sample.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace rigscope::gltf {
namespace {

enum class Interpolation : uint8_t { Step, Linear, Spline };

/// The keys of one bone or morph, in the specification's "Animation Sampler Interpolation Modes".
struct Sampler {
    Channel channel;
    Interpolation interpolation;
    std::shared_ptr<const std::vector<double>> times;
    std::vector<glm::vec4> values; ///< for a spline, each key's in-tangent, value and out-tangent

    /// Baked keys are evenly spaced, so their place can be guessed.
    size_t key_after(double time) const {
        const std::vector<double>& all = *times;
        const double place = (time - all.front()) / (all.back() - all.front()) * static_cast<double>(all.size() - 1);
        if (place > 0 && place < static_cast<double>(all.size()) - 2) {
            const auto guess = static_cast<size_t>(place + 0.1) + 1;
            if (all[guess - 1] <= time && time < all[guess])
                return guess;
        }
        return static_cast<size_t>(std::ranges::upper_bound(all, time) - all.begin());
    }

    glm::vec4 unnormalized_at(double time) const {
        const bool is_spline = interpolation == Interpolation::Spline;
        const size_t next = key_after(time);
        const size_t last = std::max<size_t>(next, 1) - 1;
        if (next == 0 || next == times->size() || interpolation == Interpolation::Step)
            return values[is_spline ? 3 * last + 1 : last];
        const double span = (*times)[next] - (*times)[last];
        const auto t = static_cast<float>((time - (*times)[last]) / span);
        if (!is_spline)
            return interpolate(channel, values[last], values[next], t);
        const float eased = t * t * (3 - 2 * t);
        return glm::mix(values[3 * last + 1], values[3 * next + 1], eased) +
               static_cast<float>(span) * t * (1 - t) * ((1 - t) * values[3 * last + 2] - t * values[3 * next]);
    }

    glm::vec4 operator()(double time) const {
        return channel == Channel::Rotation ? glm::normalize(unnormalized_at(time)) : unnormalized_at(time);
    }
};

/// What a channel drives: one bone, or morph channels. It drives nothing outside the scene.
struct Driven {
    Channel channel = Channel::Translation;
    std::vector<int> bone_or_morphs;
};

Interpolation interpolation_of(const Item& mode) {
    const std::string name = mode.text("LINEAR");
    if (name != "LINEAR" && name != "STEP" && name != "CUBICSPLINE")
        mode.refuse("it must be LINEAR, STEP or CUBICSPLINE");
    return name == "LINEAR" ? Interpolation::Linear : name == "STEP" ? Interpolation::Step : Interpolation::Spline;
}

std::vector<glm::vec4> key_values(const Accessor& output, Channel channel, Interpolation interpolation) {
    std::vector<glm::vec4> values;
    if (channel == Channel::Rotation) {
        values = output.read<glm::vec4>();
        if (interpolation != Interpolation::Spline) // rounded to bytes or shorts, they are not quite units
            std::ranges::transform(values, values.begin(), [](const glm::vec4& v) { return glm::normalize(v); });
    } else if (channel == Channel::Translation || channel == Channel::Scale) {
        for (const glm::vec3& value : output.read<glm::vec3>())
            values.emplace_back(value, 0);
    } else {
        for (const float value : output.read<float>())
            values.emplace_back(channel == Channel::Visibility && value != 0 ? 1 : value, 0, 0, 0);
    }
    return values;
}

size_t index_in_pointer(std::string_view word) {
    return to_index(parse_number(word).value_or(-1));
}

/// glTF counts in seconds from 0, so Rigscope's writer keeps the frames' rate and numbers in the extras. Those are free
/// for any program to use, and so whatever else they hold is no fault.
void take_frames(const Item& extras, DraftClip& clip) {
    const auto number = [&](const char* name) {
        return extras && extras.json().contains(name) && extras.json()[name].is_number()
                   ? extras.json()[name].get<double>()
                   : 0;
    };
    const double rate = number("frameRate");
    if (rate < 1e-3 || rate >= 1e5)
        return;
    clip.frame_rate = rate;
    if (const double start_seconds = number("firstFrame") / rate; std::abs(start_seconds) < 1e6)
        clip.first_tick = clip.last_tick = start_seconds;
}

/// Likewise for a list of events, each with a name and a time.
void take_events(const Item& extras, DraftClip& clip) {
    if (!extras || !extras.json().contains("events") || !extras.json()["events"].is_array())
        return;
    for (const auto& event : extras.json()["events"]) {
        if (event.contains("name") && event["name"].is_string() && event.contains("time") && event["time"].is_number())
            clip.events.push_back({event["name"].get<std::string>(), event["time"].get<double>()});
    }
}

class ClipConverter {
public:
    explicit ClipConverter(Conversion& conversion) : conversion_(conversion) {}

    DraftClip convert(const Item& animation) {
        DraftClip clip{animation["name"].text()};
        take_frames(animation["extras"], clip);
        take_events(animation["extras"], clip);
        const Item samplers = animation["samplers"];
        for (const Item& channel : animation["channels"].items()) {
            const Driven driven = driven_by(channel["target"]);
            if (!driven.bone_or_morphs.empty())
                add_tracks(samplers.at(channel["sampler"].index_in(samplers)), driven, clip);
        }
        return clip;
    }

private:
    Driven driven_by(const Item& target) {
        const std::string path = target["path"].text();
        const int bone = target["node"] ? conversion_.bone_at(target["node"]) : none;
        const std::optional<Driven> driven = path == "pointer"
                                                 ? pointed_at(target.extension("KHR_animation_pointer")["pointer"])
                                                 : property_of(bone, path);
        if (!driven)
            conversion_.leave_out("animation of anything but a node's transform, weights or visibility is not read");
        return driven.value_or(Driven{});
    }

    std::optional<Driven> pointed_at(const Item& pointer) const {
        const std::string text = pointer.text();
        const std::vector<std::string_view> parts = split(text, "/");
        if (parts.size() < 3 || parts[0] != "nodes")
            return std::nullopt;
        const size_t node = index_in_pointer(parts[1]);
        if (node >= conversion_.bone_of_node.size())
            pointer.refuse("there is no nodes[{}]", parts[1]);
        const int bone = conversion_.bone_of_node[node];
        if (parts.size() == 3)
            return property_of(bone, parts[2]);
        if (parts.size() == 5 && text.ends_with("/extensions/KHR_node_visibility/visible"))
            return Driven{Channel::Visibility, std::vector<int>(bone == none ? 0 : 1, bone)};
        if (parts.size() != 4 || parts[2] != "weights")
            return std::nullopt;
        const std::vector<int> morphs = morphs_of(bone);
        const size_t target = index_in_pointer(parts[3]);
        if (target >= morphs.size() && !morphs.empty())
            pointer.refuse("the node has no weight {}", parts[3]);
        return Driven{Channel::MorphWeight, morphs.empty() ? morphs : std::vector{morphs[target]}};
    }

    std::optional<Driven> property_of(int bone, std::string_view name) const {
        static const std::map<std::string_view, Channel> channels{
            {"translation", Channel::Translation}, {"rotation", Channel::Rotation}, {"scale", Channel::Scale}};
        if (name == "weights")
            return Driven{Channel::MorphWeight, morphs_of(bone)};
        if (!channels.contains(name))
            return std::nullopt;
        return Driven{channels.at(name), std::vector<int>(bone == none ? 0 : 1, bone)};
    }

    std::vector<int> morphs_of(int bone) const {
        const auto found = conversion_.morphs_of_bone.find(bone);
        return found == conversion_.morphs_of_bone.end() ? std::vector<int>() : found->second;
    }

    void add_tracks(const Item& source, const Driven& driven, DraftClip& clip) {
        const Accessor input(conversion_.file, source["input"]);
        const Accessor output(conversion_.file, source["output"]);
        const Interpolation interpolation = interpolation_of(source["interpolation"]);
        const size_t slots = driven.bone_or_morphs.size();
        const size_t values_in_slot = input.count() * (interpolation == Interpolation::Spline ? 3 : 1);
        const auto drop = [&](const char* code, const char* problem) {
            conversion_.warn_once(code, std::format("{} {}, and was dropped", source.place(), problem));
        };
        limits::check(limits::keys, key_count_ += input.count() * slots);
        if (input.count() == 0 || output.count() != values_in_slot * slots)
            return drop("bad-index", "has values that do not fit its times");
        const std::vector<float> seconds = input.read<float>();
        if (!std::ranges::all_of(seconds, [](float time) { return std::isfinite(time); }) ||
            !std::ranges::is_sorted(seconds))
            return drop("bad-range", "has times that do not rise");

        const auto times = std::make_shared<std::vector<double>>(seconds.size());
        std::ranges::transform(seconds, times->begin(), [&](float time) { return clip.first_tick + time; });
        const std::vector<glm::vec4> values = key_values(output, driven.channel, interpolation);
        const bool jumps = std::ranges::adjacent_find(seconds) != seconds.end();
        clip.last_tick = std::max(clip.last_tick, times->back());
        for (size_t slot = 0; slot < slots; ++slot) {
            Sampler sampler{driven.channel, interpolation, times, std::vector<glm::vec4>(values_in_slot)};
            for (size_t i = 0; i < values_in_slot; ++i)
                sampler.values[i] = values[i * slots + slot];
            clip.tracks.push_back({.bone_or_morph = driven.bone_or_morphs[slot],
                                   .channel = driven.channel,
                                   .value_at = std::move(sampler),
                                   .key_ticks = *times,
                                   .linear = interpolation == Interpolation::Linear && !jumps});
        }
    }

    Conversion& conversion_;
    uint64_t key_count_ = 0;
};

} // namespace

void convert_clips(Conversion& conversion) {
    ClipConverter converter(conversion);
    std::vector<DraftClip> clips;
    for (const Item& animation : conversion.file.root()["animations"].items())
        clips.push_back(converter.convert(animation));
    conversion.draft.clips = std::move(clips);
}

} // namespace rigscope::gltf
