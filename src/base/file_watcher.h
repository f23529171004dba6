#pragma once

#include "os/file_stamp.h"

#include <chrono>
#include <filesystem>
#include <map>
#include <set>

namespace rigscope {

/// Notices changed files by asking, which works on shared folders too, where no event comes.
class FileWatcher {
public:
    /// Those of the files that have changed, and then stayed as they are since the last call, so that one that is
    /// still being written does not count. A file is watched from the first call that lists it, and has
    /// changed already if it was written after `reading_began`.
    std::set<std::filesystem::path> poll(const std::set<std::filesystem::path>& files,
                                         std::chrono::system_clock::time_point reading_began);

private:
    struct Watched {
        os::FileStamp reported;
        os::FileStamp last_seen;
    };

    std::map<std::filesystem::path, Watched> watched_;
};

} // namespace rigscope
