#include "document/instance_files.h"

#include "base/files.h"
#include "document/applied_fixes.h"
#include "os/path.h"

#include <algorithm>

namespace rigscope {

namespace fs = std::filesystem;

bool is_scene_file(const fs::path& path) {
    return lower_extension(path) == scene_extension;
}

InstanceFiles files_of(const Instance& instance) {
    const ClipSources& sources = instance.library->sources;
    InstanceFiles files{.model = instance.file,
                        .borrowed = sources.borrowed,
                        .body = sources.body,
                        .mirrored = sources.mirrored,
                        .made = sources.made};
    if (sources.takes.chosen)
        files.takes = sources.takes.path;
    if (sources.takes.text != sources.takes.saved_text) {
        files.takes_text = sources.takes.text;
        files.takes_base = sources.takes.saved_text;
    }
    for (BorrowedFile& file : files.borrowed)
        file.model = nullptr;
    if (instance.fixes)
        files.fixes = instance.fixes->list;
    return files;
}

BorrowedFile newly_borrowed(const fs::path& path) {
    return {.path = full_path(path), .retarget = RetargetMode::Auto};
}

void add_models_needed(const InstanceFiles& files, std::vector<ModelFile>& needed) {
    const auto need = [&](const ModelFile& file) {
        if (std::ranges::find(needed, file) == needed.end())
            needed.push_back(file);
    };
    need(files.model);
    for (const BorrowedFile& file : files.borrowed)
        need({file.path, files.model.options});
}

void add_options(const OpenOptions& options, InstanceFiles& files) {
    ImportOptions& own = files.model.options;
    if (options.import.importer != Importer::Auto)
        own.importer = options.import.importer;
    if (options.import.ticks_per_second > 0)
        own.ticks_per_second = options.import.ticks_per_second;
    for (const std::string& folder : options.import.texture_folders)
        own.texture_folders.push_back(os::path_to_utf8(full_path(os::path_from_utf8(folder) / "x").parent_path()));
    if (!options.takes.empty()) {
        files.takes = full_path(options.takes);
        files.takes_text.reset();
        files.takes_base.reset();
    }
    for (const fs::path& path : options.animations)
        files.borrowed.push_back(newly_borrowed(path));
    for (BorrowedFile& file : files.borrowed)
        file.retarget = options.retarget.value_or(file.retarget);
}

bool is_missing(const fs::path& path) {
    std::error_code error;
    return !fs::exists(path, error);
}

fs::path relocated(const fs::path& path, const fs::path& from, const fs::path& to) {
    if (path.empty() || !is_missing(path))
        return path;
    const fs::path moved =
        path == from ? to : os::path_from_folder(to.parent_path(), os::way_from_folder(from.parent_path(), path));
    return is_missing(moved) ? path : full_path(moved);
}

} // namespace rigscope
