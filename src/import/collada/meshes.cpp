#include "import/collada/controllers.h"
#include "import/collada/geometry.h"
#include "import/limits.h"

#include <algorithm>
#include <set>

namespace rigscope::collada {
namespace {

struct MeshInstance {
    int bone;
    Element element;
    Deformed deformed;
};

std::vector<MeshInstance> mesh_instances(Conversion& conversion) {
    std::vector<MeshInstance> instances;
    for (int bone = 0; bone < std::ssize(conversion.nodes); ++bone) {
        for (const Element child : conversion.nodes[bone].element.children()) {
            const bool is_controller = is_a(child, "instance_controller");
            if (!is_controller && !is_a(child, "instance_geometry"))
                continue;
            limits::check(limits::placements, instances.size() + 1);
            Deformed deformed = unwrap(conversion, attribute(child, "url"), is_controller);
            if (deformed.geometry.empty())
                conversion.drop("instances of meshes that are not in this file", attribute(child, "url"));
            else
                instances.push_back({bone, child, std::move(deformed)});
        }
    }
    return instances;
}

/// Blender writes shape keys as a morph that nothing instances.
void attach_loose_morphs(Conversion& conversion, std::vector<MeshInstance>& instances) {
    std::set<Element> used;
    for (const MeshInstance& instance : instances)
        used.insert(instance.deformed.morphs.begin(), instance.deformed.morphs.end());
    std::map<Element, std::vector<Element>> loose;
    for (const Element controller : conversion.document.library("library_controllers", "controller")) {
        if (const Element morph = controller.child("morph"); !morph.empty() && !used.contains(morph))
            loose[unwrap(conversion, attribute(morph, "source"), false).geometry].push_back(morph);
    }
    for (MeshInstance& instance : instances) {
        if (instance.deformed.morphs.empty())
            instance.deformed.morphs = loose[instance.deformed.geometry];
    }
}

void choose_uv_set(const Document& document, Element material, Element binding, const Slot& slot,
                   DraftMaterial& draft) {
    const std::string name = uv_name_of(document, material);
    for (const Element input : binding.children("bind_vertex_input")) {
        const auto set = std::ranges::find(slot.uv_sets, attribute(input, "input_set"));
        if (attribute(input, "semantic") == name && set != slot.uv_sets.end())
            draft.uv_set = std::to_string(set - slot.uv_sets.begin());
    }
}

int material_of(Conversion& conversion, Element instance, const Slot& slot) {
    const Element bindings = instance.child("bind_material").child("technique_common");
    Element binding =
        bindings.find_child([&](Element child) { return attribute(child, "symbol") == slot.material_symbol; });
    // Exporters also name the material itself, or bind the only one under another symbol.
    Element material = conversion.document.find(slot.material_symbol, "material");
    if (binding.empty() && material.empty())
        binding = bindings.child("instance_material");
    if (!binding.empty())
        material = conversion.document.find(attribute(binding, "target"), "material");
    const auto known = conversion.materials.find(material);
    if (known == conversion.materials.end()) {
        if (!binding.empty())
            conversion.drop("materials that are not in this file", attribute(binding, "target"));
        return conversion.materials.empty() ? 0 : none;
    }
    choose_uv_set(conversion.document, material, binding, slot, conversion.draft.materials[known->second]);
    return known->second;
}

} // namespace

void convert_meshes(Conversion& conversion) {
    Draft& draft = conversion.draft;
    std::vector<MeshInstance> instances = mesh_instances(conversion);
    attach_loose_morphs(conversion, instances);

    std::map<Element, Geometry> geometries;
    std::map<Element, int> rigid_meshes; // a mesh that deforms belongs to its instance
    uint64_t points = 0;
    uint64_t corners = 0;
    for (const auto& [bone, element, deformed] : instances) {
        if (!geometries.contains(deformed.geometry))
            geometries.emplace(deformed.geometry, read_geometry(conversion, deformed.geometry));
        const Geometry& geometry = geometries.at(deformed.geometry);
        if (geometry.slots.empty())
            continue;
        Placement placement{.mesh = static_cast<int>(draft.meshes.size()), .bone = bone};
        if (deformed.skin.empty() && deformed.morphs.empty())
            placement.mesh = rigid_meshes.try_emplace(deformed.geometry, placement.mesh).first->second;
        if (placement.mesh == std::ssize(draft.meshes)) {
            DraftMesh mesh = geometry.mesh;
            for (const Element morph : deformed.morphs)
                add_morph(conversion, morph, mesh);
            if (!deformed.skin.empty())
                add_skin(conversion, deformed.skin, element, mesh, placement);
            limits::check(limits::points, points += mesh.points.size());
            limits::check(limits::corners, corners += mesh.corner_points.size());
            draft.meshes.push_back(std::move(mesh));
        }
        for (const Slot& slot : geometry.slots)
            placement.materials.push_back(material_of(conversion, element, slot));
        draft.placements.push_back(std::move(placement));
    }
}

} // namespace rigscope::collada
