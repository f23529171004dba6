#include "load/load.h"
#include "support/model_bytes.h"
#include "support/models.h"

#include <gmock/gmock.h>

#include <fstream>
#include <semaphore>

namespace rigscope {
namespace {

using testing::ElementsAre;

/// Shell scripts stand in for the worker.
class LoadTest : public testing::Test {
protected:
    /// It says the bytes and then runs the commands, in the test's folder.
    std::string worker(std::string_view says, std::string_view commands = "") const {
        folder.write("says", says);
        const std::filesystem::path script =
            folder.write("worker", std::format("#!/bin/sh\ncd \"${{0%/*}}\"\nulimit -c 0\ncat says\n{}\n", commands));
        std::filesystem::permissions(script, std::filesystem::perms::owner_all);
        return script.string();
    }

    static std::string error_of(const std::string& program) {
        const Result<SharedModel> model = Load("tank.fbx", {}, {}, {program}).take();
        return model ? "it loaded" : model.error().message;
    }

    static std::string model_message() { return 'm' + bytes_of(model_of({{.name = "hull"}})); }
    static std::string stage_message(ImportStage stage) { return {'s', static_cast<char>(stage)}; }

    TempFolder folder;
};

TEST_F(LoadTest, ReportsEachStageAndThenTheModel) {
    std::atomic<int> changes = 0;
    const std::string says = stage_message(ImportStage::Meshes) + stage_message(ImportStage::Clips) + model_message();
    Load load("tank.fbx", {}, [&] { ++changes; }, {worker(says)});
    EXPECT_THAT(bone_names(*load.take().value()), ElementsAre("hull"));
    EXPECT_TRUE(load.done());
    EXPECT_EQ(load.stage(), ImportStage::Clips);
    EXPECT_EQ(changes, 3);
}

TEST_F(LoadTest, TheWorkerGetsThePathAndTheOptions) {
    const ImportOptions options{Importer::Assimp, {"a b", "c"}, 30};
    EXPECT_EQ(Load("my tank.x", options, {}, {worker("e", R"(printf '%s|' "$@")")}).take().error().message,
              "--import-worker|my tank.x|assimp|30|every|a b|c|");
}

TEST_F(LoadTest, TheLastErrorCountsUnlessAModelFollows) {
    EXPECT_EQ(error_of(worker("efirst\nesecond\n")), "second");
    EXPECT_EQ(error_of(worker("efirst\n", "kill -ABRT $$")), "first");
    EXPECT_EQ(error_of(worker("efirst\n" + model_message())), "it loaded");
}

TEST_F(LoadTest, FieldsOfEverySizeCrossTheEndsOfTheBlocksThatAreRead) {
    Model model;
    for (const size_t size : {65'000, 1'000, 0, 200'000, 65'536, 7})
        model.variants.emplace_back(size, static_cast<char>('a' + model.variants.size()));
    const Result<SharedModel> loaded = Load("tank.fbx", {}, {}, {worker('m' + bytes_of(model))}).take();
    EXPECT_TRUE(loaded.value()->variants == model.variants);
}

TEST_F(LoadTest, AnAnswerCountsThoughThePipeStaysOpen) {
    const char* const lingering = "exec tail -f /dev/null";
    EXPECT_EQ(error_of(worker(model_message(), lingering)), "it loaded");
    EXPECT_EQ(error_of(worker("ebroken\n.", lingering)), "broken");
}

TEST_F(LoadTest, AWorkerThatDiesIsAnErrorThatSaysHow) {
    EXPECT_EQ(error_of(worker(model_message().substr(0, 40), "kill -SEGV $$")),
              "tank.fbx: the reader crashed on it (segmentation fault); it may be damaged");
    EXPECT_EQ(error_of(worker("", "kill -PROF $$")),
              "tank.fbx: the reader got stuck on it and was stopped; it is probably damaged");
    EXPECT_EQ(error_of(worker("", "kill -KILL $$")),
              "tank.fbx: the reader was killed, perhaps for using too much memory");
    EXPECT_EQ(error_of(worker("", "exit 3")), "tank.fbx: the reader ended without an answer (exit status 3)");
}

TEST_F(LoadTest, AMissingWorkerIsAnError) {
    const std::string absent = (folder.path() / "absent").string();
    EXPECT_EQ(error_of(absent), std::format("tank.fbx: cannot start {}: no such file or directory", absent));
}

TEST_F(LoadTest, CancellingEndsAWorkerThatHangs) {
    constexpr std::chrono::seconds patience(10);
    std::counting_semaphore<> changed(0);
    const std::string hanging =
        worker("", R"(awk '{ print $1 "-" $22 }' /proc/$$/stat >token; printf 's\1'; exec sleep 30)");
    auto load = std::make_unique<Load>("tank.fbx", ImportOptions(), [&] { changed.release(); }, WorkerSetup{hanging});
    ASSERT_TRUE(changed.try_acquire_for(patience));
    std::string token;
    std::ifstream(folder.path() / "token") >> token;
    EXPECT_TRUE(os::process_is_running(token));
    EXPECT_FALSE(load->done());

    const auto cancelled = std::chrono::steady_clock::now();
    load.reset();
    EXPECT_LT(std::chrono::steady_clock::now() - cancelled, patience);
    EXPECT_FALSE(os::process_is_running(token));
}

} // namespace
} // namespace rigscope
