#include "document/names.h"

#include "base/files.h"
#include "base/text.h"
#include "document/applied_fixes.h"
#include "document/moved_bone.h"
#include "scene/lookup.h"

#include <algorithm>

namespace rigscope {

Names::Names(SharedModel model, SharedLibrary library, std::vector<Skeleton> earlier,
             std::shared_ptr<const AppliedFixes> fixes)
    : model_(std::move(model)), library_(std::move(library)), earlier_(std::move(earlier)), fixes_(std::move(fixes)),
      morph_names_(morph_names(*model_)), clip_names_(clip_names(*library_)) {}

const Skeleton& Names::referred_bones() const {
    return fixes_ ? fixes_->skeleton : model_->bones;
}

ClipName Names::referred_clip(int index) const {
    return fixes_ && index != none ? ClipName{fixes_->clips.key_of(index)} : listed_clip(index);
}

Names::Match Names::match(const BonePath& path) const {
    if (path.text.empty())
        return {};
    const auto [entry, is_new] = matches_.try_emplace(path.text);
    Match& match = entry->second;
    if (is_new) {
        match.bone = bone_with_key(referred_bones(), path.text);
        if (match.bone == none) {
            match.bone = find_moved_bone(referred_bones(), path.text, earlier_);
            match.moved = match.bone != none;
        }
        if (fixes_ && match.bone != none)
            match.bone = fixes_->bones.now[match.bone];
        match.moved &= match.bone != none;
    }
    return match;
}

int Names::find(const MorphName& name) const {
    return fixes_ ? fixes_->morphs.find(name.text) : index_with_key(morph_names_, name.text);
}

std::pair<std::vector<int>, std::vector<std::string>> Names::clips_from(const std::filesystem::path& file) const {
    std::vector<int> clips;
    std::vector<std::string> names;
    for (int clip = 0; clip < std::ssize(library_->clips); ++clip) {
        const ListedClip& listed = library_->clips[clip];
        if (listed.borrowed_file != none && library_->sources.borrowed[listed.borrowed_file].path == file) {
            clips.push_back(clip);
            names.push_back(listed.name_in_file);
        }
    }
    return {clips, names};
}

int Names::find(const ClipName& name) const {
    if (name.text.empty())
        return none;
    if (name.file.empty())
        return fixes_ ? fixes_->clips.find(name.text) : index_with_key(clip_names_, name.text);
    const auto [clips, names] = clips_from(name.file);
    const int place = index_with_key(names, name.text);
    return place == none ? none : clips[place];
}

BonePath Names::bone(int index) const {
    if (index == none)
        return {};
    const auto [entry, is_new] = paths_.try_emplace(index);
    if (is_new) {
        // The slash is a spelling that every release reads, unless the whole path is shared too.
        const Skeleton& bones = referred_bones();
        const int referred = fixes_ ? fixes_->bones.before(index) : index;
        const std::string path = key_of_bone(bones, referred);
        const bool has_namesake = std::ranges::count(bones, bones[referred].name, &Bone::name) > 1;
        entry->second.text = has_namesake && bone_with_key(bones, '/' + path) == referred ? '/' + path : path;
    }
    return entry->second;
}

MorphName Names::morph(int index) const {
    return {fixes_ ? fixes_->morphs.key_of(index) : key_of_index(morph_names_, index)};
}

ClipName Names::listed_clip(int index) const {
    return {index == none ? "" : key_of_index(clip_names_, index)};
}

ClipName Names::clip(int index) const {
    if (index == none || library_->clips[index].borrowed_file == none)
        return referred_clip(index);
    const std::filesystem::path& file = library_->sources.borrowed[library_->clips[index].borrowed_file].path;
    const auto [clips, names] = clips_from(file);
    return {key_of_index(names, static_cast<int>(std::ranges::find(clips, index) - clips.begin())), file};
}

BonePath Names::saved(const BonePath& path) const {
    if (find(path) != none)
        return bone(find(path));
    if (bone_with_key(referred_bones(), path.text) != none) // a fix has removed it
        return path;
    const bool would_be_mistaken =
        !path.text.starts_with('/') && find_moved_bone(referred_bones(), path.text, {}) != none;
    return would_be_mistaken ? BonePath{'/' + path.text} : path;
}

ClipName Names::saved(const ClipName& name) const {
    if (find(name) != none)
        return referred_clip(find(name));
    // The name that the library would list it by.
    ClipName listed{name.text};
    const std::string stem = shown(name.file.stem());
    for (int attempt = 1; find(listed) != none; ++attempt)
        listed.text = attempt == 1 ? stem : std::format("{} {}", stem, attempt);
    return listed;
}

Result<int> Names::typed_bone(std::string_view word) const {
    return find_bone(model_->bones, word);
}

Result<int> Names::typed_morph(std::string_view word) const {
    if (const int morph = index_with_key(morph_names_, std::string(word)); morph != none)
        return morph;
    if (morph_names_.empty())
        return fail("no morph is named '{}'; the file has no morphs", printable(word));
    return fail("no morph is named '{}'; the nearest: '{}'", printable(word),
                printable(nearest_names(word, morph_names_, 1)[0]));
}

Result<int> Names::typed_clip(std::string_view word) const {
    const int clip = index_with_key(clip_names_, std::string(word));
    return clip != none ? Result<int>(clip) : find_clip(*library_, word);
}

std::string word_for_bone(const Skeleton& bones, int bone) {
    const std::vector<int> alone{bone};
    if (bones_matching(bones, bones[bone].name) == alone)
        return bones[bone].name;
    if (std::string path = bone_path(bones, bone); bones_matching(bones, path) == alone)
        return path;
    return std::format("#{}", bone);
}

} // namespace rigscope
