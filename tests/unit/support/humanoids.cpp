#include "support/humanoids.h"

#include "pose/deform.h"
#include "pose/sample.h"
#include "pose/world.h"

#include <format>
#include <random>

namespace rigscope {
namespace {

using retarget::Part;
using retarget::role_of;

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() % 10000) / 10000; }
    int below(int end) { return static_cast<int>(engine_() % end); }
    bool flip() { return below(2) == 1; }
    glm::quat turn(const glm::vec3& low_degrees, const glm::vec3& high_degrees) {
        glm::vec3 degrees;
        for (int axis = 0; axis < 3; ++axis)
            degrees[axis] = between(low_degrees[axis], high_degrees[axis]);
        return {glm::radians(degrees)};
    }

private:
    std::mt19937 engine_;
};

glm::vec3 on_side(int side, const glm::vec3& on_the_left) {
    return on_the_left * glm::vec3(side == retarget::left_side ? 1 : -1, 1, 1);
}

glm::quat turn_on_side(int side, const glm::quat& turn) {
    return side == retarget::left_side ? turn : glm::quat(turn.w, turn.x, -turn.y, -turn.z);
}

Pose pose_in_clip(const Model& model, const Clip& clip, double time) {
    Pose pose = rest_pose(model);
    sample_clip(clip, time, pose.local);
    compute_world(model.bones, pose.local.bones, {}, pose.world);
    return pose;
}

} // namespace

Build random_build(unsigned seed) {
    Dice dice(seed);
    Build build{.seed = seed,
                .names = static_cast<Build::Names>(dice.below(3)),
                .has_random_axes = true,
                .has_mirrored_axes = dice.flip(),
                .has_twist_bones = dice.flip(),
                .has_ik_bones = dice.flip(),
                .has_fingers = dice.flip(),
                .spine_bones = 1 + dice.below(5),
                .arm_drop_degrees = dice.between(0, 85),
                .thigh_share = dice.between(0.45F, 0.55F),
                .arm = dice.between(0.55F, 0.85F),
                .trunk = dice.between(0.5F, 0.9F),
                .hip_width = dice.between(0.15F, 0.35F),
                .leg = std::pow(10.0F, dice.between(-1, 2.5F)),
                .up = dice.flip() ? UpAxis::PlusY : UpAxis::PlusZ};
    const float yaw = glm::half_pi<float>() * static_cast<float>(dice.below(4));
    build.facing = glm::quat_cast(upright_axes(build.up)) * glm::angleAxis(yaw, glm::vec3(0, 1, 0));
    return build;
}

Gesture random_gesture(unsigned seed) {
    Dice dice(seed);
    Gesture gesture;
    const auto about = [&](float degrees) { return dice.turn(glm::vec3(-degrees), glm::vec3(degrees)); };
    gesture.turns = {{role_of(Part::Hips), dice.turn({-15, -180, -15}, {15, 180, 15})},
                     {role_of(Part::Spine), about(20)},
                     {role_of(Part::Head), about(30)}};
    for (const int side : retarget::both_sides) {
        const auto set = [&](int role, const glm::quat& turn) { gesture.turns[role] = turn_on_side(side, turn); };
        set(role_of(Part::UpperArm, side), about(70));
        set(role_of(Part::LowerArm, side), dice.turn({0, -120, 0}, {0, 0, 0}));
        set(role_of(Part::Hand, side), about(40));
        set(role_of(Part::UpperLeg, side), dice.turn({-70, -20, -5}, {20, 20, 25}));
        set(role_of(Part::LowerLeg, side), dice.turn({0, 0, 0}, {100, 0, 0}));
        set(role_of(Part::Foot, side), about(20));
        for (int role = retarget::finger_role(side, 1, 0); role <= retarget::finger_role(side, 4, 2); ++role)
            set(role, dice.turn({0, 0, -70}, {0, 0, 0}));
    }
    return gesture;
}

int MadeHumanoid::add(const std::string& name, int role, int parent, const glm::vec3& offset) {
    const auto bone = static_cast<int>(pieces_.size());
    Piece piece{role, parent, offset};
    if (build.has_random_axes)
        piece.axes = Dice(build.seed * 1000 + bone).turn(glm::vec3(-180), glm::vec3(180));
    if (build.has_mirrored_axes && role != none && retarget::side_of_role(role) == retarget::right_side)
        piece.sign = -1;
    pieces_.push_back(piece);

    std::string text = name;
    if (role != none) {
        joints.bones.at(role) = bone;
        text = retarget::role_name(build.names == Build::Names::SidesSwapped ? retarget::twin_role(role) : role);
    }
    model.bones.push_back({.name = build.names == Build::Names::Meaningless ? std::format("n{}", bone) : text,
                           .parent = build.is_flat && parent != none ? 0 : parent,
                           .kind = BoneKind::Joint});
    return bone;
}

int MadeHumanoid::add_limb(Part root, int side, int parent, const glm::vec3& start, const glm::vec3& span,
                           float share) {
    int bone = add("", role_of(root, side), parent, on_side(side, start));
    for (const int place : {1, 2}) {
        glm::vec3 segment = on_side(side, span) * (place == 1 ? share : 1 - share);
        if (build.has_twist_bones)
            bone = add(std::format("twist{}", pieces_.size()), none, bone, segment /= 2);
        bone = add("", role_of(root, side) + place, bone, segment);
    }
    return bone;
}

void MadeHumanoid::add_arm(int side, int chest) {
    const float rise = 0.8F * build.trunk / static_cast<float>(build.spine_bones);
    const int shoulder = add("", role_of(Part::Shoulder, side), chest, on_side(side, {0.04F, rise - 0.02F, 0.02F}));
    const int hand = add_limb(Part::UpperArm, side, shoulder, {0.16F, 0.02F, -0.02F}, {build.arm, 0, 0}, 0.52F);
    for (int finger = 0; finger < (build.has_fingers ? retarget::finger_count : 0); ++finger) {
        const glm::vec3 knuckle = finger == 0 ? glm::vec3(0.03F, 0, 0.035F)
                                              : glm::vec3(0.1F, 0, 0.0625F - 0.025F * static_cast<float>(finger));
        const glm::vec3 segment = finger == 0 ? glm::vec3(0.025F, 0, 0.025F) : glm::vec3(0.03F, 0, 0);
        int bone = hand;
        for (int joint = 0; joint < retarget::finger_joints; ++joint)
            bone = add("", retarget::finger_role(side, finger, joint), bone,
                       on_side(side, joint == 0 ? knuckle : segment));
    }
}

MadeHumanoid::MadeHumanoid(const Build& its_build) : build(its_build) {
    const int root = add("root", none, none, glm::vec3(0));
    const int hips = add("", role_of(Part::Hips), root, {0, 1.13F, 0});
    const float vertebra = 0.8F * build.trunk / static_cast<float>(build.spine_bones);
    int chest = add("", role_of(Part::Spine), hips, {0, 0.2F * build.trunk - 0.05F, 0});
    for (int i = 1; i < build.spine_bones; ++i)
        chest = add(std::format("spine{}", i), none, chest, {0, vertebra, 0});
    const int head =
        add("", role_of(Part::Head), add("", role_of(Part::Neck), chest, {0, vertebra + 0.05F, 0}), {0, 0.1F, 0});
    add("head_end", none, head, {0, 0.2F, 0});
    for (int i = 0, hair = head; i < build.hair_bones; ++i)
        hair = add(std::format("hair{}", i), none, i % 4 == 0 ? head : hair, {0, -0.03F, -0.02F});
    for (const int side : retarget::both_sides)
        add_arm(side, chest);
    for (const int side : retarget::both_sides) {
        const int foot =
            add_limb(Part::UpperLeg, side, hips, {build.hip_width / 2, -0.05F, 0}, {0, -1, 0}, build.thigh_share);
        add("", role_of(Part::Toes, side), foot, {0, -0.06F, 0.14F});
    }
    for (int side = 0; side < (build.has_ik_bones ? 2 : 0); ++side) {
        const int goal =
            add(std::format("ik_foot{}", side), none, root, on_side(side, {build.hip_width / 2, 0.08F, 0}));
        add(std::format("ik_pole{}", side), none, goal, {0, 0.5F, 0.5F});
    }

    Gesture rest;
    for (const int side : retarget::both_sides)
        rest.turns[role_of(Part::UpperArm, side)] =
            turn_on_side(side, glm::angleAxis(glm::radians(-build.arm_drop_degrees), glm::vec3(0, 0, 1)));
    const std::vector<BoneTransform> transforms = transforms_for(rest);
    for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
        model.bones[bone].rest = transforms[bone];
        for (int above = bone; above != none; above = model.bones[above].parent)
            model.bones[above].subtree_end = bone + 1;
    }
    model.source.up = build.up;
    model.rest_bounds = bounds_of(rest_pose(model).world.pivots);
}

std::vector<BoneTransform> MadeHumanoid::transforms_for(const Gesture& gesture) const {
    std::vector<glm::quat> attitudes;
    std::vector<glm::vec3> places;
    for (const Piece& piece : pieces_) {
        const glm::quat above = piece.parent == none ? no_rotation : attitudes[piece.parent];
        const bool is_planted = gesture.stands_on_left_foot && piece.role == role_of(Part::Foot);
        attitudes.push_back(is_planted                           ? no_rotation
                            : gesture.turns.contains(piece.role) ? above * gesture.turns.at(piece.role)
                                                                 : above);
        places.push_back((piece.parent == none ? glm::vec3(0) : places[piece.parent]) + above * piece.offset);
    }
    const glm::vec3 move = gesture.stands_on_left_foot
                               ? glm::vec3(build.hip_width / 2, 0.08F, 0) - places[joints(Part::Foot)]
                               : gesture.move;
    for (size_t bone = 1; bone < places.size(); ++bone)
        places[bone] += move;

    std::vector<BoneTransform> transforms{{.rotation = build.facing * pieces_[0].axes}};
    for (size_t bone = 1; bone < pieces_.size(); ++bone) {
        const int parent = model.bones[bone].parent;
        const glm::quat to_parent = glm::conjugate(attitudes[parent] * pieces_[parent].axes);
        transforms.push_back(
            {.translation = to_parent * (places[bone] - places[parent]) * build.leg * pieces_[parent].sign,
             .rotation = to_parent * attitudes[bone] * pieces_[bone].axes,
             .scale = glm::vec3(pieces_[bone].sign * pieces_[parent].sign)});
    }
    return transforms;
}

void MadeHumanoid::add_clip(const std::string& name, double seconds, const std::function<Gesture(float)>& gesture_at) {
    Clip& clip = model.clips.emplace_back(Clip{name, seconds});
    for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
        if (build.is_flat || bone == joints(Part::Hips))
            clip.tracks.push_back({bone, Channel::Translation});
        clip.tracks.push_back({bone, Channel::Rotation});
    }
    for (int frame = 0; frame <= std::lround(seconds * 30); ++frame) {
        const std::vector<BoneTransform> transforms = transforms_for(gesture_at(static_cast<float>(frame) / 30));
        for (Track& track : clip.tracks) {
            track.times_seconds.push_back(frame / 30.0);
            track.values.push_back(channel_value(transforms[track.target], track.channel));
        }
    }
}

glm::vec3 MadeHumanoid::place_of(int role, const Clip& clip, double time) const {
    return glm::conjugate(build.facing) * pose_in_clip(model, clip, time).world.pivots[joints.bones.at(role)] /
           build.leg;
}

glm::quat MadeHumanoid::attitude_of(int role, const Clip& clip, double time) const {
    const int bone = joints.bones.at(role);
    const glm::mat3 axes(pose_in_clip(model, clip, time).world.bone_to_world[bone]);
    return glm::conjugate(build.facing) * glm::quat_cast(axes * pieces_[bone].sign) *
           glm::conjugate(pieces_[bone].axes);
}

} // namespace rigscope
