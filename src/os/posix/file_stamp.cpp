#include "os/file_stamp.h"

#include <sys/stat.h>

namespace rigscope::os {

FileStamp stamp_of(const std::filesystem::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0)
        return {};
    using Clock = std::chrono::system_clock;
    const auto changed = std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec);
    return {.identity = status.st_ino,
            .size_bytes = static_cast<uint64_t>(status.st_size),
            .written = Clock::time_point(std::chrono::duration_cast<Clock::duration>(changed))};
}

} // namespace rigscope::os
