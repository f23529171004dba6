#include "import/assimp/gltf_recovery.h"

#include "base/encoding.h"
#include "base/files.h"
#include "import/gltf/conversion.h"

#include <algorithm>

namespace rigscope::assimp {
namespace {

/// Reads the file's nodes and calls `use`. Both readers keep those of the default scene in their order, so the bones
/// are the same. The error gives only the cause.
Result<> with_own_nodes(const Conversion& conversion, const std::filesystem::path& path,
                        const std::function<void(gltf::Conversion&)>& use) {
    try {
        gltf::File file(without_byte_order_mark(read_file(path).value_or("")), path);
        Draft draft;
        gltf::Conversion own{file, draft};
        gltf::convert_nodes(own);
        if (draft.bones.size() != conversion.draft.bones.size())
            return fail("its nodes are not those that Assimp read");
        draft.warnings.clear();
        own.warning_with_message.clear();
        use(own);
        return {};
    } catch (const ReadError& error) {
        return fail("{}", error.what());
    }
}

} // namespace

void recover_gltf_joints(Conversion& conversion, const std::filesystem::path& path) {
    const bool names_are_unique = conversion.bone_named.size() == conversion.draft.bones.size();
    const auto is_skinned = [](const aiMesh* mesh) { return mesh != nullptr && mesh->mNumBones > 0; };
    if (names_are_unique ||
        std::ranges::none_of(items(conversion.scene.mMeshes, conversion.scene.mNumMeshes), is_skinned))
        return;
    const Result<> read = with_own_nodes(conversion, path, [&](const gltf::Conversion& own) {
        for (int bone = 0; bone < std::ssize(own.node_of_bone); ++bone) {
            const gltf::Item skin = own.node_of_bone[bone]["skin"];
            if (!skin)
                continue;
            for (const gltf::Item& joint : own.file.entry("skins", skin)["joints"].items())
                conversion.joints_of_bone[bone].push_back(own.bone_at(joint));
        }
    });
    if (!read)
        conversion.draft.warn("not-read", std::format("a skin follows the first of any bones that share a name: {}",
                                                      read.error().message));
}

void recover_gltf_clips(Conversion& conversion, const std::filesystem::path& path) {
    Draft& draft = conversion.draft;
    const Result<> read = with_own_nodes(conversion, path, [&](gltf::Conversion& own) {
        own.morphs_of_bone = {conversion.morphs_of_bone.begin(), conversion.morphs_of_bone.end()};
        gltf::convert_clips(own);
        draft.clips = std::move(own.draft.clips);
        draft.warnings.insert(draft.warnings.end(), own.draft.warnings.begin(), own.draft.warnings.end());
    });
    if (!read)
        draft.warn("curve-approximated",
                   std::format("step and spline keys, if it has any, play as linear ones: {}", read.error().message));
}

} // namespace rigscope::assimp
