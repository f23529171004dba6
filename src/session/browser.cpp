#include "session/browser.h"

#include "base/files.h"
#include "base/text.h"
#include "os/path.h"
#include "session/model_files.h"

#include <algorithm>

namespace rigscope {
namespace {

namespace fs = std::filesystem;

bool is_listed_before(const Browser::File& a, const Browser::File& b) {
    return std::tie(a.key, a.name) < std::tie(b.key, b.name);
}

} // namespace

std::string natural_key(std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    constexpr size_t longest_number = 255;
    const std::string lowered = to_lower(name);
    std::string key;
    for (size_t i = 0; i < lowered.size();) {
        const char letter = lowered[i];
        if (!digits.contains(letter)) {
            // These two come before any letter, so that walk.fbx leads walk-fast.fbx.
            key += letter == '.' ? '\1' : letter == '/' ? '\2' : letter;
            ++i;
            continue;
        }
        const size_t end = std::min(lowered.find_first_not_of(digits, i), lowered.size());
        const size_t first = std::min(lowered.find_first_not_of('0', i), end);
        key += {'0', static_cast<char>(std::min(end - first, longest_number))}; // a longer number is a larger one
        key.append(lowered, first, end - first);
        i = end;
    }
    return key;
}

void Browser::choose(const fs::path& folder) {
    folder_ = full_path(folder / "x").parent_path();
    is_chosen_ = true;
    search_.clear();
    read_again();
}

void Browser::follow(const fs::path& opened) {
    if (opened.empty() && is_chosen_)
        return;
    current_ = opened;
    if (is_listed_ && std::ranges::count(files_, opened, &File::path) > 0)
        return;
    const bool lies_inside = is_chosen_ && std::ranges::mismatch(folder_, opened).in1 == folder_.end();
    if (!lies_inside) {
        folder_ = opened.parent_path();
        is_chosen_ = false;
        search_.clear();
    }
    read_again();
}

void Browser::read_again() {
    is_listed_ = false;
    ++revision_;
}

void Browser::search_for(std::string words) {
    search_ = std::move(words);
    if (is_listed_)
        filter();
}

Browser::File Browser::describe(const fs::path& path) const {
    const std::string name = os::path_to_utf8(path.lexically_relative(folder_));
    return {path, name, natural_key(name), to_lower(name)};
}

void Browser::list() const {
    if (std::exchange(is_listed_, true))
        return;
    files_.clear();
    for (const fs::path& path : models_in(folder_, is_chosen_ ? FolderDepth::Any : FolderDepth::TopOnly)) {
        // Archives from a Mac hold a hidden ._twin of each file.
        if (File file = describe(path); !file.name.starts_with('.') && !file.name.contains("/."))
            files_.push_back(std::move(file));
    }
    std::ranges::sort(files_, is_listed_before);
    filter();
}

void Browser::filter() const {
    const std::string lowered = to_lower(search_);
    const std::vector<std::string_view> words = split(lowered, " \t");
    matches_.clear();
    std::ranges::copy_if(files_, std::back_inserter(matches_), [&](const File& file) {
        return std::ranges::all_of(words, [&](std::string_view word) { return file.lowered.contains(word); });
    });
}

size_t Browser::file_count() const {
    list();
    return files_.size();
}

std::span<const Browser::File> Browser::matches() const {
    list();
    return matches_;
}

const Browser::File* Browser::neighbour(bool next) const {
    const std::span<const File> files = matches();
    if (files.empty())
        return nullptr;
    if (std::ranges::mismatch(folder_, current_).in1 != folder_.end())
        return next ? &files.front() : &files.back();
    const auto [first, after] = std::equal_range(files.begin(), files.end(), describe(current_), is_listed_before);
    if (next)
        return after == files.end() ? nullptr : &*after;
    return first == files.begin() ? nullptr : &*std::prev(first);
}

} // namespace rigscope
