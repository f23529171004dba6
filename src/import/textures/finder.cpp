#include "import/textures/finder.h"

#include "base/files.h"
#include "base/text.h"
#include "image/decode.h"
#include "os/path.h"

#include <algorithm>

namespace rigscope {
namespace {

namespace fs = std::filesystem;

bool is_ordinary_file(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error);
}

bool is_folder(const fs::path& path) {
    std::error_code error;
    return fs::is_directory(path, error);
}

std::string search_name(const fs::path& name) {
    return to_lower(decode_path(name));
}

bool is_texture_folder(const std::string& name, const std::string& model_stem) {
    constexpr std::array<std::string_view, 9> usual{"tex", "texs",    "maps",      "images",      "image",
                                                    "img", "bitmaps", "materials", "sourceimages"};
    return name.contains("textur") || name == model_stem || name == model_stem + ".fbm" ||
           std::ranges::find(usual, name) != usual.end();
}

/// UNC paths, URLs, and the folders where automounters show other machines.
bool is_network_path(const std::string& slashed) {
    return slashed.starts_with("//") || slashed.contains("://") || slashed.starts_with("/net/") ||
           slashed.starts_with("/smb/");
}

std::vector<std::string> parts_of(std::string_view name) {
    std::vector<std::string> parts;
    for (const std::string_view part : split(trim(name), std::string_view("/\\\0", 3)))
        parts.emplace_back(part);
    return parts;
}

} // namespace

TextureFinder::TextureFinder(const Path& model, std::span<const std::string> user_folders)
    : model_folder_(full_path(model).parent_path()), roots_{model_folder_} {
    for (const std::string& folder : user_folders)
        texture_folders_.push_back(full_path(os::path_from_utf8(folder)));
    roots_.insert(roots_.end(), texture_folders_.begin(), texture_folders_.end());
    roots_.push_back(model_folder_.parent_path());
    const std::string stem = search_name(model.stem());
    for (const Path& place : {model_folder_, model_folder_.parent_path()}) {
        for (const auto& [name, path] : listing(place)) {
            if (is_texture_folder(name, stem) && is_folder(path))
                texture_folders_.push_back(path);
        }
    }
}

std::vector<fs::path> TextureFinder::searched_folders() const {
    std::vector<Path> folders = roots_;
    for (const Path& folder : texture_folders_) {
        if (std::ranges::find(folders, folder) == folders.end())
            folders.push_back(folder);
    }
    return folders;
}

std::optional<fs::path> TextureFinder::find(std::span<const std::string> names) {
    std::vector<std::string> spellings(names.begin(), names.end());
    for (const std::string& name : names) {
        if (std::string decoded = percent_decoded(name); decoded != name)
            spellings.push_back(std::move(decoded));
    }
    const auto find_any = [&](const std::vector<std::string>& candidates) {
        std::optional<Path> found;
        for (const std::string& name : candidates)
            found = found ? found : find_as_named(name);
        for (const std::string& name : candidates)
            found = found ? found : find_by_tail(parts_of(name));
        for (const std::string& name : candidates)
            found = found ? found : find_in_texture_folders(parts_of(name));
        return found;
    };
    if (auto found = find_any(spellings))
        return found;

    std::vector<std::string> renamed;
    for (const std::string_view extension : image_extensions) {
        for (const std::string& name : spellings) {
            const size_t dot = name.find_last_of("./\\");
            const bool has_extension = dot != std::string::npos && name[dot] == '.';
            renamed.push_back((has_extension ? name.substr(0, dot) : name) + std::string(extension));
        }
    }
    return find_any(renamed);
}

std::optional<fs::path> TextureFinder::find_as_named(const std::string& name) {
    std::string slashed(trim(name));
    std::ranges::replace(slashed, '\\', '/');
    if (slashed.starts_with("file:///"))
        slashed.erase(0, std::string_view("file://").size());
    if (is_network_path(slashed))
        return std::nullopt;
    if (os::path_from_utf8(slashed.substr(std::min<size_t>(1, slashed.size()))).has_root_name())
        slashed.erase(0, 1); // as of file:///C:/
    if (const Path path = os::path_from_utf8(slashed); path.has_root_path())
        return is_ordinary_file(path) ? std::optional(path) : std::nullopt;
    return resolve(model_folder_, parts_of(slashed));
}

std::optional<fs::path> TextureFinder::find_by_tail(const Parts& parts) {
    const auto last_step_up = std::find(parts.rbegin(), parts.rend(), "..");
    for (auto start = last_step_up.base(); start != parts.end(); ++start) {
        for (const Path& root : roots_) {
            if (auto found = resolve(root, {start, parts.end()}))
                return found;
        }
    }
    return std::nullopt;
}

std::optional<fs::path> TextureFinder::find_in_texture_folders(const Parts& parts) {
    if (parts.empty())
        return std::nullopt;
    index_texture_folders();
    // Of files with this name, the one whose folders match most of the path; then the shallowest.
    std::optional<Path> best;
    size_t best_match = 0;
    const auto [first, last] = deep_index_->equal_range(to_lower(parts.back()));
    for (auto entry = first; entry != last; ++entry) {
        size_t match = 0;
        for (Path path = entry->second;
             match < parts.size() && search_name(path.filename()) == to_lower(parts[parts.size() - 1 - match]);
             path = path.parent_path())
            ++match;
        if (match > best_match) {
            best = entry->second;
            best_match = match;
        }
    }
    return best;
}

std::optional<fs::path> TextureFinder::resolve(Path folder, std::span<const std::string> parts) {
    for (size_t i = 0; i < parts.size(); ++i) {
        const auto fits = i + 1 == parts.size() ? is_ordinary_file : is_folder;
        if (const Path part = os::path_from_utf8(parts[i]); !part.has_root_name() && fits(folder / part)) {
            folder /= part;
            continue;
        }
        const auto [first, last] = listing(folder).equal_range(to_lower(parts[i]));
        const auto match = std::find_if(first, last, [&](const auto& entry) { return fits(entry.second); });
        if (match == last)
            return std::nullopt;
        folder = match->second;
    }
    return parts.empty() ? std::nullopt : std::optional(full_path(folder));
}

const std::multimap<std::string, fs::path>& TextureFinder::listing(const Path& folder) {
    const auto [known, added] = listings_.try_emplace(folder);
    if (added) {
        std::vector<Path> paths;
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
            paths.push_back(entry->path());
        std::ranges::sort(paths); // the result must not depend on the file system's order
        for (const Path& path : paths)
            known->second.emplace(search_name(path.filename()), path);
    }
    return known->second;
}

void TextureFinder::index_texture_folders() {
    constexpr size_t most_folders = 2000;
    if (deep_index_)
        return;
    deep_index_.emplace();
    std::vector<Path> folders = texture_folders_;
    for (size_t visited = 0; visited < std::min(folders.size(), most_folders); ++visited) {
        for (const auto& [name, path] : listing(folders[visited])) {
            std::error_code error;
            if (is_ordinary_file(path))
                deep_index_->emplace(name, path);
            else if (is_folder(path) && !fs::is_symlink(path, error))
                folders.push_back(path);
        }
    }
}

} // namespace rigscope
