#include "drivers/springs.h"

#include "errors/assert.h"
#include "model/index.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

constexpr int64_t steps_per_second = 120;
constexpr float step_seconds = 1.0F / steps_per_second;
/// The simulation starts this early, so that a chain already hangs at time 0.
constexpr int64_t settling_steps = steps_per_second;
constexpr int64_t era_steps = 60 * steps_per_second;
constexpr double latest_seconds = 1e9;
constexpr float stiffest_hertz = 9;
constexpr float most_damping_per_second = 40;

/// Where the simulation that reaches this step starts: just before the era that precedes the step's own. That bounds
/// the work of a jump to a late time, and depends on the step alone, as its result must.
int64_t first_step_for(int64_t step) {
    const int64_t era = std::max<int64_t>(step / era_steps - 1, 0);
    return era * era_steps - settling_steps;
}

/// The middle of the bone's children, else twice as far as the middle of its mesh, else on along its parent's line.
glm::vec3 tip_of(const Model& model, int bone) {
    const Skeleton& bones = model.bones;
    const glm::mat4 from_parent = inverse_or_identity(to_matrix(bones[bone].rest));
    const glm::vec3 pivot = transform_point(from_parent, bones[bone].rest.translation);
    Bounds reach;
    for (int child = bone + 1; child < bones[bone].subtree_end; child = bones[child].subtree_end)
        reach.include(bones[child].rest.translation);
    if (!reach.empty())
        return reach.center() - pivot;
    const auto placement = std::ranges::find(model.placements, bone, &Placement::bone);
    if (placement != model.placements.end())
        return 2.0F * (transform_point(placement->mesh_to_bone, model.meshes[placement->mesh].bounds.center()) - pivot);
    return glm::mat3(from_parent) * bones[bone].rest.translation;
}

/// Keeps the arm's length, and lifts it until its end is on the ground.
glm::vec3 above_ground(const SpringWorld& world, const glm::vec3& pivot, glm::vec3 arm) {
    const float length = glm::length(arm);
    for (int round = 0; round < 3; ++round) { // on a slope, lifting changes the ground under it
        const float depth = -world.clearance(pivot + arm);
        if (depth <= 0)
            break;
        const float height = glm::dot(arm, world.up);
        const float lifted = std::min(height + depth, length);
        arm = world.up * lifted + normalize_or(arm - world.up * height, glm::vec3(world.up.y, world.up.z, world.up.x)) *
                                      std::sqrt(std::max(length * length - lifted * lifted, 0.0F));
    }
    return arm;
}

} // namespace

SpringSimulation::SpringSimulation(const Model& model, const Drivers& drivers) {
    RIGSCOPE_ASSERT(std::ranges::all_of(drivers.springs,
                                        [&](const Spring& spring) { return is_index_of(spring.bone, model.bones); }));
    for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
        const auto moves = [&](const Spring& spring) { return in_subtree(model.bones, spring.bone, bone); };
        const auto last = std::find_if(drivers.springs.rbegin(), drivers.springs.rend(), moves);
        if (last != drivers.springs.rend())
            links_.push_back({bone, static_cast<size_t>(drivers.springs.rend() - last - 1), tip_of(model, bone)});
    }
}

void SpringSimulation::restart(const SpringWorld& world, int64_t first_step) {
    world.pose_at(static_cast<double>(first_step) / steps_per_second, scratch_);
    current_ = {first_step};
    for (const Link& link : links_)
        current_.particles.push_back(
            {scratch_.world.pivots[link.bone] + glm::mat3(scratch_.world.bone_to_world[link.bone]) * link.tip});
    checkpoints_ = {current_};
}

void SpringSimulation::advance(const Model& model, const Drivers& drivers, const SpringWorld& world) {
    previous_ = current_;
    world.pose_at(static_cast<double>(++current_.step) / steps_per_second, scratch_);
    Poser poser(model.bones, drivers.limits, scratch_);
    for (size_t i = 0; i < links_.size(); ++i) {
        const Link& link = links_[i];
        const Spring& spring = drivers.springs[link.spring];
        Particle& particle = current_.particles[i];
        const glm::vec3 pivot = poser.pivot(link.bone);
        const glm::vec3 resting = poser.to_world(link.bone, link.tip);

        // Semi-implicit Euler: the spring and gravity change the velocity, and the new velocity moves the particle.
        const float rate = glm::two_pi<float>() * stiffest_hertz * spring.stiffness;
        const glm::vec3 pull = (pivot + resting - particle.position) * rate * rate + world.gravity * spring.gravity;
        const glm::vec3 velocity = (particle.velocity + pull * step_seconds) *
                                   std::exp(-most_damping_per_second * spring.damping * step_seconds);
        glm::vec3 arm =
            normalize_or(particle.position + velocity * step_seconds - pivot, glm::vec3(0)) * glm::length(resting);
        if (spring.meets_ground && world.clearance)
            arm = above_ground(world, pivot, arm);
        poser.point(link.bone, resting, arm);

        // The particle goes where the bone's length, its limit and the ground have let it, and that is its velocity.
        const glm::vec3 position = pivot + poser.to_world(link.bone, link.tip);
        particle = {position, (position - particle.position) / step_seconds};
    }
    if (current_.step % steps_per_second == 0 && current_.step > checkpoints_.back().step)
        checkpoints_.push_back(current_);
}

void SpringSimulation::surround(int64_t step, const Model& model, const Drivers& drivers, const SpringWorld& world) {
    const int64_t first_step = first_step_for(step);
    if (checkpoints_.empty() || checkpoints_.front().step != first_step)
        restart(world, first_step);

    // A state follows from the one before it and from nothing else, so going on from a checkpoint gives the very
    // numbers that playing through it gave. There is always one at or before the step, since the first is.
    const State& checkpoint = *std::prev(std::ranges::upper_bound(checkpoints_, step, {}, &State::step));
    const bool has_passed_it = current_.step > step + 1;
    const bool checkpoint_is_nearer = checkpoint.step > current_.step;
    if (has_passed_it || checkpoint_is_nearer)
        current_ = checkpoint;
    // From a checkpoint this advances once at least, which brings `previous_` up to date too.
    while (current_.step <= step)
        advance(model, drivers, world);
}

void SpringSimulation::apply(const Model& model, const Drivers& drivers, const SpringWorld& world, double time_seconds,
                             Pose& pose) {
    RIGSCOPE_ASSERT(world.pose_at && !std::isnan(time_seconds));
    RIGSCOPE_ASSERT(pose.local.bones.size() == model.bones.size() && pose.world.pivots.size() == model.bones.size());
    const double steps = std::clamp(time_seconds, 0.0, latest_seconds) * steps_per_second;
    const auto whole_steps = static_cast<int64_t>(steps);
    const auto fraction = static_cast<float>(steps - static_cast<double>(whole_steps));
    surround(whole_steps, model, drivers, world);

    // Each bone is turned towards its particle and never moved to it, so it keeps its length between two steps.
    Poser poser(model.bones, drivers.limits, pose);
    for (size_t i = 0; i < links_.size(); ++i) {
        const Link& link = links_[i];
        const glm::vec3 particle = glm::mix(previous_.particles[i].position, current_.particles[i].position, fraction);
        poser.point(link.bone, poser.to_world(link.bone, link.tip), particle - poser.pivot(link.bone));
    }
}

} // namespace rigscope
