#include "export/gltf/meshes.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <format>

namespace rigscope::gltf {
namespace {

/// Whether a translation, a rotation and a scale give its matrix.
bool can_be_instanced(const Model& model, const Placement& placement) {
    if (!model.meshes[placement.mesh].skin.influences.empty())
        return false;
    const BoneTransform parts = decompose(placement.mesh_to_bone);
    const glm::mat4 plain =
        to_matrix({.translation = parts.translation, .rotation = parts.rotation, .scale = parts.scale});
    for (int axis = 0; axis < 3; ++axis) {
        if (!(glm::distance(plain[axis], placement.mesh_to_bone[axis]) <= 1e-4F * glm::length(plain[axis])))
            return false;
    }
    return true;
}

} // namespace

std::vector<PlacementGroup> group_placements(const Model& model) {
    std::vector<PlacementGroup> groups;
    std::map<std::tuple<int, int, std::vector<int>, std::vector<std::vector<int>>>, size_t> group_of;
    for (const Placement& placement : model.placements) {
        size_t group = groups.size();
        if (can_be_instanced(model, placement))
            group = group_of
                        .try_emplace({placement.bone, placement.mesh, placement.materials, placement.variant_materials},
                                     group)
                        .first->second;
        if (group == groups.size())
            groups.emplace_back();
        groups[group].push_back(&placement);
    }
    return groups;
}

Json MeshWriter::variant_mappings(const Model& model, const Placement& placement, const MeshPart& part) {
    std::map<int, std::vector<size_t>> variants_of;
    for (size_t variant = 0; variant < placement.variant_materials.size(); ++variant) {
        const Material& material = model.materials[placement.variant_materials[variant][part.material_slot]];
        variants_of[materials_.index_for(model, material, model.meshes[placement.mesh])].push_back(variant);
    }
    Json mappings;
    for (const auto& [material, variants] : variants_of)
        mappings.push_back({{"material", material}, {"variants", variants}});
    return mappings;
}

Json MeshWriter::primitive_for(const Model& model, const Placement& placement, const MeshPart& part,
                               const glm::mat4& to_node, const FlatSkin& skin) {
    const Mesh& mesh = model.meshes[placement.mesh];
    const int shown = placement.materials[part.material_slot];
    VertexNeeds needs;
    needs.include(model.materials[shown]);
    bool varies = false;
    for (const std::vector<int>& materials : placement.variant_materials) {
        needs.include(model.materials[materials[part.material_slot]]);
        varies |= materials[part.material_slot] != shown;
    }
    const auto [geometry, added] = geometries_.try_emplace(
        {&part, std::vector(glm::value_ptr(to_node), glm::value_ptr(to_node) + 16), skin.slots, needs});
    if (added)
        geometry->second = add_geometry(document_, mesh, part, to_node, skin, needs);

    Json primitive = geometry->second;
    primitive["material"] = materials_.index_for(model, model.materials[shown], mesh);
    if (varies)
        primitive["extensions"]["KHR_materials_variants"]["mappings"] = variant_mappings(model, placement, part);
    return primitive;
}

Json MeshWriter::instance_attributes(const PlacementGroup& group) {
    std::vector<glm::vec3> translations;
    std::vector<glm::vec4> rotations;
    std::vector<glm::vec3> scales;
    for (const Placement* placement : group) {
        const BoneTransform parts = decompose(placement->mesh_to_bone);
        translations.push_back(parts.translation);
        rotations.push_back(to_track_value(parts.rotation));
        scales.push_back(parts.scale);
    }
    return {{"TRANSLATION", document_.add_vectors(translations, Document::Use::Other)},
            {"ROTATION", document_.add_vectors(rotations, Document::Use::Other)},
            {"SCALE", document_.add_vectors(scales, Document::Use::Other)}};
}

Json MeshWriter::node_members(const Model& model, const PlacementGroup& group, const FlatSkin& skin) {
    if (!model.variants.empty() && !document_.json.contains("extensions")) {
        Json& names = document_.json["extensions"]["KHR_materials_variants"]["variants"];
        for (const std::string& name : model.variants)
            names.push_back({{"name", name}});
    }
    const Placement& placement = *group[0];
    const Mesh& mesh = model.meshes[placement.mesh];
    const bool bakes_matrix = skin.joints.empty() && group.size() == 1;
    const glm::mat4 to_node = bakes_matrix ? placement.mesh_to_bone : glm::mat4(1);
    Json json{{"name", mesh.name}};
    for (const MeshPart& part : mesh.parts)
        json["primitives"].push_back(primitive_for(model, placement, part, to_node, skin));
    for (const MorphTarget& shape : mesh.morph_targets) {
        const std::string& name = model.morphs[shape.channel].name;
        json["extras"]["targetNames"].push_back(shape.full_at == 1 ? name
                                                                   : std::format("{} at {:g}", name, shape.full_at));
    }
    Json members{{"mesh", document_.add_once("meshes", std::move(json))}};
    if (group.size() > 1)
        members["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = instance_attributes(group);
    return members;
}

} // namespace rigscope::gltf
