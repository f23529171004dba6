#include "clips/program.h"
#include "support/humanoids.h"
#include "support/matchers.h"
#include "support/models.h"
#include "support/near.h"

namespace rigscope {
namespace {

MadeHumanoid lender_of(const Build& build) {
    MadeHumanoid made(build);
    made.add_clip("pose", 1.0 / 30, [](float) { return random_gesture(1); });
    return made;
}

SharedLibrary borrowing(const Model& model, const Model& lender, RetargetMode mode) {
    return make_library(std::make_shared<const Model>(model),
                        {.borrowed = {{"/lender.fbx", {}, std::make_shared<const Model>(lender), mode}}});
}

std::string all_warnings(const ClipLibrary& library) {
    std::string text;
    for (const Warning& warning : library.warnings)
        text += warning.code + ": " + warning.message + '\n';
    return text;
}

TEST(Fitting, TheSameSkeletonGetsTheKeysAsTheyAre) {
    const MadeHumanoid lender = lender_of({.has_random_axes = true, .arm_drop_degrees = 60});
    const SharedLibrary library =
        borrowing(MadeHumanoid({.has_random_axes = true}).model, lender.model, RetargetMode::Auto);
    EXPECT_EQ(library->fittings.at(0).method, FitMethod::Copied);
    EXPECT_TRUE(std::ranges::equal(library->clips.at(0).clip->tracks, lender.model.clips[0].tracks, {}, &Track::values,
                                   &Track::values));
    EXPECT_EQ(all_warnings(*library), "");
}

TEST(Fitting, TheSameNamesWithOtherAxesOrLengthsAreAnotherSkeleton) {
    const MadeHumanoid lender = lender_of({});
    for (const Build& build : {Build{.has_random_axes = true}, Build{.thigh_share = 0.45F, .arm = 0.8F}}) {
        const Model model = MadeHumanoid(build).model;
        EXPECT_EQ(borrowing(model, lender.model, RetargetMode::Auto)->fittings.at(0).method, FitMethod::Humanoid);
        const SharedLibrary as_released = borrowing(model, lender.model, RetargetMode::Off);
        EXPECT_EQ(as_released->fittings.at(0).method, FitMethod::Copied);
        EXPECT_THAT(all_warnings(*as_released), HasSubstr("other-skeleton"));
    }
}

TEST(Fitting, ByNamesCorrectsTheJointsAxes) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        Build build = random_build(seed);
        build.has_fingers = false;
        const MadeHumanoid lender = lender_of(build);
        const Build other = random_build(seed + 100);
        build.seed += 1;
        build.leg = other.leg;
        build.up = other.up;
        build.facing = other.facing;
        const MadeHumanoid made(build);
        const SharedLibrary library = borrowing(made.model, lender.model, RetargetMode::Names);
        for (const retarget::Part part : {retarget::Part::Hand, retarget::Part::Toes})
            EXPECT_TRUE(near(made.place_of(role_of(part, 1), *library->clips.at(0).clip, 0),
                             lender.place_of(role_of(part, 1), lender.model.clips[0], 0), 1e-3F));
    }
}

TEST(Fitting, NamesTheJointsThatAreMissingAndTheMotionThatIsLost) {
    MadeHumanoid lender({});
    lender.add_clip("fists", 0.1, [](float time) { return random_gesture(time > 0 ? 1 : 2); });
    EXPECT_THAT(all_warnings(*borrowing(MadeHumanoid({.has_random_axes = true, .has_fingers = false}).model,
                                        lender.model, RetargetMode::Auto)),
                HasSubstr("24 animated bones: leftIndexProximal"));
    const Model stump = model_of({{"hips"}, {"spine", 0}, {"head", 1}});
    EXPECT_THAT(all_warnings(*borrowing(stump, lender.model, RetargetMode::Auto)),
                HasSubstr("the model is no humanoid: it lacks leftUpperArm, leftLowerArm"));
}

TEST(Fitting, AnExtraBoneOnTheSameJointGoesByItsName) {
    MadeHumanoid lender = lender_of({.hair_bones = 1});
    const MadeHumanoid made({.has_random_axes = true, .spine_bones = 1, .hair_bones = 1});
    const SharedLibrary library = borrowing(made.model, lender.model, RetargetMode::Auto);
    EXPECT_EQ(library->clips.at(0).own_bones.at(bones_matching(made.model.bones, "hair0").at(0)), 1);
}

} // namespace
} // namespace rigscope
