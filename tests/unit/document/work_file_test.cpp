#include "document/work_file.h"

#include "base/files.h"
#include "document/opening.h"
#include "document/resolve.h"
#include "document/validate.h"
#include "support/matchers.h"
#include "support/models.h"

namespace rigscope {
namespace {

const std::filesystem::path every_member_path = full_path(RIGSCOPE_SOURCE_DIR "/tests/data/scene-v1.rigscope");

std::string scene_with(std::string_view instance_members, std::string_view members = "") {
    return std::format(R"({{"version": 1, {} "instances": [{{{} "model": "a.x"}}]}})", members, instance_members);
}

std::string parse_error(const std::string& text) {
    const Result<ParsedWork> parsed = parse_work(text, "/scenes/a.rigscope");
    return parsed ? "" : parsed.error().message;
}

TEST(WorkFile, OpensTheReleasedSampleWholeAndWritesItAgain) {
    const ParsedWork parsed = parse_work(data_file("scene-v1.rigscope"), every_member_path).value();
    EXPECT_THAT(parsed.notes, IsEmpty());
    EXPECT_EQ(work_text(parsed.work, every_member_path.parent_path()), data_file("scene-v1.rigscope"));
}

TEST(WorkFile, OpensTheSampleOfVersion2WholeAndWritesItAgain) {
    const ParsedWork parsed = parse_work(data_file("scene-v2.rigscope"), every_member_path).value();
    EXPECT_THAT(parsed.notes, IsEmpty());
    EXPECT_EQ(work_text(parsed.work, every_member_path.parent_path()), data_file("scene-v2.rigscope"));
}

TEST(WorkFile, HasTheOldestVersionThatHoldsIt) {
    const auto rewritten = [](const std::string& text) {
        return work_text(parse_work(text, "/a.rigscope").value().work, "");
    };
    EXPECT_THAT(rewritten(scene_with("", R"("display": {"surface": "checker"},)")), HasSubstr("\"version\": 1"));
    for (const std::string& text :
         {scene_with(R"("variant": "Red",)"), scene_with(R"("made": [{"clip": "Nod"}],)"),
          scene_with(R"("revisions": [{"clip": "Walk"}],)"), scene_with("", R"("environment": "a.hdr",)"),
          scene_with("", R"("display": {"exposure": 2},)"), scene_with("", R"("display": {"surface": "metal"},)")})
        EXPECT_THAT(rewritten(text), HasSubstr("\"version\": 2")) << text;
}

TEST(WorkFile, SurvivesTheTripThroughAScene) {
    Opening opening = begin_opening({&every_member_path, 1}).value();
    Assets assets;
    for (const ModelFile& file : models_needed(opening.work.document))
        assets.put(file, std::make_shared<const Model>(import_model(file.path, file.options).value()));
    finish_opening(opening, assets);
    const Scene scene = resolve(opening.work.document, opening.work.view, assets);
    EXPECT_EQ(work_text(unresolve(scene), ""), work_text(as_saved(opening.work, assets), ""));
}

TEST(WorkFile, ReadsTheSameAsEditorsSaveIt) {
    const std::string clean = data_file("scene-v1.rigscope");
    const Work expected = parse_work(clean, every_member_path).value().work;
    for (const std::string& text : {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), "// mine\n" + clean})
        EXPECT_TRUE(parse_work(text, every_member_path).value().work == expected);
}

TEST(WorkFile, NamesTheFileAndTheMemberThatIsWrong) {
    EXPECT_THAT(parse_error("{"), HasSubstr("a.rigscope"));
    EXPECT_THAT(parse_error(replaced(scene_with(""), "1", "99")), HasSubstr("99"));
    EXPECT_THAT(parse_error(scene_with(R"("position": [1, 2],)")), HasSubstr("instances[0].position"));
    EXPECT_THAT(parse_error(scene_with(R"("layers": [{"clip": "a", "weight": 2}],)")),
                HasSubstr("instances[0].layers[0].weight"));
    EXPECT_THAT(parse_error(scene_with(R"("reaches": [{"bone": "a", "target": 0}],)")), HasSubstr("target"));
    EXPECT_THAT(parse_error(scene_with("", R"("ground": "lava",)")), HasSubstr("ground"));
}

TEST(WorkFile, NotesAMemberThatMeansNothing) {
    EXPECT_THAT(parse_work(scene_with(R"("colour": 1,)"), "/a.rigscope").value().notes,
                ElementsAre(HasSubstr("colour")));
}

TEST(WorkFile, IsNotWrittenIfItWouldNotOpen) {
    Work work = parse_work(scene_with(""), "/a.rigscope").value().work;
    EXPECT_TRUE(verified_work_text(work, "/a.rigscope"));
    work.document.instances[0].edit().attachment = {work.document.instances[0]->id, {"itself"}};
    EXPECT_FALSE(verified_work_text(work, "/a.rigscope"));
}

TEST(ValidateDocument, RefusesWhatAFileCannotHold) {
    const Document valid = parse_work(scene_with(""), "/a.rigscope").value().work.document;
    EXPECT_TRUE(validate(valid));
    const auto error_after = [&](const auto& change) {
        Document document = valid;
        change(document.instances[0].edit());
        const Result<> result = validate(document, &valid);
        return result ? "" : result.error().message;
    };
    EXPECT_THAT(error_after([](InstanceEntry& entry) { entry.position.x = NAN; }), HasSubstr("position"));
    EXPECT_THAT(error_after([](InstanceEntry& entry) { entry.timing.speed = 0; }), HasSubstr("speed"));
    EXPECT_THAT(error_after([](InstanceEntry& entry) { entry.reaches.push_back({{"a"}, {7}}); }), HasSubstr("target"));
    EXPECT_THAT(error_after([](InstanceEntry& entry) { entry.attachment = {entry.id, {"a"}}; }), HasSubstr("attach"));
    EXPECT_EQ(error_after([](InstanceEntry& entry) { entry.hidden = {{"no/such/bone"}}; }), "");
}

} // namespace
} // namespace rigscope
