#include "clips/labels.h"

#include "base/files.h"
#include "base/shared_prefix.h"
#include "base/text.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Whether it is what an exporter calls a clip that nobody named, with or without a number.
bool is_a_stock_name(std::string_view name) {
    constexpr std::array stock_names{
        "",       "take",  "anim",    "animation",    "animstack", "clip",      "action",      "armatureaction",
        "motion", "scene", "default", "default take", "layer",     "baselayer", "unreal take", "animationset"};
    name.remove_prefix(name.rfind('|') + 1);
    return std::ranges::count(stock_names, to_lower(name.substr(0, name.find_last_not_of("0123456789 ._-") + 1))) > 0;
}

std::string full_label(const ListedClip& listed, const ClipLibrary& library) {
    const std::string& name = listed.clip->name;
    for (const ListedClip& other : library.clips) {
        if (listed.origin == ClipOrigin::Mirrored && other.origin == ClipOrigin::Borrowed &&
            other.clip->name == listed.name_in_file)
            return full_label(other, library) + " mirrored";
    }
    if (listed.borrowed_file == none || name != listed.name_in_file)
        return name;
    const BorrowedFile& file = library.sources.borrowed[listed.borrowed_file];
    if (!contains_ignoring_case(name, "mixamo.com") && !(file.model->clips.size() == 1 && is_a_stock_name(name)))
        return name;
    const std::string stem = shown(file.path.stem());
    const bool is_taken = std::ranges::any_of(library.clips, [&](const ListedClip& other) {
        return &other != &listed && (other.clip->name == stem || other.label == stem);
    });
    return is_taken ? std::format("{} ({})", stem, name) : stem;
}

} // namespace

void label_clips(ClipLibrary& library) {
    std::vector<std::string> labels;
    for (ListedClip& listed : library.clips)
        listed.label = labels.emplace_back(full_label(listed, library));
    const std::string prefix = shared_prefix(labels);
    for (ListedClip& listed : library.clips)
        listed.label.erase(0, shared_prefix_length(listed.label, prefix));
}

std::vector<int> clips_matching(const ClipLibrary& library, std::string_view search) {
    const std::vector<std::string_view> words = split(search, " ");
    std::vector<int> found;
    for (int clip = 0; clip < std::ssize(library.clips); ++clip) {
        const ListedClip& listed = library.clips[clip];
        if (std::ranges::all_of(words, [&](std::string_view word) {
                return contains_ignoring_case(listed.label, word) || contains_ignoring_case(listed.clip->name, word);
            }))
            found.push_back(clip);
    }
    return found;
}

} // namespace rigscope
