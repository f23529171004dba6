#include "base/file_watcher.h"

namespace rigscope {

std::set<std::filesystem::path> FileWatcher::poll(const std::set<std::filesystem::path>& files,
                                                  std::chrono::system_clock::time_point reading_began) {
    std::erase_if(watched_, [&](const auto& entry) { return !files.contains(entry.first); });
    std::set<std::filesystem::path> changed;
    for (const std::filesystem::path& file : files) {
        const os::FileStamp stamp = os::stamp_of(file);
        const auto [entry, is_new] = watched_.try_emplace(file);
        Watched& watched = entry->second;
        if (is_new && stamp.written < reading_began)
            watched.reported = stamp; // this is the version that was read

        const bool settled = !is_new && stamp == watched.last_seen;
        watched.last_seen = stamp;
        if (settled && stamp != watched.reported) {
            watched.reported = stamp;
            changed.insert(file);
        }
    }
    return changed;
}

} // namespace rigscope
