#include "retarget/motion.h"

#include "pose/sample.h"
#include "pose/world.h"
#include "retarget/find/finders.h"
#include "retarget/geometry.h"

#include <algorithm>
#include <cmath>

namespace rigscope::retarget {
namespace {

/// The clip's own frames, and as many between them as make 30 a second.
std::vector<double> sample_times(const Clip& clip) {
    constexpr double most_frames = 50000;
    double rate = clip.frame_rate * std::ceil(29 / clip.frame_rate);
    rate = std::min({rate, rate / std::ceil(rate / 125), most_frames / clip.duration_seconds});
    const double frames = std::ceil(clip.duration_seconds * rate - 0.01);
    std::vector<double> times(frames > 0 ? static_cast<size_t>(frames) + 1 : 1, clip.duration_seconds);
    for (size_t frame = 0; frame + 1 < times.size(); ++frame)
        times[frame] = static_cast<double>(frame) / rate;
    return times;
}

Motion sampled_motion(const Figure& figure, const Clip& clip) {
    const Humanoid& humanoid = figure.humanoid;
    Motion motion{.times_seconds = sample_times(clip)};
    Pose pose = rest_pose(figure.model);
    for (const double time : motion.times_seconds) {
        sample_clip(clip, time, pose.local);
        compute_world(figure.model.bones, pose.local.bones, {}, pose.world);
        const auto place = [&](Part part, int side) {
            const glm::vec3 point = figure.stance.in_body_space(pose.world.pivots[humanoid(part, side)]);
            return is_finite(point) ? point : glm::vec3(0);
        };
        BodyPose& body = motion.poses.emplace_back();
        body.attitudes.reserve(figure.members.size());
        for (const Member& member : figure.members)
            body.attitudes.push_back(figure.attitude(member, pose.world));
        const glm::vec3 left = place(Part::UpperLeg, left_side);
        const glm::vec3 right = place(Part::UpperLeg, right_side);
        // In some rigs the pelvis is a bone of its own below the hips.
        body.attitudes[0] = swing(body.attitudes[0] * leftward, left - right) * body.attitudes[0];
        body.pelvis = (left + right) / 2.0F;
        body.ankles = {place(Part::Foot, left_side), place(Part::Foot, right_side)};
    }
    return motion;
}

void move_motion(Motion& motion, const glm::quat& turn, const glm::vec3& shift) {
    for (BodyPose& body : motion.poses) {
        for (glm::quat& attitude : body.attitudes)
            attitude = turn * attitude;
        body.pelvis = turn * body.pelvis + shift;
        for (const int side : both_sides) {
            body.ankles.at(side) = turn * body.ankles.at(side) + shift;
            body.clearances.at(side) += shift.y;
        }
    }
}

/// A rest pose may lie on its back while the clips stand it up. It gives whether that was so.
bool stand_up(const Figure& figure, std::vector<Motion>& motions) {
    const glm::vec3 stated = glm::conjugate(figure.stance.axes) * direction_of(figure.model.source.up);
    glm::vec3 usual_up(0);
    for (const Motion& motion : motions) {
        for (const BodyPose& body : motion.poses)
            usual_up += body.attitudes[0] * upward;
    }
    if (motions.empty() || stated.y > 0.9F || unit(usual_up).y > 0.8F || glm::dot(unit(usual_up), stated) < 0.3F)
        return false;
    const glm::quat raised = swing(stated, upward);
    const glm::vec3 left = nearest_axis(across(raised * motions[0].poses[0].attitudes[0] * leftward, upward));
    for (Motion& motion : motions)
        move_motion(motion, glm::angleAxis(radians_about(upward, left, leftward), upward) * raised, glm::vec3(0));
    return true;
}

/// Fills in the clearances, and gives the height that the feet come down to.
float measure_floor(const Figure& figure, Motion& motion) {
    const std::array toes{figure.toe_offset(left_side), figure.toe_offset(right_side)};
    std::vector<float> lows;
    for (BodyPose& body : motion.poses) {
        for (const int side : both_sides) {
            const glm::vec3 toe = body.attitudes[figure.member_of(Part::Foot, side)] * toes.at(side);
            body.clearances.at(side) = body.ankles.at(side).y + std::min(0.0F, toe.y - toes.at(side).y);
        }
        lows.push_back(std::min(body.clearances[0], body.clearances[1]));
    }
    // Not the very lowest: a capture is noisy, and may begin with one frame of its rest pose.
    const auto low = lows.begin() + std::min(std::ssize(lows) - 1, 1 + std::ssize(lows) / 20);
    std::ranges::nth_element(lows, low);
    return *low;
}

} // namespace

std::vector<Motion> motions_of(const Figure& figure) {
    std::vector<Motion> motions;
    motions.reserve(figure.model.clips.size());
    for (const Clip& clip : figure.model.clips)
        motions.push_back(sampled_motion(figure, clip));
    const bool was_lying = stand_up(figure, motions);
    std::vector<float> floors;
    floors.reserve(motions.size());
    for (Motion& motion : motions)
        floors.push_back(measure_floor(figure, motion));

    // Where most clips of a library stand as the rest pose does, the others are meant to fly, sit or swim.
    const auto is_near_rest = [](float floor) { return std::abs(floor) < 0.1F; };
    const bool trusts_rest = !was_lying && 2 * std::ranges::count_if(floors, is_near_rest) > std::ssize(floors);
    for (size_t i = 0; i < motions.size(); ++i) {
        const glm::vec3 start = across(motions[i].poses[0].pelvis, upward);
        const float floor = trusts_rest && !is_near_rest(floors[i]) ? 0 : floors[i];
        move_motion(motions[i], no_rotation, (glm::length(start) > 1 ? -start : glm::vec3(0)) - upward * floor);
    }
    return motions;
}

} // namespace rigscope::retarget
