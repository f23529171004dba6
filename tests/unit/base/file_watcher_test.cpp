#include "base/file_watcher.h"
#include "support/models.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(FileWatcher, ReportsAChangeOnceItHasSettled) {
    const TempFolder folder;
    const std::filesystem::path file = folder.write("tank.fbx", "old");
    const auto later = std::chrono::system_clock::now() + std::chrono::hours(1);
    FileWatcher watcher;
    EXPECT_THAT(watcher.poll({file}, later), IsEmpty());
    EXPECT_THAT(watcher.poll({file}, later), IsEmpty());
    folder.write("tank.fbx", "newer");
    EXPECT_THAT(watcher.poll({file}, later), IsEmpty());
    EXPECT_THAT(watcher.poll({file}, later), ElementsAre(file));
    EXPECT_THAT(watcher.poll({file}, later), IsEmpty());
}

TEST(FileWatcher, ReportsWhatWasWrittenBetweenTheReadingAndTheFirstLook) {
    const TempFolder folder;
    const std::filesystem::path file = folder.write("tank.fbx", "new");
    const std::set files{file, folder.path() / "absent.def"};
    const auto earlier = std::chrono::system_clock::now() - std::chrono::hours(1);
    FileWatcher watcher;
    EXPECT_THAT(watcher.poll(files, earlier), IsEmpty());
    EXPECT_THAT(watcher.poll(files, earlier), ElementsAre(file));
    EXPECT_THAT(watcher.poll(files, earlier), IsEmpty());
}

} // namespace
} // namespace rigscope
