#include "load/summaries.h"

#include "os/path.h"

#include <algorithm>

namespace rigscope {

namespace fs = std::filesystem;

Summaries::Summaries(fs::path cache_folder, std::function<void()> on_ready, std::string worker)
    : cache_(std::move(cache_folder)), on_ready_(std::move(on_ready)), worker_(std::move(worker)) {
    constexpr unsigned most_children = 8; // each holds a whole model
    // The cache has a thread of its own, so that what it holds never waits for a slow file.
    threads_.emplace_back([this] { read_cache(); });
    for (unsigned core = 1; core < std::clamp(std::thread::hardware_concurrency(), 2U, most_children + 1); ++core)
        threads_.emplace_back([this] { make_missing(); });
}

Summaries::~Summaries() {
    const std::scoped_lock lock(mutex_);
    ends_ = true;
    for (os::ChildProcess* const child : children_)
        child->kill();
    changed_.notify_all();
}

void Summaries::want(std::vector<fs::path> files, size_t in_view) {
    const std::scoped_lock lock(mutex_);
    in_view_ = std::min(in_view, files.size());
    if (files == wanted_)
        return;
    wanted_ = std::move(files);
    if (entries_.size() > wanted_.size() + most_in_memory) {
        const std::set<fs::path> kept(wanted_.begin(), wanted_.end());
        std::erase_if(entries_, [&](const auto& entry) {
            return entry.second.stage != Stage::Taken && !kept.contains(entry.first);
        });
    }
    changed_.notify_all();
}

SharedSummary Summaries::find(const fs::path& file) const {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(file);
    return found == entries_.end() ? nullptr : found->second.summary;
}

void Summaries::forget() {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [](const auto& entry) { return entry.second.stage != Stage::Taken; });
    changed_.notify_all();
}

std::optional<fs::path> Summaries::take(Stage stage) {
    for (std::unique_lock lock(mutex_); !ends_; changed_.wait(lock)) {
        for (const fs::path& file : wanted_) {
            if (Entry& entry = entries_[file]; entry.stage == stage) {
                entry.stage = Stage::Taken;
                return file;
            }
        }
    }
    return std::nullopt;
}

void Summaries::settle(const fs::path& file, std::optional<FileSummary> summary) {
    const std::scoped_lock lock(mutex_);
    if (!summary) {
        entries_[file] = {Stage::NotCached};
        return changed_.notify_all();
    }
    entries_[file] = {Stage::Ready, std::make_shared<const FileSummary>(std::move(*summary))};
    if (!ends_ && std::ranges::count(std::span(wanted_).first(in_view_), file) > 0)
        on_ready_();
}

void Summaries::read_cache() {
    while (const std::optional<fs::path> file = take(Stage::Unknown))
        settle(*file, cache_.find(SummaryCache::key_of(*file)));
}

void Summaries::make_missing() {
    constexpr size_t made_between_trims = 200;
    while (const std::optional<fs::path> file = take(Stage::NotCached)) {
        settle(*file, make(*file));
        std::unique_lock lock(mutex_);
        const bool trims = made_++ % made_between_trims == 0 && !ends_;
        lock.unlock();
        if (trims)
            cache_.trim(most_bytes_on_disk);
    }
}

FileSummary Summaries::make(const fs::path& file) {
    const std::string key = SummaryCache::key_of(file); // first, in case the file changes meanwhile
    const auto child = os::ChildProcess::start({worker_, std::string(summary_command), os::path_to_utf8(file)});
    if (!child)
        return {.problem = child.error().message};
    std::unique_lock lock(mutex_);
    if (ends_)
        return {};
    children_.insert(child->get());
    lock.unlock();
    const std::string bytes = (*child)->read_to_end();
    lock.lock();
    children_.erase(child->get());
    lock.unlock();

    std::optional<FileSummary> summary = parse_summary(bytes);
    if (!summary)
        return {.problem = "the program that looked at it ended without an answer"};
    // A failure is not kept: its cause may lie outside the file, as a missing buffer does.
    if (!summary->thumbnail.pixels.empty())
        cache_.store(key, bytes);
    return std::move(*summary);
}

} // namespace rigscope
