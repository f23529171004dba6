#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace rigscope {

/// Sorts as people do: whatever the case, `2` before `10`, and a folder's files together.
std::string natural_key(std::string_view name);

/// The models of one folder, a search among them, and the place that flipping has reached. It is no part of the work.
/// The folder is not read until its files are asked for.
class Browser {
public:
    struct File {
        std::filesystem::path path;
        std::string name;    ///< from the folder on
        std::string key;     ///< its `natural_key`
        std::string lowered; ///< for the search
    };

    /// With its subfolders. It stays until a file from elsewhere is opened.
    void choose(const std::filesystem::path& folder);
    /// Turns to this file, and to its own folder if it is not in the list. An empty path says that nothing is open.
    void follow(const std::filesystem::path& opened);
    void read_again();
    /// Keeps the files whose names hold each of the words.
    void search_for(std::string words);
    void go_to(const std::filesystem::path& file) { current_ = file; }

    /// Empty if there is none.
    const std::filesystem::path& folder() const { return folder_; }
    bool is_chosen() const { return is_chosen_; }
    const std::string& search() const { return search_; }
    /// The file that is shown, is loading or has just failed to.
    const std::filesystem::path& current() const { return current_; }
    /// Changes whenever the files may have.
    int revision() const { return revision_; }

    size_t file_count() const;
    /// Those that the search keeps, in natural order.
    std::span<const File> matches() const;
    /// The match after or before the current file, which need not be a match itself. Null at the end.
    const File* neighbour(bool next) const;

private:
    File describe(const std::filesystem::path& path) const;
    void list() const;
    void filter() const;

    std::filesystem::path folder_;
    bool is_chosen_ = false;
    std::string search_;
    std::filesystem::path current_;
    int revision_ = 0;
    mutable bool is_listed_ = false;
    mutable std::vector<File> files_;
    mutable std::vector<File> matches_;
};

} // namespace rigscope
