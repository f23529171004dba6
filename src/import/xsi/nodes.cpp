#include "base/text.h"
#include "import/xsi/conversion.h"
#include <algorithm>

namespace rigscope::xsi {
namespace {

std::string without_prefix(std::string_view name) {
    const std::string prefix = to_lower(name.substr(0, 4));
    return std::string(prefix == "frm-" || prefix == "mdl-" ? name.substr(4) : name);
}

/// SI_Transform runs scale, rotation, translation; the XSI templates run the other way.
Srt read_srt(const Block& block) {
    Values values(block);
    if (block.is("SI_Transform"))
        return {values.vector<3>(), values.vector<3>(), values.vector<3>()};
    Srt srt{.rotation = {}, .translation = values.vector<3>()};
    srt.rotation = values.vector<3>();
    if (values.at_text()) {
        constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
        srt.order = static_cast<EulerOrder>((std::ranges::find(orders, to_lower(values.text())) - orders.begin()) % 6);
    }
    srt.scale = values.vector<3>();
    return srt;
}

BoneTransform transform_of(const Conversion& conversion, const Srt& srt) {
    return {srt.translation, conversion.rotation_of(srt.rotation, srt.order), srt.scale};
}

/// Fills in the bone's rest transform and the node's bind pose.
void read_transforms(const Conversion& conversion, const glm::mat4& parent_bind, Node& node, Bone& bone) {
    std::optional<glm::mat4> bind;
    for (const Block& child : node.block->children) {
        const bool is_base_pose =
            child.is("XSI_BasePose") || (child.is("SI_Transform") && to_lower(child.name).starts_with("basepose"));
        if (child.is("FrameTransformMatrix")) {
            bone.rest = decompose(Values(child).matrix());
        } else if (child.is("SI_FrameBasePoseMatrix")) {
            bind = parent_bind * Values(child).matrix();
        } else if (is_base_pose) {
            bind = to_matrix(transform_of(conversion, read_srt(child)));
        } else if (child.is("SI_Transform") || child.is("XSI_Transform")) {
            node.srt = read_srt(child);
            bone.rest = transform_of(conversion, node.srt);
        }
    }
    node.bind_to_world = bind.value_or(parent_bind * to_matrix(bone.rest));
}

BoneKind kind_of(const Block& model) {
    if (model.find("SI_IK_Joint") != nullptr || model.find("SI_IK_Root") != nullptr ||
        model.find("SI_IK_Effector") != nullptr)
        return BoneKind::Joint;
    if (model.find("XSI_Camera") != nullptr || model.find("SI_Camera") != nullptr)
        return BoneKind::Camera;
    return model.find("SI_Light") != nullptr ? BoneKind::Light : BoneKind::Empty;
}

void add_children(Conversion& conversion, const Block& above, int parent) {
    for (const Block& block : above.children) {
        const bool loose_mesh = parent == none && block.is("Mesh");
        if (!block.is("Frame") && !block.is("SI_Model") && !loose_mesh)
            continue;
        Node node{.block = &block, .material = parent == none ? "" : conversion.nodes[parent].material};
        Bone bone{.name = without_prefix(block.name), .parent = parent, .kind = kind_of(block)};
        read_transforms(conversion, parent == none ? glm::mat4(1) : conversion.nodes[parent].bind_to_world, node, bone);
        if (const Block* visibility = block.find("SI_Visibility"))
            bone.visible = Values(*visibility).number() != 0;
        if (const Block* material = block.find("SI_GlobalMaterial"))
            node.material = material->text(0);
        conversion.bone_named.emplace(bone.name, append(conversion.nodes, std::move(node)));
        add_children(conversion, block, append(conversion.draft.bones, std::move(bone)));
    }
}

} // namespace

int Conversion::find_bone(std::string_view name) const {
    const std::string plain = without_prefix(name);
    auto found = bone_named.find(plain);
    if (found == bone_named.end())
        found = bone_named.find(plain.substr(plain.rfind('.') + 1));
    return found == bone_named.end() ? none : found->second;
}

void convert_nodes(Conversion& conversion) {
    add_children(conversion, conversion.file, none);
}

void convert_envelopes(Conversion& conversion) {
    Draft& draft = conversion.draft;
    for (const Block* list : conversion.file.all("SI_EnvelopeList")) {
        for (const Block* envelope : list->all("SI_Envelope")) {
            Values values(*envelope);
            const int owner = conversion.find_bone(values.text());
            const int bone = conversion.find_bone(values.text());
            const size_t count = values.count(2);
            if (owner == none || bone == none || conversion.nodes[owner].mesh == none) {
                draft.warn("missing-bone",
                           std::format("dropped the envelope of '{}' on '{}', since the file lacks one of them",
                                       envelope->text(1), envelope->text(0)),
                           count, owner);
                continue;
            }
            DraftCluster cluster{{bone, inverse_or_identity(conversion.nodes[bone].bind_to_world) *
                                            conversion.nodes[owner].bind_to_world}};
            for (size_t i = 0; i < count; ++i) {
                cluster.points.push_back(values.index());
                cluster.weights.push_back(static_cast<float>(values.number() / 100));
            }
            draft.meshes[conversion.nodes[owner].mesh].clusters.push_back(std::move(cluster));
        }
    }
}

} // namespace rigscope::xsi
