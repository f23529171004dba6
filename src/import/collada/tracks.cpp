#include "import/collada/tracks.h"

#include "pose/sample.h"

#include <algorithm>
#include <cmath>

namespace rigscope::collada {
namespace {

using Steps = std::vector<MovingStep>;
constexpr std::array transform_channels{Channel::Translation, Channel::Rotation, Channel::Scale, Channel::Shear};

void note_breaks(const Curve& curve, const DraftClip& clip, DraftTrack& track) {
    for (const CurveKey& key : curve.keys)
        track.key_ticks.push_back(key.tick);
    track.lists_all_breaks &= curve.list_repeated_keys(clip.first_tick, clip.last_tick, track.repeat_ticks);
    track.linear &= curve.is_polyline();
}

/// A track that has its breaks but no values yet. It is `linear` if all of the curves are.
DraftTrack track_over(int bone, const Steps& steps, const DraftClip& clip) {
    DraftTrack track{.bone_or_morph = bone, .linear = true};
    for (const MovingStep& moving : steps) {
        for (const std::shared_ptr<const Curve>& curve : moving.curves) {
            if (curve != nullptr)
                note_breaks(*curve, clip, track);
        }
    }
    std::ranges::sort(track.key_ticks);
    track.key_ticks.erase(std::unique(track.key_ticks.begin(), track.key_ticks.end()), track.key_ticks.end());
    return track;
}

Step::Values values_at(const MovingStep& moving, double tick) {
    Step::Values values = moving.step.values;
    for (size_t i = 0, count = value_count(moving.step.kind); i < count; ++i) {
        if (const Curve* const curve = moving.curves.at(i).get(); curve != nullptr)
            values.at(i) = curve->value_at(tick);
    }
    return values;
}

BoneTransform parts_at(const MovingStep& matrix, double tick) {
    return decompose(glm::mat4(matrix_of(Step::Kind::Matrix, values_at(matrix, tick))));
}

/// Matrices that are baked at keys turn from one to the next. Blending their numbers would shrink the bone.
glm::dmat4 matrix_at(const MovingStep& moving, double tick) {
    if (moving.step.kind == Step::Kind::Matrix && moving.is_keyed_whole) {
        const std::vector<CurveKey>& keys = moving.curves[0]->keys;
        const auto next = std::ranges::upper_bound(keys, tick, {}, &CurveKey::tick);
        if (next != keys.begin() && next != keys.end() && next[-1].interpolation == Interpolation::Linear) {
            const auto fraction = static_cast<float>((tick - next[-1].tick) / (next->tick - next[-1].tick));
            BoneTransform parts = parts_at(moving, next[-1].tick);
            const BoneTransform to = parts_at(moving, std::nextafter(next->tick, next[-1].tick));
            for (const Channel channel : transform_channels)
                set_channel(parts, channel,
                            interpolate(channel, channel_value(parts, channel), channel_value(to, channel), fraction));
            return glm::dmat4(to_matrix(parts));
        }
    }
    return matrix_of(moving.step.kind, values_at(moving, tick));
}

/// Translations, then rotations, then scales without a mirror: each kind makes one channel by itself.
bool is_separable(const Steps& steps) {
    const auto kind = [](const MovingStep& moving) { return moving.step.kind; };
    return std::ranges::is_sorted(steps, {}, kind) && std::ranges::all_of(steps, [](const MovingStep& moving) {
               const Step::Values& values = moving.step.values;
               return moving.step.kind < Step::Kind::Scale ||
                      (moving.step.kind == Step::Kind::Scale && std::min({values[0], values[1], values[2]}) >= 0);
           });
}

glm::vec4 separate_value(Channel channel, const Steps& steps, double tick) {
    glm::dquat turn(1, 0, 0, 0);
    glm::dvec3 vector(channel == Channel::Scale ? 1 : 0);
    for (const MovingStep& moving : steps) {
        const Step::Values values = values_at(moving, tick);
        const glm::dvec3 own(values[0], values[1], values[2]);
        if (channel == Channel::Rotation)
            turn *= turn_of(values);
        else
            vector = channel == Channel::Scale ? vector * own : vector + own;
    }
    return channel == Channel::Rotation ? to_track_value(glm::quat(turn)) : glm::vec4(glm::vec3(vector), 0);
}

void add_separate_tracks(int bone, const Steps& steps, DraftClip& clip) {
    for (const auto& [kind, channel] :
         {std::pair(Step::Kind::Translate, Channel::Translation), std::pair(Step::Kind::Rotate, Channel::Rotation),
          std::pair(Step::Kind::Scale, Channel::Scale)}) {
        Steps own;
        for (const MovingStep& moving : steps) {
            if (moving.step.kind == kind)
                own.push_back(moving);
        }
        DraftTrack track = track_over(bone, own, clip);
        track.channel = channel;
        track.linear &= channel == Channel::Translation || (channel == Channel::Scale && own.size() < 2);
        track.value_at = [fed = channel, parts = std::move(own)](double tick) {
            return separate_value(fed, parts, tick);
        };
        clip.tracks.push_back(std::move(track));
    }
}

/// The usual skeleton: one matrix, baked at keys.
void add_baked_tracks(const DraftTrack& breaks, const MovingStep& matrix, DraftClip& clip) {
    std::vector<BoneTransform> parts;
    parts.reserve(breaks.key_ticks.size());
    for (const double tick : breaks.key_ticks)
        parts.push_back(parts_at(matrix, tick));
    const auto has_shear = [](const BoneTransform& transform) { return transform.shear != glm::vec3(0); };
    const bool shears =
        std::ranges::any_of(parts, has_shear) || has_shear(decompose(glm::mat4(product_of({&matrix.step, 1}))));
    for (const Channel channel : std::span(transform_channels).first(shears ? 4 : 3)) {
        std::vector<std::pair<double, glm::vec4>> keys;
        keys.reserve(parts.size());
        for (size_t key = 0; key < parts.size(); ++key)
            keys.emplace_back(breaks.key_ticks[key], channel_value(parts[key], channel));
        clip.tracks.push_back(linear_track(breaks.bone_or_morph, channel, std::move(keys)));
    }
}

/// Whether the transform has shear at rest, at a key, or half way between two.
bool ever_shears(const Steps& steps, const std::vector<double>& ticks,
                 const std::function<BoneTransform(double)>& transform_at) {
    std::vector<Step> at_rest;
    for (const MovingStep& moving : steps)
        at_rest.push_back(moving.step);
    bool shears = decompose(glm::mat4(product_of(at_rest))).shear != glm::vec3(0);
    for (size_t i = 0; i < 2 * ticks.size() - 1 && !shears; ++i)
        shears = transform_at((ticks[i / 2] + ticks[(i + 1) / 2]) / 2).shear != glm::vec3(0);
    return shears;
}

} // namespace

void add_bone_tracks(int bone, std::vector<MovingStep> steps, DraftClip& clip) {
    if (is_separable(steps)) {
        add_separate_tracks(bone, steps, clip);
        return;
    }
    DraftTrack track = track_over(bone, steps, clip);
    if (steps.size() == 1 && steps[0].step.kind == Step::Kind::Matrix && track.linear) {
        add_baked_tracks(track, steps[0], clip);
        return;
    }
    const auto shared = std::make_shared<const Steps>(std::move(steps));
    const auto transform_at = [shared](double tick) {
        glm::dmat4 product(1);
        for (const MovingStep& moving : *shared)
            product *= matrix_at(moving, tick);
        return decompose(glm::mat4(product));
    };
    track.linear = false;
    for (const Channel channel :
         std::span(transform_channels).first(ever_shears(*shared, track.key_ticks, transform_at) ? 4 : 3)) {
        track.channel = channel;
        track.value_at = [transform_at, channel](double tick) { return channel_value(transform_at(tick), channel); };
        clip.tracks.push_back(track);
    }
}

void add_morph_track(int morph, const std::shared_ptr<const Curve>& curve, DraftClip& clip) {
    DraftTrack track{.bone_or_morph = morph, .channel = Channel::MorphWeight, .linear = true};
    note_breaks(*curve, clip, track);
    track.value_at = [curve](double tick) { return glm::vec4(curve->value_at(tick), 0, 0, 0); };
    clip.tracks.push_back(std::move(track));
}

} // namespace rigscope::collada
