#include "base/text.h"
#include "import/fbx/conversion.h"
#include "import/fbx/deformers.h"
#include "import/fbx/geometry.h"
#include "import/fbx/materials.h"
#include "import/fbx/transform.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace rigscope::fbx {
namespace {

/// A material slot, as places among a node's connected material and textures: the material, then each map.
using SlotChoice = std::array<int32_t, 1 + map_kind_count>;

const Object* geometry_of(const Object& node) {
    if (node.record["PolygonVertexIndex"])
        return &node;
    for (const Link& link : node.children) {
        if ((link.object->kind == "Geometry" || link.property == shared_geometry) &&
            link.object->record["PolygonVertexIndex"])
            return link.object;
    }
    return nullptr;
}

/// Gives each distinct choice of material and, in FBX 6, textures a slot.
std::vector<SlotChoice> assign_slots(const Record& geometry, bool textures_by_face, DraftMesh& mesh) {
    constexpr std::array<std::pair<const char*, MapKind>, 8> texture_layers{
        {{"LayerElementTexture", MapKind::Diffuse},
         {"LayerElementNormalMapTextures", MapKind::Normal},
         {"LayerElementBumpTextures", MapKind::Normal},
         {"LayerElementSpecularTextures", MapKind::Specular},
         {"LayerElementSpecularFactorTextures", MapKind::Specular},
         {"LayerElementEmissive_Textures", MapKind::Emissive},
         {"LayerElementTransparentTextures", MapKind::Opacity},
         {"LayerElementTransparencyFactorTextures", MapKind::Opacity}}};
    std::array<std::vector<int32_t>, std::tuple_size_v<SlotChoice>> columns;
    columns[0] = read_face_numbers(geometry["LayerElementMaterial"], "Materials", mesh, 0);
    for (const auto& [name, kind] : texture_layers) {
        std::vector<int32_t>& column = columns.at(1 + static_cast<size_t>(kind));
        if (textures_by_face && geometry[name] && std::ranges::none_of(column, [](int32_t id) { return id >= 0; }))
            column = read_face_numbers(geometry[name], "TextureId", mesh, -1);
    }

    std::vector<SlotChoice> slots;
    std::map<SlotChoice, uint32_t> slot_of;
    for (size_t face = 0; face < mesh.face_sizes.size(); ++face) {
        SlotChoice choice{};
        for (size_t i = 0; i < choice.size(); ++i)
            choice.at(i) = columns.at(i).empty() ? -1 : columns.at(i)[face];
        if (face > 0 && choice == slots[mesh.face_slots.back()]) {
            mesh.face_slots.push_back(mesh.face_slots.back());
            continue;
        }
        const auto [entry, added] = slot_of.try_emplace(choice, static_cast<uint32_t>(slots.size()));
        if (added)
            slots.push_back(choice);
        mesh.face_slots.push_back(entry->second);
    }
    return slots;
}

std::vector<int> materials_of(const Object& node, std::span<const SlotChoice> slots, MaterialConverter& converter) {
    const std::vector<const Object*> materials = node.children_of("Material");
    std::vector<const Object*> textures;
    for (const Link& link : node.children) {
        if (link.object->kind.ends_with("Texture"))
            textures.push_back(link.object);
    }
    const auto pick = [](const std::vector<const Object*>& objects, int32_t place) {
        return place >= 0 && place < std::ssize(objects) ? objects[place] : nullptr;
    };
    std::vector<int> chosen;
    for (const SlotChoice& slot : slots) {
        Surface surface{pick(materials, slot[0]) != nullptr ? pick(materials, slot[0]) : pick(materials, 0)};
        for (size_t kind = 0; kind < map_kind_count; ++kind)
            surface.textures.at(kind) = pick(textures, slot.at(1 + kind));
        chosen.push_back(converter.material_for(surface));
    }
    return chosen;
}

/// Adds a placement for each node with a geometry, and returns the distinct meshes that they need.
std::vector<PlacedGeometry> place_geometries(Conversion& conversion) {
    std::vector<PlacedGeometry> sources;
    std::map<const Object*, int> mesh_of;
    for (int bone = 0; bone < std::ssize(conversion.nodes); ++bone) {
        const Object& node = *conversion.nodes[bone];
        const Object* const geometry = geometry_of(node);
        if (geometry == nullptr)
            continue;
        // A skin's matrices hold the node's geometric transform, so a skinned mesh is not shared.
        if (!mesh_of.contains(geometry) || skin_of(*geometry) != nullptr)
            mesh_of[geometry] = append(sources, PlacedGeometry{geometry, &node});
        conversion.draft.placements.push_back({mesh_of[geometry], bone, geometric_transform(node.properties)});
    }
    return sources;
}

/// Of what a geometry has that changes its look, and is not drawn.
void warn_of_unread_layers(Conversion& conversion, const PlacedGeometry& source, const DraftMesh& mesh) {
    const Record& geometry = source.geometry->record;
    const int bone = conversion.bone_of.at(source.node);
    if (const Record& layer = geometry["LayerElementHole"]) {
        const std::vector<int32_t> flags = read_face_numbers(layer, "Hole", mesh, 0);
        if (const size_t holes = flags.size() - std::ranges::count(flags, 0); holes > 0)
            conversion.draft.warn("not-read",
                                  std::format("mesh '{}' marks {} as holes, which are drawn like its other faces",
                                              mesh.name, counted(holes, "face")),
                                  holes, bone);
    }
    // FBX 6 stacks textures as layers of the mesh.
    const auto is_used_texture_layer = [&](const Record& layer) {
        return layer.name == "LayerElementTexture" &&
               std::ranges::any_of(read_face_numbers(layer, "TextureId", mesh, -1), [](int32_t id) { return id >= 0; });
    };
    if (conversion.document.is_version_6() && std::ranges::count_if(geometry.children, is_used_texture_layer) > 1)
        conversion.draft.warn(
            "not-read", std::format("mesh '{}' has layered textures, and only the first is drawn", mesh.name), 1, bone);
}

} // namespace

void convert_meshes(Conversion& conversion) {
    Draft& draft = conversion.draft;
    const std::vector<PlacedGeometry> sources = place_geometries(conversion);
    draft.meshes.resize(sources.size());
    std::vector<std::vector<SlotChoice>> slots(sources.size());
    tbb::parallel_for(size_t{0}, sources.size(), [&](size_t i) {
        draft.meshes[i].name = sources[i].node->name;
        read_geometry(sources[i].geometry->record, draft.meshes[i]);
        slots[i] = assign_slots(sources[i].geometry->record, conversion.document.is_version_6(), draft.meshes[i]);
    });
    for (int i = 0; i < std::ssize(sources); ++i) {
        read_skin(conversion, sources[i], draft.meshes[i]);
        read_shapes(conversion, sources[i], i);
        warn_of_unread_layers(conversion, sources[i], draft.meshes[i]);
    }
    MaterialConverter converter(conversion);
    for (Placement& placement : draft.placements)
        placement.materials = materials_of(*conversion.nodes[placement.bone], slots[placement.mesh], converter);
    converter.warn_of_undrawn();
}

} // namespace rigscope::fbx
