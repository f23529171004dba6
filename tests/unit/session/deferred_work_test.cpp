#include "session/script.h"
#include "session/session.h"
#include "support/keyed_fbx.h"
#include "support/models.h"
#include "support/near.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

class DeferringLoad : public ModelLoad {
public:
    explicit DeferringLoad(ModelFile file) : file_(std::move(file)) {}

    ImportStage stage() const override { return ImportStage::Reading; }
    bool done() const override { return true; }
    Result<SharedModel> take() override {
        return std::make_shared<const Model>(import_model(file_.path, file_.options, {}, {.most_samples = 0}).value());
    }

private:
    ModelFile file_;
};

/// Whatever is done to a clip must come out the same whether its tracks have samples or still have their curves.
class DeferredWork : public testing::TestWithParam<const char*> {
protected:
    void run(std::string_view script) {
        for (Session* const session : {&at_once, &deferring}) {
            ScriptReader reader(script, folder.path());
            while (const std::optional<Call> call = reader.next().value()) {
                const Result<> done = session->run(*call).result;
                ASSERT_TRUE(done) << done.error().message;
            }
        }
    }

    TempFolder folder;
    Session at_once;
    Session deferring{{.load = [](const ModelFile& file) { return std::make_unique<DeferringLoad>(file); }}};
};

TEST_P(DeferredWork, PosesAreThoseOfBakedClips) {
    folder.write("keyed.fbx", keyed_fbx(1));
    folder.write("other.fbx", replaced(keyed_fbx(2), "Take0", "Other"));
    folder.write("askew.fbx", replaced(replaced(keyed_fbx(3), "Take0", "Other"), R"("A",1,0,0)", R"("A",0,0,1)"));
    run("open keyed.fbx\nclip Take0");
    ASSERT_NE(deferring.scene().instances.at(0).clip()->tracks.at(0).angles, nullptr);
    run(GetParam());
    for (const double time : {0.07, 0.31, 0.48, 0.9}) {
        run(std::format("time {}", time));
        const std::vector<glm::mat4>& wanted = at_once.poses()[0].world.bone_to_world;
        for (size_t bone = 0; bone < wanted.size(); ++bone)
            EXPECT_TRUE(near(deferring.poses()[0].world.bone_to_world[bone], wanted[bone], 1e-3F)) << time;
    }
}

INSTANTIATE_TEST_SUITE_P(After, DeferredWork,
                         testing::Values("", "cut Part 5 25\nclip Part", "mirror Take0\nclip 'Take0 mirrored'",
                                         "animation other.fbx\nclip Other",
                                         "animation askew.fbx\nretarget auto\nclip Other", "up +z", "scale 3",
                                         "pivot arm_l=0.5,0,0", "remove-bone hand_l",
                                         "frame 10\nrotate spine=x:20\nset-key", "trim 5 25", "retime 2",
                                         "reverse-clip", "close-loop 10", "smooth 8 14",
                                         "export back.glb\nopen back.glb\nclip Take0"));

} // namespace
} // namespace rigscope
