#pragma once

#include "base/file_watcher.h"
#include "session/state.h"

namespace rigscope {

/// Notices when a model, a texture, a takes.def or a terrain's image changes on disk, or a missing file comes back.
class Watch {
public:
    /// The `reload` to run, if there is anything new.
    std::optional<Call> poll(const SessionState& state);
    /// Until then each reload takes in the earlier changes too, since a model may have had to wait for its texture.
    void note_reloaded() { changed_.clear(); }

private:
    FileWatcher watcher_;
    std::set<std::filesystem::path> changed_;
};

} // namespace rigscope
