// Samples a clip and computes world matrices, our way and with a plain loop. Prints microseconds a pose, as JSON.

#include "pose/packed_clip.h"
#include "pose/world.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <chrono>
#include <print>
#include <random>

namespace rigscope {
namespace {

constexpr int bone_count = 128;
constexpr int key_count = 301;
constexpr double clip_seconds = 10;

/// Limbs of eight bones on one root, with every channel wandering. As in Maya, each bone may have a pivot apart from
/// its origin, which then moves with its scale, and leave out its parent's scale.
Model make_rig(std::mt19937& random, bool as_in_maya) {
    std::uniform_real_distribution<float> step(-0.05F, 0.05F);
    Model model{.clips = {{"wander", clip_seconds}}};
    for (int bone = 0; bone < bone_count; ++bone) {
        model.bones.push_back({.parent = bone % 8 == 1 ? 0 : bone - 1,
                               .inheritance = as_in_maya ? ScaleInheritance::SkipParent : ScaleInheritance::Product});
        for (const Channel channel : {Channel::Translation, Channel::Rotation, Channel::Scale}) {
            Track& track = model.clips[0].tracks.emplace_back(Track{bone, channel});
            glm::vec4 value = channel_value({}, channel);
            for (int key = 0; key < key_count; ++key) {
                value +=
                    glm::vec4(step(random), step(random), step(random), 0) * (channel == Channel::Scale ? 0.1F : 1);
                value = channel == Channel::Rotation ? glm::normalize(value) : value;
                track.times_seconds.push_back(key * clip_seconds / (key_count - 1));
                track.values.push_back(value);
            }
        }
        if (as_in_maya) {
            Track origin = model.clips[0].tracks.back();
            origin.channel = Channel::Origin;
            for (glm::vec4& value : origin.values)
                value *= glm::vec4(-0.1F, 0.05F, 0.02F, 0);
            model.clips[0].tracks.push_back(std::move(origin));
        }
    }
    return model;
}

template <typename Mix>
auto sample_plainly(const Track& track, double time, const Mix& mix) {
    const std::vector<double>& times = track.times_seconds;
    const auto next = std::upper_bound(times.begin() + 1, times.end() - 1, time) - times.begin();
    return mix(track.values[next - 1], track.values[next],
               static_cast<float>((time - times[next - 1]) / (times[next] - times[next - 1])));
}

glm::vec3 vector_at(const Track& track, double time) {
    return sample_plainly(track, time,
                          [](const auto& a, const auto& b, float t) { return glm::vec3(glm::mix(a, b, t)); });
}

glm::mat4 turn_at(const Track& track, double time) {
    return glm::mat4_cast(sample_plainly(track, time, [](const auto& a, const auto& b, float t) {
        return glm::slerp(to_rotation(a), to_rotation(b), t);
    }));
}

void pose_plainly(const Model& model, double time, std::vector<glm::mat4>& world) {
    for (size_t bone = 0; bone < model.bones.size(); ++bone) {
        const Track* const tracks = &model.clips[0].tracks[3 * bone];
        glm::mat4 local = glm::scale(turn_at(tracks[1], time), vector_at(tracks[2], time));
        local[3] = glm::vec4(vector_at(tracks[0], time), 1);
        world[bone] = model.bones[bone].parent == none ? local : world[model.bones[bone].parent] * local;
    }
}

void pose_plainly_as_in_maya(const Model& model, double time, std::vector<glm::mat4>& world) {
    std::array<glm::mat3, bone_count> unscaled{};
    for (size_t bone = 0; bone < model.bones.size(); ++bone) {
        const Track* const tracks = &model.clips[0].tracks[4 * bone];
        const int parent = model.bones[bone].parent;
        const glm::mat3 turn(turn_at(tracks[1], time));
        const glm::vec4 place(vector_at(tracks[0], time) + turn * vector_at(tracks[3], time), 1);
        unscaled[bone] = parent == none ? turn : unscaled[parent] * turn;
        world[bone] = glm::scale(glm::mat4(unscaled[bone]), vector_at(tracks[2], time));
        world[bone][3] = parent == none ? place : world[parent] * place;
    }
}

template <typename PoseAt>
double microseconds_each(const std::vector<double>& times, const PoseAt& pose_at) {
    const auto start = std::chrono::steady_clock::now();
    for (const double time : times)
        pose_at(time);
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() /
           static_cast<double>(times.size());
}

int run(bool as_in_maya) {
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): every run measures the same clip
    const Model model = make_rig(random, as_in_maya);
    const auto pose_the_plain_way = as_in_maya ? pose_plainly_as_in_maya : pose_plainly;
    const PackedClip packed(std::make_shared<const Clip>(model.clips[0]));
    Pose pose = rest_pose(model);
    std::vector<glm::mat4> plain(bone_count);
    const BoneEdits no_edits;
    const auto pose_our_way = [&](double time) {
        packed.sample(time, pose.local);
        compute_world(model.bones, pose.local.bones, no_edits, pose.world);
    };

    std::vector<double> times(600);
    for (size_t frame = 0; frame < times.size(); ++frame)
        times[frame] = (static_cast<double>(frame) + 0.3) / 60;
    for (const char* order : {"playing", "random"}) {
        std::array<double, 2> best{HUGE_VAL, HUGE_VAL};
        for (int round = 0; round < 100; ++round) {
            if (order == std::string_view("random"))
                std::ranges::shuffle(times, random);
            best[0] = std::min(best[0], microseconds_each(times, pose_our_way));
            best[1] = std::min(best[1],
                               microseconds_each(times, [&](double time) { pose_the_plain_way(model, time, plain); }));
        }
        if (glm::distance(plain.back()[3], pose.world.bone_to_world.back()[3]) > 1e-4F)
            return 1;
        std::println(R"({{"maya": {}, "order": "{}", "ours": {}, "plain": {}}})", as_in_maya, order, best[0], best[1]);
    }
    return 0;
}

} // namespace
} // namespace rigscope

int main() { // NOLINT(bugprone-exception-escape): a benchmark may end on one
    return rigscope::run(false) != 0 ? 1 : rigscope::run(true);
}
