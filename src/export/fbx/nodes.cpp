#include "base/text.h"
#include "export/fbx/file.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace rigscope::fbx_output {
namespace {

glm::dvec3 degrees_of(const BoneTransform& transform) {
    return to_euler_degrees(glm::dquat(transform.rotation));
}

int32_t inherit_type_of(ScaleInheritance inheritance) {
    return inheritance == ScaleInheritance::Product ? 1 : inheritance == ScaleInheritance::PerComponent ? 0 : 2;
}

/// A user property of such a name, which can come from glTF, would move or hide its node.
bool is_node_property(std::string_view name) {
    constexpr std::array<std::string_view, 15> names{
        "Lcl Translation", "Lcl Rotation",  "Lcl Scaling",          "PreRotation",       "PostRotation",
        "RotationOffset",  "RotationPivot", "ScalingOffset",        "ScalingPivot",      "RotationOrder",
        "InheritType",     "Visibility",    "GeometricTranslation", "GeometricRotation", "GeometricScaling"};
    return std::ranges::count(names, name) > 0;
}

void add_user_property(Record& properties, const UserProperty& property) {
    using Kind = UserProperty::Kind;
    const auto add = [&](const char* type, std::vector<Value> values) {
        properties.add_property(property.name, type, "", property.kind == Kind::Text ? "U" : "A+U", std::move(values));
    };
    const glm::dvec3& numbers = property.numbers;
    const bool fits = std::abs(numbers.x) <= INT32_MAX;
    const int32_t whole = fits ? static_cast<int32_t>(numbers.x) : 0;
    switch (property.kind) {
    case Kind::Text: return add("KString", {property.text});
    case Kind::Flag: return add("Bool", {numbers.x != 0 ? 1 : 0});
    case Kind::Whole: return fits ? add("Integer", {whole}) : add("Number", {numbers.x});
    case Kind::Number: return add("Number", {numbers.x});
    case Kind::Vector: return add("Vector", {numbers.x, numbers.y, numbers.z});
    case Kind::Color: return add("Color", {numbers.x, numbers.y, numbers.z});
    case Kind::Choice: return add("Enum", {whole, property.text});
    }
}

/// `placement` is null for a node without a mesh.
ObjectId add_node(File& file, const Bone& bone, std::string_view subclass, const Placement* placement,
                  ObjectId parent) {
    const Object node = file.add_object("Model", bone.name, "Model", subclass);
    node.record.add("Version", {232});
    Record& properties = node.record.add("Properties70");
    properties.add_enum("InheritType", inherit_type_of(bone.inheritance));
    if (placement != nullptr && placement->mesh_to_bone != glm::mat4(1) && !bakes_transform(file.model, *placement)) {
        const BoneTransform geometric = decompose(placement->mesh_to_bone);
        properties.add_vector("GeometricTranslation", geometric.translation);
        properties.add_vector("GeometricRotation", degrees_of(geometric));
        properties.add_vector("GeometricScaling", geometric.scale);
    }
    properties.add_integer("DefaultAttributeIndex", 0);
    properties.add_animatable("Lcl Translation", "Lcl Translation", bone.rest.translation);
    properties.add_animatable("Lcl Rotation", "Lcl Rotation", degrees_of(bone.rest));
    properties.add_animatable("Lcl Scaling", "Lcl Scaling", bone.rest.scale);
    properties.add_animatable("Visibility", "Visibility", bone.visible ? 1.0 : 0.0);
    properties.add_property("Visibility Inheritance", "Visibility Inheritance", "", "",
                            {bone.inherits_visibility ? 1 : 0});
    for (const UserProperty& property : bone.properties) {
        if (!is_node_property(property.name))
            add_user_property(properties, property);
        else
            file.warnings.push_back(
                std::format("left out the user property '{}' of '{}', since FBX has its own of that name",
                            property.name, bone.name));
    }
    node.record.add("Shading", {Value::flag(true)});
    node.record.add("Culling", {"CullingOff"});
    file.connect(node.id, parent);

    if (placement == nullptr) {
        const Object attribute = file.add_object("NodeAttribute", bone.name, "NodeAttribute", subclass);
        attribute.record.add("TypeFlags", {subclass == "LimbNode" ? "Skeleton" : "Null"});
        file.connect(attribute.id, node.id);
    }
    return node.id;
}

} // namespace

std::vector<bool> find_limbs(const Model& model) {
    std::vector<bool> limbs;
    for (const Bone& bone : model.bones)
        limbs.push_back(bone.kind == BoneKind::Joint);
    for (const Placement& placement : model.placements) {
        for (const Joint& joint : model.meshes[placement.mesh].skin.joints)
            limbs[joint.bone] = true;
    }
    return limbs;
}

bool bakes_transform(const Model& model, const Placement& placement) {
    constexpr float rounding = 1e-5F;
    if (placement.mesh_to_bone == glm::mat4(1) || glm::determinant(glm::dmat3(placement.mesh_to_bone)) == 0)
        return false;
    return !model.meshes[placement.mesh].skin.joints.empty() ||
           glm::length(decompose(placement.mesh_to_bone).shear) > rounding;
}

ObjectId add_twin_limb(File& file, const std::string& name, ObjectId parent) {
    return add_node(file, {.name = name}, "LimbNode", nullptr, parent);
}

void add_nodes(File& file) {
    const Model& model = file.model;
    const std::vector<bool> limbs = find_limbs(model);
    // A node is one thing: a limb, or one mesh. Other meshes get a child each.
    std::vector<const Placement*> own_placements(model.bones.size());
    for (const Placement& placement : model.placements) {
        if (!limbs[placement.bone] && own_placements[placement.bone] == nullptr)
            own_placements[placement.bone] = &placement;
    }
    for (size_t i = 0; i < model.bones.size(); ++i) {
        const Bone& bone = model.bones[i];
        const char* const subclass = limbs[i] ? "LimbNode" : own_placements[i] != nullptr ? "Mesh" : "Null";
        const ObjectId parent = bone.parent == none ? scene_root : file.bone_nodes[bone.parent];
        file.bone_nodes.push_back(add_node(file, bone, subclass, own_placements[i], parent));
    }
    std::vector<int> child_counts(model.bones.size());
    for (const Placement& placement : model.placements) {
        const Bone& bone = model.bones[placement.bone];
        ObjectId node = file.bone_nodes[placement.bone];
        if (own_placements[placement.bone] != &placement) {
            const Bone child{.name = std::format("{}_mesh{}", bone.name, ++child_counts[placement.bone]),
                             .visible = bone.visible,
                             .inherits_visibility = true};
            node = add_node(file, child, "Mesh", &placement, node);
        }
        file.placement_nodes.push_back(node);
    }
    const auto is_device = [](const Bone& bone) {
        return bone.kind == BoneKind::Camera || bone.kind == BoneKind::Light;
    };
    if (const auto count = static_cast<size_t>(std::ranges::count_if(model.bones, is_device)); count > 0)
        file.warnings.push_back(
            std::format("{} became empty nodes", counted(count, "camera or light", "cameras or lights")));
}

} // namespace rigscope::fbx_output
