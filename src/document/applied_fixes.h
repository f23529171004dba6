#pragma once

#include "fixes/fix.h"
#include "scene/instance.h"

namespace rigscope {

/// Items as the files name them, and what the fixes have made of each.
struct Descent {
    std::vector<std::string> names;
    std::vector<int> now; ///< its index among the fixed ones, or `none` if it was removed

    Descent() = default;
    explicit Descent(std::vector<std::string> their_names);

    /// By its name, with "#2" after the second of equals. `none` if it is gone.
    int find(const std::string& key) const;
    /// The place in `names` of a fixed one.
    int before(int index) const;
    std::string key_of(int index) const;
    /// After some of the fixed ones were removed.
    void keep(const std::vector<bool>& stays);
};

/// How an instance's model and clips came from those of its files. A document speaks of things as the files name them,
/// and this leads from there to the fixed ones, so that no fix and no undo of one has to rewrite a reference.
struct AppliedFixes {
    std::vector<Fix> list;
    std::vector<std::string> problems; ///< for each fix: why it was left out, or nothing
    SharedModel model;                 ///< before any fix
    SharedLibrary library;             ///< likewise

    Skeleton skeleton;           ///< the file's bones and the sockets, under their first names
    Descent bones;               ///< of that skeleton
    std::vector<bool> is_socket; ///< for each bone of that skeleton
    glm::mat3 model_space{1};    ///< how the whole of it was turned and resized
    /// For each fixed bone, from its own space in the file to its own space now.
    std::vector<glm::mat4> bone_spaces;
    Descent meshes;
    Descent materials;
    Descent morphs;
    Descent clips; ///< of the library
};

/// The instance with the fixes applied to its model and to all of its clips, cut and borrowed ones too. `earlier` are
/// the skeletons that its file had before.
Instance with_fixes(const Instance& unfixed, const std::vector<Fix>& fixes, std::span<const Skeleton> earlier);

/// What the files hold.
const Model& unfixed_model(const Instance& instance);
const ClipLibrary& unfixed_library(const Instance& instance);
/// Of a fixed bone, before any renaming.
const std::string& first_name_of(const Instance& instance, int bone);

/// The code of the warning for a fix that does not fit the model for now.
inline constexpr const char* fix_left_out = "fix-left-out";

/// A line for a list, such as "Rename the bone 'hand' to 'palm'".
std::string described(const Fix& fix);

} // namespace rigscope
