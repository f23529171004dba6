#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rigscope {

/// Finds the local file that a model means by a texture's name. docs/formats.md gives the order of the search.
class TextureFinder {
public:
    TextureFinder(const std::filesystem::path& model, std::span<const std::string> user_folders);

    /// `names` are one texture's paths in UTF-8, as any system spells them.
    std::optional<std::filesystem::path> find(std::span<const std::string> names);
    /// Only the first step of that search.
    std::optional<std::filesystem::path> find_as_named(const std::string& name);

    /// The folders that a search covers.
    std::vector<std::filesystem::path> searched_folders() const;

private:
    using Path = std::filesystem::path;
    using Parts = std::vector<std::string>;

    std::optional<Path> find_by_tail(const Parts& parts);
    std::optional<Path> find_in_texture_folders(const Parts& parts);
    std::optional<Path> resolve(Path folder, std::span<const std::string> parts);
    const std::multimap<std::string, Path>& listing(const Path& folder);
    void index_texture_folders();

    Path model_folder_;
    std::vector<Path> roots_;           ///< where tails are tried
    std::vector<Path> texture_folders_; ///< searched at any depth
    /// By lower-case name, for each folder that has been listed.
    std::map<Path, std::multimap<std::string, Path>> listings_;
    std::optional<std::multimap<std::string, Path>> deep_index_;
};

} // namespace rigscope
