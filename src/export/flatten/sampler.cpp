#include "export/flatten/sampler.h"

#include "export/flatten.h"
#include "pose/blend.h"
#include "pose/world.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace rigscope::flat {
namespace {

/// In one node: radians, or a share of the model's size. A twentieth of what a whole pose may be off by.
constexpr float node_tolerance = 5e-5F;
constexpr float least_shear = 5e-4F;
constexpr std::string_view shear_warning =
    "is sheared, which a plain node cannot be, so it and any like it will pose differently";

/// The frames and the breaks, from 0 to the end, and not many more than `most`.
std::vector<double> first_sample_times(double duration_seconds, double frame_rate, std::vector<double> breaks,
                                       size_t most) {
    const double frames = std::min(std::ceil(duration_seconds * frame_rate), static_cast<double>(most) / 2);
    for (int frame = 1; frame <= static_cast<int>(frames); ++frame)
        breaks.push_back(frames < duration_seconds * frame_rate ? duration_seconds * frame / frames
                                                                : frame / frame_rate);
    std::ranges::sort(breaks);
    constexpr double same_instant = 2e-6;
    std::vector<double> times{0};
    for (const double time : breaks) {
        if (time > times.back() + same_instant && time < duration_seconds - same_instant && times.size() < most)
            times.push_back(time);
    }
    if (duration_seconds > 0)
        times.push_back(duration_seconds);
    return times;
}

} // namespace

glm::mat4 socket_to_bone(const Pose& pose, int bone) {
    if (pose.local.bones[bone].origin == glm::vec3(0))
        return glm::mat4(1);
    return to_matrix(
        {.translation = transform_point(inverse_or_identity(pose.world.bone_to_world[bone]), pose.world.pivots[bone])});
}

std::vector<double> breaks_of(const Clip& clip) {
    std::set<double> times;
    // A key's time is a float, which late in a long clip would lie apart from its frame, and so be sampled twice.
    const auto on_its_frame = [&](double time) {
        const double frame_time = std::round(time * clip.frame_rate) / clip.frame_rate;
        return std::abs(frame_time - time) <= time * std::numeric_limits<float>::epsilon() ? frame_time : time;
    };
    std::span<const float> last_keys;
    for (const Track& track : clip.tracks) {
        if (!std::ranges::equal(std::exchange(last_keys, track.key_times_seconds), track.key_times_seconds))
            std::ranges::transform(track.key_times_seconds, std::inserter(times, times.end()), on_its_frame);
        for (size_t i = 1; i < track.times_seconds.size(); ++i) {
            if (track.times_seconds[i] - track.times_seconds[i - 1] < 3e-5)
                times.insert({track.times_seconds[i - 1], track.times_seconds[i]});
        }
    }
    return {times.begin(), times.end()};
}

BoneTransform Sampler::plain_node(const glm::mat4& matrix, const BoneTransform& local, const std::string& name) {
    BoneTransform node{.translation = matrix[3], .rotation = local.rotation, .scale = local.scale};
    if (to_matrix(node) != matrix) {
        // With the bone's own mirrors taken out first, the rotation does not flip from frame to frame.
        const glm::vec3 mirrors = glm::mix(glm::vec3(1), glm::vec3(-1), glm::lessThan(local.scale, glm::vec3(0)));
        node = decompose(frame_.keeps_shear ? matrix : matrix * to_matrix({.scale = mirrors}));
        node.scale *= frame_.keeps_shear ? glm::vec3(1) : mirrors;
    }
    if (!frame_.keeps_shear) {
        const auto is_of_shear = [](const std::string& warning) { return warning.ends_with(shear_warning); };
        if (glm::length(node.shear) > least_shear && std::ranges::none_of(warnings_, is_of_shear))
            warnings_.push_back(std::format("bone '{}' {}", name, shear_warning));
        node.shear = glm::vec3(0);
    }
    node.translation *= frame_.unit;
    node.rotation = glm::normalize(node.rotation);
    return node;
}

LocalPose Sampler::at(double time_seconds) {
    const Instance& instance = scene_.instances[index_];
    const Skeleton& bones = instance.model->bones;
    std::optional<glm::mat4> above = model_to_carrying_bone;
    if (const BoneRef& carrier = instance.setup.attachment; carrier.instance != none) {
        evaluator_.evaluate(scene_, carrier.instance, time_seconds, pose_);
        above = socket_to_bone(pose_, carrier.bone) * placement_matrix(instance);
    }
    evaluator_.evaluate(scene_, index_, time_seconds, pose_);

    LocalPose nodes{.visible = pose_.local.visible, .morph_weights = pose_.local.morph_weights};
    nodes.bones.reserve(bones.size() + riders.size());
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        glm::mat4 matrix = bone_to_parent(bones, pose_, instance.setup.edits, bone);
        if (bones[bone].parent == none)
            matrix = above ? *above * matrix : glm::mat4(frame_.turn) * pose_.world.bone_to_world[bone];
        nodes.bones.push_back(plain_node(matrix, pose_.local.bones[bone], bones[bone].name));
    }
    for (const Rider& rider : riders)
        nodes.bones.push_back(plain_node(socket_to_bone(pose_, rider.carrying_bone) * rider.root_to_socket,
                                         rider.root->rest, rider.root->name));
    return nodes;
}

void Sampler::measure_tolerances() {
    const Model& model = *scene_.instances[index_].model;
    const float size = transformed(model.rest_bounds, pose_.world.model_to_world).diagonal();
    const auto add_under = [&](int parent) {
        const float scale = parent == none ? 1 : glm::length(pose_.world.bone_to_world[parent][0]);
        length_tolerances_.push_back(node_tolerance * frame_.unit * size / (scale > 0 ? scale : 1));
    };
    length_tolerances_.clear();
    for (const Bone& bone : model.bones)
        add_under(bone.parent);
    for (const Rider& rider : riders)
        add_under(rider.carrying_bone);
}

bool Sampler::lies_between(const LocalPose& from, const LocalPose& to, const LocalPose& middle, float share) const {
    for (size_t i = 0; i < middle.bones.size(); ++i) {
        const BoneTransform& truth = middle.bones[i];
        if (truth == from.bones[i] && truth == to.bones[i])
            continue;
        const BoneTransform guess = mixed(from.bones[i], to.bones[i], share);
        if (glm::distance(guess.translation, truth.translation) >
                std::max(length_tolerances_[i], 1e-6F * glm::length(truth.translation)) ||
            radians_between(guess.rotation, truth.rotation) > 4 * node_tolerance ||
            glm::distance(guess.scale, truth.scale) > 4 * node_tolerance * glm::length(truth.scale))
            return false;
    }
    for (size_t i = 0; i < middle.morph_weights.size(); ++i) {
        if (std::abs(std::lerp(from.morph_weights[i], to.morph_weights[i], share) - middle.morph_weights[i]) >
            10 * node_tolerance)
            return false;
    }
    return from.visible == middle.visible && middle.visible == to.visible;
}

std::optional<LocalPose> Sampler::missing_middle(const Sample& from, const Sample& to) {
    constexpr double shortest_seconds = 1e-4;
    constexpr float off_centre = 0.21F; // an eased step passes through the middle too
    const double span = to.first - from.first;
    if (span < shortest_seconds)
        return std::nullopt;
    LocalPose middle = at(from.first + span / 2);
    if (lies_between(from.second, to.second, middle, 0.5F) &&
        lies_between(from.second, to.second, at(from.first + span * off_centre), off_centre))
        return std::nullopt;
    return middle;
}

void Sampler::record(double duration_seconds, double frame_rate, std::vector<double> breaks, TrackRecorder& recorder) {
    std::map<double, LocalPose> ahead{{0.0, at(0)}};
    measure_tolerances();
    const size_t most_samples = std::max<size_t>(8'000'000 / ahead[0].bones.size(), 100);
    const std::vector<double> times = first_sample_times(duration_seconds, frame_rate, std::move(breaks), most_samples);
    size_t sample_count = times.size();

    // Poses are made several at a time, since springs are slow to go back in time, but only a few are ever held.
    constexpr size_t poses_at_a_time = 16;
    for (size_t next = 1; next < times.size();) {
        for (; next < times.size() && ahead.size() <= poses_at_a_time; ++next)
            ahead.emplace(times[next], at(times[next]));
        while (ahead.size() > 1) {
            const Sample& from = *ahead.begin();
            const Sample& to = *std::next(ahead.begin());
            std::optional<LocalPose> middle = missing_middle(from, to);
            if (middle && sample_count < most_samples) {
                ahead.emplace(from.first + (to.first - from.first) / 2, std::move(*middle));
                ++sample_count;
                continue;
            }
            if (middle)
                warn_once(warnings_, "a clip is too long to follow exactly between its samples");
            recorder.add(from.first, from.second);
            ahead.erase(ahead.begin());
        }
    }
    recorder.add(ahead.begin()->first, ahead.begin()->second);
}

} // namespace rigscope::flat
