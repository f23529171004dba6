#include "base/files.h"
#include "os/path.h"
#include "support/models.h"
#include "ui/settings.h"

#include <gmock/gmock.h>

namespace rigscope::ui {
namespace {

TEST(Settings, Version1OpensWhole) {
    const TempFolder folder;
    const Settings settings = read_settings(folder.write("settings.json", data_file("settings-v1.json")));
    EXPECT_EQ(settings,
              (Settings{{1500, 900}, 222, 333, 144, {"/models/tank.fbx", os::path_from_utf8("/models/T\xFCr.x")}}));
}

TEST(Settings, WritingKeepsWhatItDoesNotKnow) {
    const TempFolder folder;
    const std::filesystem::path file = folder.write("settings.json", R"({"version": 1, "from_the_future": 7})");
    const Settings settings{.tree_width = 123, .recent_files = {"/a/b.fbx"}};
    ASSERT_TRUE(write_settings(file, settings));
    EXPECT_EQ(read_settings(file), settings);
    EXPECT_THAT(read_file(file).value(), testing::HasSubstr(R"("from_the_future": 7)"));
}

TEST(Settings, ADamagedFileIsSetAside) {
    const TempFolder folder;
    const std::filesystem::path file = folder.write("settings.json", "{oops");
    EXPECT_EQ(read_settings(file), Settings{});
    ASSERT_TRUE(write_settings(file, {}));
    EXPECT_EQ(read_file(folder.path() / "settings.json.bak").value(), "{oops");
}

} // namespace
} // namespace rigscope::ui
