#include "scene/evaluate.h"

#include "drivers/solvers.h"
#include "errors/assert.h"
#include "model/index.h"
#include "os/per_thread.h"
#include "pose/world.h"

#include <algorithm>
#include <tbb/parallel_for.h>

namespace rigscope {
namespace {

glm::mat4 standing_place(const Scene& scene, const Instance& instance) {
    if (scene.ground != GroundKind::Terrain)
        return placement_matrix(instance);
    BoneTransform transform = instance.setup.placement;
    transform.scale *= handedness_scale(instance.model->source);
    const glm::vec3 up = upright_axes(scene.camera.up)[1];
    const float scale = std::abs(transform.scale.y);
    if (instance.setup.leans)
        transform.rotation =
            glm::quat(up, scene.terrain->normal_at(transform.translation,
                                                   0.25F * scale * instance.model->rest_bounds.diagonal())) *
            transform.rotation;
    const float sole = standing_height(instance.model->rest_bounds, instance.model->source.up) * scale;
    transform.translation += up * (scene.terrain->height_at(transform.translation) - sole);
    return to_matrix(transform);
}

void conceal(const Instance& instance, Pose& pose) {
    const Skeleton& bones = instance.model->bones;
    const auto mark = [&](int root, uint8_t concealed) {
        std::fill(pose.concealed.begin() + root, pose.concealed.begin() + bones[root].subtree_end, concealed);
    };
    pose.concealed.assign(bones.size(), instance.setup.isolated == none ? 0 : 1);
    if (instance.setup.isolated != none)
        mark(instance.setup.isolated, 0);
    for (const int root : instance.setup.hidden)
        mark(root, 1);
}

void solve_drivers(const Scene& scene, const Instance& instance, double time, Pose& pose) {
    const Drivers& drivers = instance.setup.drivers;
    const auto target = [&](int index) { return target_position(scene, index, time); };
    Poser poser(instance.model->bones, drivers.limits, pose);
    poser.settle(instance.setup.edits);
    for (const Aim& aim : drivers.aims)
        pose.aim_degrees.push_back(fits(aim, poser.bones()) ? solve(aim, target(aim.target), poser) : glm::vec2(0));
    for (const LookAt& look : drivers.look_ats)
        solve(look, target(look.target), poser);
    for (const Reach& reach : drivers.reaches) {
        if (fits(reach, poser.bones()))
            solve(reach, target(reach.target), reach.pole == none ? std::nullopt : std::optional(target(reach.pole)),
                  poser);
    }
}

/// Every stage but the springs. `carrier` is the pose of the instance that it is attached to.
void pose_on(const Pose* carrier, const Scene& scene, const Instance& instance, double time, Pose& pose) {
    RIGSCOPE_ASSERT(has_only_indices_of(instance.setup.morph_weights, instance.model->morphs));
    const InstanceSetup& setup = instance.setup;
    animate(instance, time, pose.local);
    for (const auto& [morph, weight] : setup.morph_weights)
        pose.local.morph_weights[morph] = weight;
    apply_edits(setup.edits, pose.local.bones);
    conceal(instance, pose);
    pose.world.model_to_world = carrier != nullptr
                                    ? socket_of(*carrier, setup.attachment.bone) * placement_matrix(instance)
                                    : standing_place(scene, instance);
    pose.aim_degrees.clear();
    if (setup.drivers.solve_anything())
        solve_drivers(scene, instance, time, pose);
    else
        compute_world(instance.model->bones, pose.local.bones, setup.edits, pose.world);
}

/// Poses the chain of carriers from its top down. Each passes through `pose`, so one spare serves any depth.
void pose_without_springs(const Scene& scene, int index, double time, Pose& pose) {
    const int carrier = scene.instances[index].setup.attachment.instance;
    auto& carrier_pose = os::per_thread<Pose, struct Carrier>();
    if (carrier != none) {
        pose_without_springs(scene, carrier, time, pose);
        carrier_pose = pose;
    }
    pose_on(carrier != none ? &carrier_pose : nullptr, scene, scene.instances[index], time, pose);
}

bool has_springs(const Instance& instance) {
    return !instance.setup.drivers.springs.empty();
}

} // namespace

void animate(const Instance& instance, double time_seconds, LocalPose& pose) {
    if (instance.setup.shows_bind_pose)
        pose = instance.library->bind_pose;
    else
        play(instance.setup.program, *instance.library, time_seconds, pose);
    inherit_visibility(instance.model->bones, pose);
    show_detail_level(instance.model->bones, instance.setup.detail_level, pose);
    oscillate(instance.setup.drivers, time_seconds, pose.bones);
}

void Evaluator::prepare_springs(const Scene& scene) {
    springs_.resize(scene.instances.size());
    if (std::ranges::any_of(scene.instances, has_springs)) // finding the floor takes a pass over all instances
        surroundings_ = spring_surroundings(scene);
}

void Evaluator::apply_springs(const Scene& scene, int index, double time_seconds, Pose& pose) {
    const Instance& instance = scene.instances[index];
    if (!has_springs(instance))
        return;
    // Each function captures two words at most, which std::function holds without allocating.
    SpringWorld world{.gravity = surroundings_.gravity, .up = surroundings_.up};
    world.pose_at = [&scene, index](double time, Pose& earlier) { pose_without_springs(scene, index, time, earlier); };
    if (surroundings_.has_ground())
        world.clearance = [this](const glm::vec3& point) { return surroundings_.clearance(point); };
    SpringSimulation& simulation = springs_[index].simulation_for(scene, index, surroundings_);
    simulation.apply(*instance.model, instance.setup.drivers, world, time_seconds, pose);
}

void Evaluator::evaluate(const Scene& scene, std::vector<Pose>& poses) {
    prepare_springs(scene);
    poses.resize(scene.instances.size());
    const double time = scene.clock.time_seconds;
    const auto pose_one = [&](int i) {
        const int carrier = scene.instances[i].setup.attachment.instance;
        pose_on(carrier != none ? &poses[carrier] : nullptr, scene, scene.instances[i], time, poses[i]);
        apply_springs(scene, i, time, poses[i]);
    };
    const auto pose_range = [&](const tbb::blocked_range<int>& range) {
        for (int i = range.begin(); i < range.end(); ++i) {
            if (scene.instances[i].setup.attachment.instance == none)
                pose_one(i);
        }
    };
    constexpr int worth_a_thread = 16;
    const tbb::blocked_range<int> all(0, static_cast<int>(poses.size()), worth_a_thread);
    if (all.is_divisible())
        tbb::parallel_for(all, pose_range);
    else
        pose_range(all);

    // An attached instance needs the finished pose of its carrier, so the shallowest go first.
    attached_.clear();
    for (int i = 0; i < std::ssize(poses); ++i) {
        if (const int depth = attachment_depth(scene, i); depth > 0)
            attached_.emplace_back(depth, i);
    }
    std::ranges::sort(attached_);
    for (const auto& entry : attached_)
        pose_one(entry.second);
}

void Evaluator::evaluate(const Scene& scene, int instance, double time_seconds, Pose& pose) {
    RIGSCOPE_ASSERT(is_index_of(instance, scene.instances));
    prepare_springs(scene);
    Pose carrier_pose;
    const int carrier = scene.instances[instance].setup.attachment.instance;
    if (carrier != none)
        evaluate(scene, carrier, time_seconds, carrier_pose);
    pose_on(carrier != none ? &carrier_pose : nullptr, scene, scene.instances[instance], time_seconds, pose);
    apply_springs(scene, instance, time_seconds, pose);
}

std::vector<Pose> evaluate(const Scene& scene) {
    std::vector<Pose> poses;
    Evaluator().evaluate(scene, poses);
    return poses;
}

} // namespace rigscope
