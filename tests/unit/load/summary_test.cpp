#include "load/summary.h"
#include "support/models.h"

#include <gmock/gmock.h>

namespace rigscope {
namespace {

TEST(FileSummary, ReadsBackWholeOrNotAtAll) {
    const std::string bytes = summary_bytes({1, 2, 3, 4, 5, " why", {1, 1, {9, 8, 7, 6}}});
    const FileSummary back = parse_summary(bytes).value();
    EXPECT_EQ(std::tuple(back.bones, back.triangles, back.clips, back.errors, back.warnings, back.problem),
              std::tuple(1U, 2U, 3U, 4U, 5U, " why"));
    EXPECT_THAT(back.thumbnail.pixels, testing::ElementsAre(9, 8, 7, 6));
    for (size_t size = 0; size < bytes.size(); ++size)
        EXPECT_FALSE(parse_summary(bytes.substr(0, size))) << size;
}

TEST(SummaryCache, MissesAChangedFileAndKeepsWithinItsBound) {
    const TempFolder folder;
    const SummaryCache cache(folder.path() / "cache");
    const std::string key = SummaryCache::key_of(folder.write("a.x", "one"));
    const std::string bytes = summary_bytes({.bones = 7});
    cache.store(key, bytes);
    EXPECT_FALSE(cache.find(SummaryCache::key_of(folder.write("a.x", "another"))));
    cache.trim(key.size() + bytes.size());
    EXPECT_EQ(cache.find(key).value().bones, 7U);
    cache.trim(key.size() + bytes.size() - 1);
    EXPECT_FALSE(cache.find(key));
}

} // namespace
} // namespace rigscope
