#include "document/resolve.h"

#include "document/work_file.h"
#include "support/arbitrary.h"
#include "support/matchers.h"
#include "support/models.h"
#include "support/rig_file.h"

namespace rigscope {
namespace {

const ModelFile doll_file{"/nonexistent/doll.x"};

Names names_in(const std::vector<std::string>& bones, const std::vector<std::string>& earlier = {}) {
    const Instance instance = make_instance(doll_file, rig_model(bones));
    return {instance.model, instance.library,
            earlier.empty() ? std::vector<Skeleton>() : std::vector<Skeleton>{rig_model(earlier)->bones}};
}

TEST(Names, TellTwinsApart) {
    const Names names = names_in({"body", "body/toe", "body/toe", "body/leg", "body/leg/toe"});
    for (int bone = 0; bone < 5; ++bone)
        EXPECT_EQ(names.find(names.bone(bone)), bone);
    EXPECT_EQ(names.find(BonePath{}), none);
}

TEST(Names, FindABoneBelowARenamedParent) {
    const Names names = names_in({"trunk", "trunk/spine", "trunk/spine/head"});
    EXPECT_EQ(names.find(BonePath{"body/head"}), 2);
    EXPECT_TRUE(names.has_moved({"body/head"}));
}

TEST(Names, NeverTakeTheOtherHandForOneThatIsGone) {
    const std::vector<std::string> one_arm{"body", "body/arm_r", "body/arm_r/hand"};
    const BonePath left = names_in(doll_bones()).bone(2);
    EXPECT_EQ(names_in(one_arm, doll_bones()).find(left), none);
    EXPECT_EQ(names_in(one_arm).find(left), none);
    EXPECT_EQ(names_in(one_arm).find(BonePath{"body/arm_l/hand"}), none);
}

/// On the doll's bones and clips, and on some that it lacks.
InstanceEntry any_doll_entry(int id) {
    const auto any_bone = [] {
        return BonePath{std::array{"body", "body/neck", "body/neck/head", "body/tail"}.at(any_index(4))};
    };
    const auto any_clip = [] { return ClipName{std::array{"Walk", "Wave", "Gone"}.at(any_index(3))}; };
    InstanceEntry entry{.id = {id}, .files = {doll_file}, .name = "doll", .position = any_vector(9)};
    entry.clip = any_clip();
    entry.isolated = any_bone();
    entry.arrow_keys = {BindingEntry{any_bone()}, BindingEntry{any_bone()}};
    for (int count = any_index(3); count > 0; --count) {
        entry.edits[any_bone()].scale = any_vector(2) + 3.0F;
        entry.hidden.insert(any_bone());
        entry.layers.push_back({.clip = any_clip(), .masked = true, .mask = {any_bone(), any_bone()}});
        entry.spins.push_back({any_bone(), any_index(3)});
        entry.look_ats.push_back({any_bone(), TargetId{0}});
    }
    if (id > 0 && any_index(2) == 0)
        entry.attachment = {{any_index(id)}, any_bone()};
    return entry;
}

RC_GTEST_PROP(Resolve, HasAnInverseThatKeepsWhatDidNotResolve, ()) {
    Work work;
    work.document.targets.push_back({.name = "Bird", .id = {0}});
    for (int id = 0; id < 3; ++id)
        work.document.instances.emplace_back(any_doll_entry(id));
    Assets assets;
    assets.put(doll_file, rig_model(doll_bones(), {"Walk", "Wave"}));
    RC_ASSERT(work_text(unresolve(resolve(work.document, work.view, assets)), "") == work_text(work, ""));
}

TEST(Resolve, LeavesOutAndNamesWhatIsGone) {
    Document document;
    document.instances.emplace_back(InstanceEntry{.id = {0}, .files = {{"/nonexistent/gone.x"}}});
    document.instances.emplace_back(
        InstanceEntry{.id = {1}, .files = {doll_file}, .spins = {{{"body/tail"}}, {{"body/neck"}}}});
    Assets assets;
    assets.put(doll_file, rig_model(doll_bones()));
    Resolver resolver;
    resolver.resolve(document, {}, assets);
    EXPECT_THAT(resolver.missing_instances(), ElementsAre(0));
    EXPECT_THAT(resolver.scene().instances.at(0).setup.drivers.spins, SizeIs(1));
    EXPECT_EQ(resolver.place_in_document(0, "spins", 0), 1);
    EXPECT_THAT(resolver.notes(), ElementsAre(HasSubstr("body/tail")));
}

} // namespace
} // namespace rigscope
