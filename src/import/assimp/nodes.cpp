#include "import/assimp/chain.h"
#include "import/assimp/conversion.h"

#include <unordered_set>

namespace rigscope::assimp {
namespace {

/// Whether Assimp made the root up. It marks most of its own nodes with angle brackets or a dollar sign.
bool is_importer_root(const aiNode& root, Format format) {
    const std::string name = text(root.mName);
    switch (format) {
    case Format::Fbx:
    case Format::Collada:
    case Format::Obj: return true;
    case Format::X: return name.starts_with("$dummy");
    case Format::Gltf: return name == "ROOT" && root.mNumChildren != 1 && root.mTransformation.IsIdentity();
    case Format::Bvh: return false;
    case Format::Other: break;
    }
    return name.empty() || name.starts_with('<') || name.starts_with('$');
}

/// Assimp's own root turns the file's up axis to +y and its unit to metres; we record both and turn nothing.
void read_axes_from_root(const aiNode& root, Source& source) {
    const glm::mat3 correction(to_glm(root.mTransformation));
    const glm::vec3 up = glm::vec3(0, 1, 0) * correction;
    const float scale = glm::length(up);
    if (!(scale > 0) || !is_finite(up))
        return;
    source.meters_per_unit = scale;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(up[axis]) > 0.9F * scale)
            source.up = static_cast<UpAxis>(axis + (up[axis] < 0 ? 3 : 0));
    }
}

bool is_stock_camera(const aiNode& node) {
    const std::string name = text(node.mName);
    return node.mNumChildren == 0 && node.mNumMeshes == 0 &&
           (name.starts_with("Producer ") || name == "Camera Switcher");
}

/// Assimp lists a Half-Life model's sequences, hit boxes and the like as nodes.
bool is_bookkeeping(const aiNode& node) {
    const std::string name = text(node.mName);
    return name.starts_with("<MDL_") && name != "<MDL_bones>" && name != "<MDL_bodyparts>";
}

void add_bone(Conversion& conversion, NodeChain chain, int parent) {
    const Bone bone{.name = text(chain.back()->mName),
                    .parent = parent,
                    .kind = conversion.format == Format::Bvh ? BoneKind::Joint : BoneKind::Empty,
                    .rest = fold(links_of(chain))};
    conversion.bone_named.emplace(bone.name, append(conversion.draft.bones, bone));
    conversion.chains.push_back(std::move(chain));
}

void mark_kind(Conversion& conversion, const aiString& name, BoneKind kind) {
    if (const auto bone = conversion.bone_named.find(text(name)); bone != conversion.bone_named.end())
        conversion.draft.bones[bone->second].kind = kind;
}

} // namespace

void convert_nodes(Conversion& conversion) {
    struct Pending {
        const aiNode* node;
        int parent;
        NodeChain helpers;
    };
    std::vector<Pending> pending;
    const auto add_children = [&](const aiNode& node, int parent, const NodeChain& helpers) {
        const auto children = items(node.mChildren, node.mNumChildren);
        std::for_each(children.rbegin(), children.rend(), [&](const aiNode* child) {
            if (child != nullptr && !is_bookkeeping(*child))
                pending.push_back({child, parent, helpers});
        });
    };

    const aiNode& root = *conversion.scene.mRootNode;
    if (is_importer_root(root, conversion.format)) {
        if (conversion.format == Format::Collada || conversion.format == Format::Other)
            read_axes_from_root(root, conversion.draft.source);
        add_children(root, none, {});
    } else {
        pending.push_back({&root, none});
    }

    while (!pending.empty()) {
        Pending next = std::move(pending.back());
        pending.pop_back();
        const LinkRole role = conversion.format == Format::Fbx ? role_of(*next.node) : LinkRole::Whole;
        if (role != LinkRole::Undo)
            next.helpers.push_back(next.node);
        if (role != LinkRole::Whole) {
            add_children(*next.node, next.parent, next.helpers);
        } else if (conversion.format != Format::Fbx || !is_stock_camera(*next.node)) {
            add_bone(conversion, std::move(next.helpers), next.parent);
            add_children(*next.node, static_cast<int>(conversion.chains.size()) - 1, {});
        }
    }
    for (const aiCamera* camera : items(conversion.scene.mCameras, conversion.scene.mNumCameras))
        mark_kind(conversion, camera->mName, BoneKind::Camera);
    for (const aiLight* light : items(conversion.scene.mLights, conversion.scene.mNumLights))
        mark_kind(conversion, light->mName, BoneKind::Light);
}

} // namespace rigscope::assimp
