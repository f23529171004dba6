#include "session/watch.h"

#include "clips/takes_source.h"

#include <algorithm>

namespace rigscope {

std::optional<Call> Watch::poll(const SessionState& state) {
    std::set<std::filesystem::path> files = files_behind(state.scene());
    for (const ModelFile& file : state.assets.model_files()) { // with those that only an undo would bring back
        files.insert(file.path);
        std::ranges::copy(takes_places(file.path), std::inserter(files, files.end()));
        if (const Result<SharedModel>& model = *state.assets.find(file))
            files.merge(parts_in_other_files(**model));
    }
    for (const Shared<InstanceEntry>& entry : state.work.document.instances) {
        for (const Fix& fix : entry->files.fixes)
            files.insert(fix.file);
    }
    files.erase("");

    std::set<std::filesystem::path> fresh = watcher_.poll(files, state.reading_began);
    if (fresh.empty())
        return std::nullopt;
    changed_.merge(fresh);
    Call call{"reload"};
    for (const std::filesystem::path& file : changed_)
        call.words.push_back(to_word(file));
    return call;
}

} // namespace rigscope
