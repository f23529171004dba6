#pragma once

#include "load/summary.h"
#include "os/child_process.h"

#include <condition_variable>
#include <functional>
#include <map>
#include <set>
#include <thread>

namespace rigscope {

using SharedSummary = std::shared_ptr<const FileSummary>;

/// Gets the summaries of files in the background: from the cache, or else from a child process each. No call waits
/// for a disk or a child.
class Summaries {
public:
    static constexpr size_t most_in_memory = 400; ///< beyond those that are wanted
    static constexpr uintmax_t most_bytes_on_disk = 256U << 20U;

    /// `on_ready` is called from another thread when one that is in view has come. `worker` is a program that knows
    /// the `summary_command`.
    Summaries(std::filesystem::path cache_folder, std::function<void()> on_ready, std::string worker);
    Summaries(const Summaries&) = delete;
    Summaries& operator=(const Summaries&) = delete;
    ~Summaries();

    /// In place of what was wanted before, the most urgent first. The first `in_view` of them are on the screen.
    void want(std::vector<std::filesystem::path> files, size_t in_view);
    /// Null until it has come.
    SharedSummary find(const std::filesystem::path& file) const;
    /// Has each looked up again, since its file may have changed.
    void forget();

private:
    enum class Stage : uint8_t { Unknown, NotCached, Taken, Ready };

    struct Entry {
        Stage stage = Stage::Unknown;
        SharedSummary summary;
    };

    /// Waits for a wanted file at that stage. Nothing once the work is to end.
    std::optional<std::filesystem::path> take(Stage stage);
    /// Without a summary, the file is left to be made.
    void settle(const std::filesystem::path& file, std::optional<FileSummary> summary);
    void read_cache();
    void make_missing();
    FileSummary make(const std::filesystem::path& file);

    SummaryCache cache_;
    std::function<void()> on_ready_;
    std::string worker_;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<std::filesystem::path> wanted_;
    size_t in_view_ = 0;
    std::map<std::filesystem::path, Entry> entries_;
    std::set<os::ChildProcess*> children_;
    size_t made_ = 0;
    bool ends_ = false;
    std::vector<std::jthread> threads_; ///< last, so that they end before the other members do
};

} // namespace rigscope
