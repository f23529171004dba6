#include "model/validate.h"
#include "retarget/carry.h"
#include "retarget/geometry.h"
#include "retarget/mirror.h"
#include "support/humanoids.h"
#include "support/near.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace rigscope::retarget {
namespace {

Clip carried_to(const MadeHumanoid& source, const MadeHumanoid& target, const BodyFit& fit = {}, size_t clip = 0) {
    return carry_clips({source.model, find_humanoid(source.model)}, {target.model, find_humanoid(target.model)}, fit)
        .clips.at(clip);
}

MadeHumanoid holding_a_gesture(const Build& build, unsigned seed) {
    MadeHumanoid made(build);
    made.add_clip("pose", 1.0 / 30, [&](float) { return random_gesture(seed); });
    return made;
}

/// The joints of the limbs, the hips and the head whose attitudes differ by more than half a degree.
std::vector<std::string> turned_otherwise(const MadeHumanoid& source, const MadeHumanoid& target, const Clip& clip) {
    std::vector<std::string> names;
    for (int role = 0; role < role_count; ++role) {
        const bool is_tried = is_required(role) || (part_of(role) == Part::Finger && role % 4 == 0);
        if (is_tried && source.joints.bones.at(role) != none && target.joints.bones.at(role) != none &&
            radians_between(source.attitude_of(role, source.model.clips[0], 0), target.attitude_of(role, clip, 0)) >
                glm::radians(0.5F))
            names.push_back(role_name(role));
    }
    return names;
}

/// It squats and turns on its left foot, with the right one in the air.
Gesture on_one_foot(float time) {
    const auto about = [](const glm::vec3& axis, float degrees) { return glm::angleAxis(glm::radians(degrees), axis); };
    return {.turns = {{role_of(Part::Hips), about(upward, 50 * time)},
                      {role_of(Part::UpperLeg), about(leftward, -20 - 40 * time)},
                      {role_of(Part::LowerLeg), about(leftward, 40 + 60 * time)},
                      {role_of(Part::UpperLeg, right_side), about(leftward, -100)}},
            .stands_on_left_foot = true};
}

TEST(Retarget, GivesEachJointTheSourcesAttitudeAndKeepsTheLengths) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        const MadeHumanoid source = holding_a_gesture(random_build(seed), seed + 100);
        MadeHumanoid target(random_build(seed + 200));
        const Clip& clip = target.model.clips.emplace_back(carried_to(source, target, {.plants_feet = false}));
        EXPECT_EQ(turned_otherwise(source, target, clip), std::vector<std::string>());
        const float thigh = glm::distance(target.place_of(role_of(Part::UpperLeg), clip, 0),
                                          target.place_of(role_of(Part::LowerLeg), clip, 0));
        EXPECT_TRUE(std::abs(thigh - target.build.thigh_share) < 1e-3F);
        EXPECT_TRUE(validate(target.model).has_value());
    }
}

TEST(Retarget, KeepsAPlantedFootOnItsSpotOnlyWithIk) {
    MadeHumanoid source({.has_fingers = false, .thigh_share = 0.55F});
    source.add_clip("squat", 0.5, on_one_foot);
    for (unsigned seed = 0; seed < 8; ++seed) {
        Build build = random_build(seed);
        build.thigh_share = 0.45F;
        const MadeHumanoid target(build);
        const auto farthest_slide = [&](bool plants_feet) {
            const Clip clip = carried_to(source, target, {.plants_feet = plants_feet});
            const glm::vec3 start = target.place_of(role_of(Part::Foot), clip, 0);
            EXPECT_NEAR(start.y, 0.08F, plants_feet ? 1e-3F : 0.05F);
            return std::max(glm::distance(target.place_of(role_of(Part::Foot), clip, 0.3), start),
                            glm::distance(target.place_of(role_of(Part::Foot), clip, 0.5), start));
        };
        EXPECT_LT(farthest_slide(true), 1e-3F) << seed;
        EXPECT_GT(farthest_slide(false), 0.02F) << seed;
    }
}

TEST(Retarget, TravelsInProportionToTheLegsAndBringsACaptureToTheOriginAndTheGround) {
    MadeHumanoid source({.has_fingers = false, .leg = 90});
    source.add_clip("glide", 0.2, [](float time) { return Gesture{.move = {7, 3, 10 * time}}; });
    const MadeHumanoid target(random_build(1));
    const Clip clip = carried_to(source, target);
    EXPECT_TRUE(near(target.place_of(role_of(Part::Hips), clip, 0), {0, 1.13F, 0}, 1e-3F));
    EXPECT_TRUE(near(target.place_of(role_of(Part::Hips), clip, 0.2), {0, 1.13F, 2}, 1e-3F));
}

TEST(Retarget, LeavesALibrarysFlyingClipInTheAir) {
    MadeHumanoid source({.has_fingers = false});
    for (const float height : {0.5F, 0.0F, 0.0F})
        source.add_clip("", 0.1, [&](float) { return Gesture{.move = {0, height, 0}}; });
    const MadeHumanoid target(random_build(2));
    EXPECT_NEAR(target.place_of(role_of(Part::Foot), carried_to(source, target), 0).y, 0.58F, 1e-3F);
}

TEST(Retarget, HoldsAFlatSkeletonTogether) {
    const MadeHumanoid source = holding_a_gesture({.has_fingers = false}, 3);
    const MadeHumanoid target({.has_random_axes = true, .has_fingers = false, .is_flat = true, .spine_bones = 3});
    const Clip clip = carried_to(source, target, {.plants_feet = false});
    EXPECT_EQ(turned_otherwise(source, target, clip), std::vector<std::string>());
    for (const Part part : {Part::Hand, Part::Foot, Part::Head})
        EXPECT_TRUE(near(target.place_of(role_of(part), clip, 0) - target.place_of(0, clip, 0),
                         source.place_of(role_of(part), source.model.clips[0], 0) -
                             source.place_of(0, source.model.clips[0], 0),
                         1e-3F));
}

TEST(Retarget, TakesACaptureWhoseRestPoseIsAHeap) {
    MadeHumanoid source({.names = Build::Names::Meaningless, .has_random_axes = true, .has_fingers = false});
    source.add_clip("", 0.1, [](float time) { return time > 0 ? random_gesture(1) : Gesture(); });
    for (Bone& bone : source.model.bones)
        bone.rest.rotation = no_rotation;
    const MadeHumanoid target(random_build(3));
    const Clip clip = carried_to(source, target, {.plants_feet = false});
    for (const Part part : {Part::Hand, Part::LowerLeg, Part::Head})
        EXPECT_LT(radians_between(target.attitude_of(role_of(part), clip, 0.1),
                                  source.attitude_of(role_of(part), source.model.clips[0], 0.1)),
                  0.01F);
}

TEST(Retarget, GivesAValidClipWhateverJointsAreChosen) {
    const MadeHumanoid source = holding_a_gesture({.has_fingers = false}, 1);
    MadeHumanoid target({.has_twist_bones = true, .has_ik_bones = true, .has_fingers = false});
    target.model.bones[target.joints(Part::LowerLeg)].rest.translation = glm::vec3(0);
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): every run tries the same
    const auto shuffled = [&](const MadeHumanoid& made) {
        Humanoid joints = made.joints;
        std::vector<int> bones(made.model.bones.size());
        std::iota(bones.begin(), bones.end(), 0);
        std::ranges::shuffle(bones, random);
        for (int& bone : joints.bones)
            bone = bone == none ? none : bones[bone];
        return joints;
    };
    for (int round = 0; round < 40; ++round) {
        target.model.clips =
            carry_clips({source.model, shuffled(source)}, {target.model, shuffled(target)}, {{}, 10}).clips;
        EXPECT_TRUE(validate(target.model)) << round;
    }
}

TEST(Retarget, SpacesTheArms) {
    MadeHumanoid source({.has_fingers = false});
    source.add_clip("T", 0.1, [](float) { return Gesture(); });
    const MadeHumanoid target(random_build(4));
    const Clip clip = carried_to(source, target, {.arm_spacing_degrees = 30});
    for (const int side : both_sides)
        EXPECT_NEAR(target.place_of(role_of(Part::Hand, side), clip, 0).y -
                        target.place_of(role_of(Part::UpperArm, side), clip, 0).y,
                    target.build.arm / 2, 1e-3F);
}

TEST(MirrorClip, PutsEachJointWhereItsTwinsImageIs) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        const MadeHumanoid made = holding_a_gesture(random_build(seed), seed + 100);
        const Clip image = Mirror(made.model, find_humanoid(made.model)).mirrored(made.model.clips[0]);
        for (const int role : {role_of(Part::Head), role_of(Part::Hand), role_of(Part::Toes, right_side)})
            EXPECT_TRUE(near(made.place_of(role, image, 0),
                             made.place_of(twin_role(role), made.model.clips[0], 0) * glm::vec3(-1, 1, 1), 1e-3F));
    }
}

TEST(MirrorClip, FindsTheTwinsOfAnyCreatureByNameOrByPlace) {
    for (const Build::Names names : {Build::Names::Usual, Build::Names::Meaningless}) {
        const MadeHumanoid made = holding_a_gesture({.names = names, .has_random_axes = true}, 5);
        const Mirror mirror(made.model, Humanoid());
        const int tip = finger_role(left_side, 2, 2);
        EXPECT_TRUE(near(made.place_of(tip, mirror.mirrored(made.model.clips[0]), 0),
                         made.place_of(twin_role(tip), made.model.clips[0], 0) * glm::vec3(-1, 1, 1), 1e-3F));
        EXPECT_TRUE(mirror.lone_bones(made.model.clips[0]).empty());
    }
}

} // namespace
} // namespace rigscope::retarget
