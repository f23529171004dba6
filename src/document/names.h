#pragma once

#include "document/references.h"
#include "errors/result.h"
#include "scene/instance.h"

#include <unordered_map>

namespace rigscope {

/// Between a document's references and the indices of one model with its clips. `none` and an empty reference stand
/// for each other, and what is gone is found as `none`. It remembers its answers, so only one thread may ask.
class Names {
public:
    /// `earlier` are the skeletons that the model's file had before. They tell a renamed parent from a removed limb.
    /// With `fixes`, references keep the names that the files give, while indices and typed words are the fixed
    /// model's.
    Names(SharedModel model, SharedLibrary library, std::vector<Skeleton> earlier = {},
          std::shared_ptr<const AppliedFixes> fixes = nullptr);

    /// A bone that is no longer at its path is looked for by its name: see `has_moved`.
    int find(const BonePath& path) const { return match(path).bone; }
    int find(const MorphName& name) const;
    int find(const ClipName& name) const;
    /// Whether it was found at another path, as after a parent was renamed.
    bool has_moved(const BonePath& path) const { return match(path).moved; }

    BonePath bone(int index) const;
    MorphName morph(int index) const;
    /// By its file, if it is borrowed.
    ClipName clip(int index) const;
    /// By its name in the list, as a user would type it.
    ClipName listed_clip(int index) const;

    // A reference as a scene file should have it. One that is gone is spelled so that it finds nothing else instead.
    BonePath saved(const BonePath& path) const;
    ClipName saved(const ClipName& name) const;

    // For what a user types. The error names the nearest.
    Result<int> typed_bone(std::string_view word) const;
    Result<int> typed_morph(std::string_view word) const;
    Result<int> typed_clip(std::string_view word) const;

private:
    struct Match {
        int bone = none;
        bool moved = false;
    };

    Match match(const BonePath& path) const;
    /// The skeleton that references speak of.
    const Skeleton& referred_bones() const;
    /// By its name in the list before any fix.
    ClipName referred_clip(int index) const;
    /// The clips borrowed from a file, and their names there.
    std::pair<std::vector<int>, std::vector<std::string>> clips_from(const std::filesystem::path& file) const;

    SharedModel model_;
    SharedLibrary library_;
    std::vector<Skeleton> earlier_;
    std::shared_ptr<const AppliedFixes> fixes_;
    std::vector<std::string> morph_names_;
    std::vector<std::string> clip_names_;
    mutable std::unordered_map<std::string, Match> matches_;
    mutable std::unordered_map<int, BonePath> paths_;
};

/// The shortest word that `typed_bone` takes for this bone: its name, its path, or its index.
std::string word_for_bone(const Skeleton& bones, int bone);

} // namespace rigscope
