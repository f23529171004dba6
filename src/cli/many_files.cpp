#include "cli/many_files.h"

#include "base/files.h"
#include "cli/commands.h"
#include "os/path.h"
#include "session/model_files.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

namespace rigscope::cli {

Result<std::vector<std::filesystem::path>> files_named_by(std::span<const std::string> arguments) {
    std::vector<std::filesystem::path> all;
    for (const std::string& word : arguments) {
        const std::filesystem::path argument = os::path_from_utf8(word);
        std::vector files = is_a_folder(argument) ? models_in(argument, FolderDepth::Any) : std::vector{argument};
        if (files.empty())
            return fail("{}: this folder holds no models", shown(argument));
        std::ranges::sort(files);
        all.insert(all.end(), files.begin(), files.end());
    }
    return all;
}

void work_on_each(size_t count, std::string_view verb, const std::function<void(size_t)>& work) {
    std::atomic<size_t> next = 0;
    std::mutex progress;
    size_t done = 0;
    const auto take_turns = [&] {
        for (size_t i = next++; i < count; i = next++) {
            work(i);
            const std::scoped_lock lock(progress);
            show_progress(verb, ++done, count);
        }
    };
    std::vector<std::jthread> workers(std::min<size_t>(std::max(std::thread::hardware_concurrency(), 1U), count));
    for (std::jthread& worker : workers)
        worker = std::jthread(take_turns);
}

} // namespace rigscope::cli
