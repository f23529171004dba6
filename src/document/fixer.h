#pragma once

#include "document/applied_fixes.h"
#include "fixes/rename.h"

namespace rigscope {

/// Applies a document's fixes to a model, one by one: it looks up what each names, and keeps track of what became of
/// everything.
class Fixer {
public:
    /// `model` has all the clips that `applied` lists, and may have more after them.
    Fixer(Model& model, AppliedFixes& applied, std::span<const Skeleton> earlier)
        : model_(model), applied_(applied), earlier_(earlier) {}

    /// A failure changes nothing.
    Result<> apply(const Fix& fix);

private:
    Result<int> bone_at(const std::string& path) const;
    NameList bone_names() const;
    NameList listed_clip_names() const;

    Result<> turn(const Fix& fix);
    Result<> resize(double factor);
    Result<> rename_bones(const Result<NameList>& names);
    Result<> rename_clips(const Result<NameList>& names);
    void remove_mesh(int mesh);
    void remove_clip(int clip);
    Result<> remove_bone(int bone);
    Result<> remove_unused_bones(const Fix& fix);
    Result<> keep_bones(const std::vector<bool>& stays);
    Result<glm::vec3> point_now(int bone, const glm::vec3& point) const;
    Result<> move_pivot(int bone, const Fix& fix);
    Result<> add_socket(int parent, const Fix& fix);
    Result<> change_texture(const Fix& fix);

    Model& model_;
    AppliedFixes& applied_;
    std::span<const Skeleton> earlier_;
};

/// Of bones, meshes, materials or clips.
template <typename Items>
NameList names_in(const Items& items) {
    NameList names;
    for (const auto& item : items)
        names.push_back(item.name);
    return names;
}

} // namespace rigscope
