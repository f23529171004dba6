#include "base/text.h"
#include "import/xsi/fcurve.h"
#include "model/curved_vector.h"
#include <algorithm>

namespace rigscope::xsi {
namespace {

constexpr double default_frame_rate = 30;

/// Ticks are frames. The range is empty until it is set.
DraftClip empty_clip(const Conversion& conversion, std::string name) {
    const Block* const scene = conversion.file.find("SI_Scene");
    const double rate = scene != nullptr && scene->numbers.size() >= 3 && scene->numbers[2] > 0 ? scene->numbers[2]
                                                                                                : default_frame_rate;
    return {std::move(name), HUGE_VAL, -HUGE_VAL, rate, rate};
}

void add_clip(Conversion& conversion, DraftClip clip) {
    if (clip.last_tick < clip.first_tick) {
        for (const DraftTrack& track : clip.tracks) {
            for (const double tick : track.key_ticks) {
                clip.first_tick = std::min(clip.first_tick, tick);
                clip.last_tick = std::max(clip.last_tick, tick);
            }
        }
    }
    if (std::ranges::any_of(clip.tracks, [](const DraftTrack& track) { return !track.key_ticks.empty(); }))
        conversion.draft.clips.push_back(std::move(clip));
}

/// The curves of one clip, gathered into the vectors that they drive.
class CurveSet {
public:
    explicit CurveSet(const Conversion& conversion) : conversion_(conversion) {}

    /// Other parameters than those of the transform and the visibility are ignored.
    void set(int bone, const std::string& parameter, const std::shared_ptr<const Curve>& curve, double constant = 0) {
        constexpr std::array<std::pair<const char*, Channel>, 6> spellings{{{"translation-", Channel::Translation},
                                                                            {"rotation-", Channel::Rotation},
                                                                            {"scaling-", Channel::Scale},
                                                                            {"pos", Channel::Translation},
                                                                            {"rot", Channel::Rotation},
                                                                            {"scl", Channel::Scale}}};
        const std::string name = to_lower(parameter.substr(parameter.rfind('.') + 1));
        if (curve && (name == "visibility" || name == "nodevis" || name == "viewvis"))
            vectors_[{bone, Channel::Visibility}].curves[0] = curve;
        for (const auto& [stem, channel] : spellings) {
            const int axis = name.empty() ? none : name.back() - 'x';
            if (axis < 0 || axis > 2 || name.substr(0, name.size() - 1) != stem)
                continue;
            const Srt& srt = conversion_.nodes[bone].srt;
            const glm::dvec3 rest = channel == Channel::Scale      ? srt.scale
                                    : channel == Channel::Rotation ? srt.rotation
                                                                   : srt.translation;
            CurvedVector& vector = vectors_.try_emplace({bone, channel}, CurvedVector{rest}).first->second;
            vector.constant[axis] = constant;
            vector.curves.at(axis) = curve;
        }
    }

    void add_tracks(DraftClip& clip) const {
        for (const auto& [driven, vector] : vectors_) {
            DraftTrack track{driven.first, driven.second};
            list_breaks(vector, clip.range(), track);
            track.linear = track.channel != Channel::Rotation && vector.is_polyline();
            track.value_at = [values = vector, turns = track.channel == Channel::Rotation,
                              unit = conversion_.degrees_per_unit,
                              order = conversion_.nodes[track.bone_or_morph].srt.order](double tick) {
                return turns ? to_track_value(glm::quat(from_euler_degrees(values.at(tick) * unit, order)))
                             : glm::vec4(values.at(tick), 0);
            };
            clip.tracks.push_back(std::move(track));
        }
    }

private:
    const Conversion& conversion_;
    std::map<std::pair<int, Channel>, CurvedVector> vectors_;
};

/// The curve gives a shape's number, and between two numbers the shapes mix.
void add_shape_tracks(const Node& node, DraftClip& clip) {
    const std::shared_ptr<const Curve> curve = node.shape_curve != nullptr ? read_fcurve(*node.shape_curve) : nullptr;
    for (int shape = 0; curve && shape < std::ssize(node.morphs); ++shape) {
        DraftTrack track{node.morphs[shape], Channel::MorphWeight, [curve, shape](double tick) {
                             return glm::vec4(std::max(1 - std::abs(curve->value_at(tick) - shape), 0.0), 0, 0, 0);
                         }};
        list_breaks({.curves = {curve}}, clip.range(), track);
        // A shape that is only passed through between two keys must not slip between the samples.
        for (size_t i = 1; i < curve->keys.size(); ++i) {
            const CurveKey& from = curve->keys[i - 1];
            const double share = (shape - from.value) / (curve->keys[i].value - from.value);
            if (share > 0 && share < 1)
                track.repeat_ticks.push_back(std::lerp(from.tick, curve->keys[i].tick, share));
        }
        clip.tracks.push_back(std::move(track));
    }
}

void convert_scene_curves(Conversion& conversion) {
    DraftClip clip = empty_clip(conversion, "Scene");
    CurveSet curves(conversion);
    for (int bone = 0; bone < std::ssize(conversion.nodes); ++bone) {
        const Block& model = *conversion.nodes[bone].block;
        for (const Block* holder :
             {&model, model.find("XSI_Transform"), model.find("SI_Transform"), model.find("SI_Visibility")}) {
            for (const Block* block : holder != nullptr ? holder->all("SI_FCurve") : std::vector<const Block*>()) {
                if (std::shared_ptr<const Curve> curve = read_fcurve(*block))
                    curves.set(bone, block->text(1), curve);
            }
        }
        add_shape_tracks(conversion.nodes[bone], clip);
    }
    curves.add_tracks(clip);
    if (const Block* scene = conversion.file.find("SI_Scene"); scene != nullptr && scene->numbers.size() >= 2) {
        const double frames_per_unit = scene->text(0) == "SECONDS" ? clip.frame_rate : 1;
        clip.first_tick = scene->numbers[0] * frames_per_unit;
        clip.last_tick = scene->numbers[1] * frames_per_unit;
    }
    add_clip(conversion, std::move(clip));
}

void warn_of_lost_channels(Conversion& conversion, const std::string& clip, const std::vector<std::string>& lost) {
    if (!lost.empty())
        conversion.draft.warn("channel-without-bone",
                              std::format("clip '{}': dropped {} for bones that the file does not have, such as '{}'",
                                          clip, counted(lost.size(), "channel"), lost[0]),
                              lost.size());
}

void convert_action(Conversion& conversion, const Block& action) {
    CurveSet curves(conversion);
    std::vector<std::string> lost;
    for (const Block& block : action.children) {
        const bool moves = block.is("SI_FCurve");
        const std::string parameter = block.text(moves ? 1 : 0);
        const size_t name_end = std::min(parameter.find(".kine.local."), parameter.find(".visibility."));
        if (name_end == std::string::npos)
            continue;
        const int bone = conversion.find_bone(parameter.substr(0, name_end));
        if (bone == none)
            lost.push_back(parameter.substr(0, name_end));
        else if (std::shared_ptr<const Curve> curve = moves ? read_fcurve(block) : nullptr)
            curves.set(bone, parameter, curve);
        else if (block.is("XSI_StaticValues") && !block.numbers.empty())
            curves.set(bone, parameter, nullptr, block.numbers.back());
    }
    DraftClip clip = empty_clip(conversion, action.name);
    curves.add_tracks(clip);
    warn_of_lost_channels(conversion, clip.name, lost);
    add_clip(conversion, std::move(clip));
}

/// The keys of 0101: a kind, a count, then for each key its frame, its length and its values.
void add_key_track(const Conversion& conversion, const Block& block, int bone, DraftClip& clip) {
    constexpr uint32_t quaternions = 0;
    constexpr uint32_t euler_angles = 3;
    Values values(block);
    const uint32_t kind = values.index();
    const size_t width = kind == quaternions ? 4 : 3;
    std::vector<std::pair<double, glm::vec4>> keys(values.count(2 + width));
    std::array<Curve, 3> angles;
    for (auto& [frame, value] : keys) {
        frame = values.number();
        if (kind > euler_angles || values.index() != width)
            throw block.damaged("its keys are of an unknown kind");
        value = kind == quaternions ? values.vector<4>() : glm::vec4(values.vector<3>(), 0);
        if (kind == quaternions) // w first, and conjugated
            value = {-value[1], -value[2], -value[3], value[0]};
        for (int axis = 0; kind == euler_angles && axis < 3; ++axis)
            angles.at(axis).keys.push_back({frame, value[axis]});
    }
    if (kind != euler_angles && !keys.empty())
        clip.tracks.push_back(linear_track(
            bone, std::array{Channel::Rotation, Channel::Scale, Channel::Translation}.at(kind), std::move(keys)));

    CurveSet curves(conversion);
    for (int axis = 0; axis < 3; ++axis) {
        sort_keys(angles.at(axis).keys);
        if (!angles.at(axis).keys.empty())
            curves.set(bone, std::format("rot{:c}", 'x' + axis), std::make_shared<const Curve>(angles.at(axis)));
    }
    curves.add_tracks(clip);
}

void convert_animation_set(Conversion& conversion, const Block& set) {
    DraftClip clip = empty_clip(conversion, set.name.empty() ? "Scene" : set.name);
    std::vector<std::string> lost;
    for (const Block* animation : set.all("Animation")) {
        const Block* const reference = animation->find("");
        const int bone = reference != nullptr ? conversion.find_bone(reference->name) : none;
        for (const Block& keys : animation->children) {
            if (!keys.is("SI_AnimationKey") && !keys.is("AnimationKey"))
                continue;
            if (bone != none)
                add_key_track(conversion, keys, bone, clip);
            else if (reference != nullptr && reference->name != "SCENE")
                lost.push_back(reference->name);
        }
    }
    warn_of_lost_channels(conversion, clip.name, lost);
    add_clip(conversion, std::move(clip));
}

} // namespace

void convert_clips(Conversion& conversion) {
    convert_scene_curves(conversion);
    for (const Block* set : conversion.file.all("AnimationSet"))
        convert_animation_set(conversion, *set);

    std::vector<const Block*> mixers = conversion.file.all("XSI_Mixer");
    for (const Node& node : conversion.nodes)
        std::ranges::copy(node.block->all("XSI_Mixer"), std::back_inserter(mixers));
    std::ranges::sort(mixers, {}, &Block::line);
    for (const Block* mixer : mixers) {
        for (const Block* action : mixer->all("XSI_Action"))
            convert_action(conversion, *action);
    }
}

} // namespace rigscope::xsi
