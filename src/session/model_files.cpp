#include "session/model_files.h"

#include "base/files.h"
#include "import/import.h"

#include <set>

namespace rigscope {

namespace fs = std::filesystem;

std::vector<fs::path> models_in(const fs::path& folder, FolderDepth depth) {
    const std::vector<std::string> readable = model_extensions();
    std::set<std::string> extensions(readable.begin(), readable.end());
    // Assimp claims these too, but in a game's folders they are seldom models.
    for (const char* doubtful : {".xml", ".zip", ".raw", ".pk3", ".mesh", ".ter", ".acc"})
        extensions.erase(doubtful);

    std::vector<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end; entry.increment(error)) {
        if (depth == FolderDepth::TopOnly)
            entry.disable_recursion_pending();
        if (std::error_code ignored; extensions.contains(lower_extension(*entry)) && !entry->is_directory(ignored))
            files.push_back(*entry);
    }
    return files;
}

bool is_a_folder(const fs::path& path) {
    std::error_code error;
    return fs::is_directory(path, error);
}

} // namespace rigscope
