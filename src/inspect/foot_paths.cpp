#include "inspect/foot_paths.h"

#include "inspect/clip_poses.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

/// One bone's place at each sample.
using BonePath = std::vector<glm::vec3>;

/// Not the very lowest: a capture is noisy, and may begin with one frame of its rest pose.
float floor_under(const BonePath& path, const glm::vec3& up) {
    std::vector<float> heights;
    for (const glm::vec3& place : path)
        heights.push_back(glm::dot(place, up));
    const auto low = heights.begin() + std::ssize(heights) / 20;
    std::ranges::nth_element(heights, low);
    return *low;
}

FootStep step_of_foot(std::span<const BonePath> parts, std::span<const float> floors, size_t step, const glm::vec3& up,
                      float step_seconds) {
    const auto clearance_of = [&](size_t part) {
        return std::max(glm::dot(parts[part][step], up), glm::dot(parts[part][step + 1], up)) - floors[part];
    };
    FootStep foot{.clearance = clearance_of(0), .height = glm::dot(parts[0][step], up)};
    for (size_t part = 1; part < parts.size(); ++part)
        foot.clearance = std::min(foot.clearance, clearance_of(part));
    glm::vec3 sum(0);
    float down = 0;
    for (size_t part = 0; part < parts.size(); ++part) {
        const glm::vec3 velocity = (parts[part][step + 1] - parts[part][step]) / step_seconds;
        const glm::vec3 along = velocity - up * glm::dot(velocity, up);
        foot.tilt_speed = std::max(foot.tilt_speed, std::abs(glm::dot(velocity, up)));
        if (part == 0 || glm::length(along) < glm::length(foot.slip))
            foot.slip = along;
        if (clearance_of(part) <= foot.clearance + 0.015F) {
            sum += along;
            ++down;
        }
    }
    foot.velocity = sum / std::max(down, 1.0F);
    return foot;
}

/// Fills in the feet's steps. It gives whether they ever come near the ground.
bool add_foot_steps(const std::vector<std::vector<BonePath>>& feet, const Legs& legs, FootPaths& paths) {
    std::vector<std::vector<float>> floors;
    std::vector<float> lows;
    std::vector<float> rises; // the same, against the rest pose
    for (size_t foot = 0; foot < feet.size(); ++foot) {
        floors.emplace_back();
        for (const BonePath& path : feet[foot])
            floors.back().push_back(floor_under(path, legs.up));
        lows.push_back(std::ranges::min(floors.back()));
        rises.push_back(lows.back() - legs.feet[foot].rest_height / legs.length);
    }
    const float least_low = std::ranges::min(lows);
    const float least_rise = std::ranges::min(rises);
    for (size_t foot = 0; foot < feet.size(); ++foot) {
        // A foot that never comes as low as the others is held up, unless it is built so, as a paw without toes is.
        const float held_up = std::max(std::min(lows[foot] - least_low, rises[foot] - least_rise) - 0.1F, 0.0F);
        std::vector<FootStep>& steps = paths.feet.emplace_back();
        for (size_t step = 0; step < paths.step_count(); ++step) {
            steps.push_back(
                step_of_foot(feet[foot], floors[foot], step, legs.up, static_cast<float>(paths.step_seconds)));
            steps.back().clearance += held_up;
        }
    }
    // The ground is under the rest pose or, for a capture, at zero.
    return std::min(least_low, least_rise) < 0.5F;
}

} // namespace

std::optional<FootPaths> trace_feet(const Instance& instance, const Legs& legs, int clip) {
    constexpr double most_steps = 100'000;
    const Clip& played = *instance.library->clips[clip].clip;
    FootPaths paths{.step_seconds = std::max(std::round(played.frame_rate / 30), 1.0) / played.frame_rate,
                    .up = legs.up};
    const double steps = std::floor(played.duration_seconds / paths.step_seconds + 0.01);
    if (legs.feet.empty() || !(steps >= 3 && steps <= most_steps))
        return std::nullopt;

    std::vector<std::vector<BonePath>> feet;
    feet.reserve(legs.feet.size());
    for (const Foot& foot : legs.feet)
        feet.emplace_back(foot.bones.size());
    glm::vec3 stance(0); // from the feet to the hips
    Pose pose;
    for (int sample = 0; sample <= static_cast<int>(steps); ++sample) {
        pose_clip(instance, {clip}, sample * paths.step_seconds, pose);
        const auto place = [&](int bone) { return pose.world.pivots[bone] / legs.length; };
        glm::vec3 hips(0);
        for (size_t foot = 0; foot < feet.size(); ++foot) {
            const Foot& one = legs.feet[foot];
            for (size_t part = 0; part < one.bones.size(); ++part) {
                if (!is_finite(place(one.bones[part])))
                    return std::nullopt;
                feet[foot][part].push_back(place(one.bones[part]));
            }
            hips += place(one.hip) / static_cast<float>(feet.size());
            stance += place(one.hip) - place(one.bones[0]);
        }
        paths.hips.push_back(hips);
    }
    const bool stands = glm::dot(normalize_or(stance, glm::vec3(0)), legs.up) > 0.4F;
    return stands && add_foot_steps(feet, legs, paths) ? std::optional(std::move(paths)) : std::nullopt;
}

} // namespace rigscope
