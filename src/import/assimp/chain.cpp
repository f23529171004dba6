#include "import/assimp/chain.h"

namespace rigscope::assimp {

LinkRole role_of(const aiNode& node) {
    constexpr std::string_view tag = "_$AssimpFbx$_";
    const std::string_view name = node.mName.C_Str();
    const size_t at = name.rfind(tag);
    if (at == std::string_view::npos)
        return LinkRole::Whole;
    const std::string_view step = name.substr(at + tag.size());
    if (step.starts_with("Geometric"))
        return step.ends_with("Inverse") ? LinkRole::Undo : LinkRole::Geometric;
    if (step == "Translation" || step == "RotationOffset" || step == "RotationPivot")
        return LinkRole::ToPivot;
    if (step.ends_with("Rotation"))
        return LinkRole::Turn;
    if (step == "Scaling")
        return LinkRole::Scale;
    return step == "ScalingPivotInverse" ? LinkRole::AfterScale : LinkRole::BeforeScale;
}

std::vector<Link> links_of(const NodeChain& chain) {
    std::vector<Link> links;
    for (const aiNode* node : chain) {
        const aiMatrix4x4& matrix = node->mTransformation;
        const LinkRole role = role_of(*node);
        links.push_back({role, role == LinkRole::Scale ? BoneTransform{.scale = {matrix.a1, matrix.b2, matrix.c3}}
                                                       : decompose(to_glm(matrix))});
    }
    return links;
}

BoneTransform fold(std::span<const Link> links) {
    BoneTransform folded;
    for (const auto& [role, transform] : links) {
        switch (role) {
        case LinkRole::ToPivot: folded.translation += transform.translation; break;
        case LinkRole::Turn: folded.rotation *= transform.rotation; break;
        case LinkRole::BeforeScale: folded.origin += transform.translation; break;
        case LinkRole::Scale: folded.scale = transform.scale; break;
        case LinkRole::AfterScale: folded.origin += folded.scale * transform.translation; break;
        case LinkRole::Geometric:
        case LinkRole::Undo: break;
        case LinkRole::Whole: // the identity, where there are helpers
            folded.translation += transform.translation;
            folded.rotation *= transform.rotation;
            folded.scale *= transform.scale;
            folded.shear = transform.shear;
            break;
        }
    }
    return folded;
}

glm::mat4 geometric_transform(const NodeChain& chain) {
    glm::mat4 product(1);
    for (const aiNode* node : chain) {
        if (role_of(*node) == LinkRole::Geometric)
            product *= to_glm(node->mTransformation);
    }
    return product;
}

} // namespace rigscope::assimp
