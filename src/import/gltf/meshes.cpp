#include "import/gltf/geometry.h"
#include "import/gltf/materials.h"
#include "import/limits.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace rigscope::gltf {
namespace {

/// Morphs' names are only a convention, in extras that may hold anything.
std::string target_name(const Item& holder, size_t target) {
    const Item extras = holder["extras"];
    const Item names = extras && extras.json().is_object() ? extras["targetNames"] : Item();
    const Item name = names && names.json().is_array() ? names.at(target) : Item();
    return name && name.json().is_string() ? name.text() : "";
}

class MeshConverter {
public:
    explicit MeshConverter(Conversion& conversion)
        : conversion_(conversion), file_(conversion.file), draft_(conversion.draft), materials_(conversion),
          variants_(file_.root().extension("KHR_materials_variants")["variants"]) {}

    void convert() {
        for (const Item& variant : variants_.items())
            draft_.variants.push_back(variant["name"].text());
        // The first release numbered materials in this order, and `info` still does.
        for (const int bone : conversion_.bones_children_first) {
            for (const Item& primitive : mesh_of(conversion_.node_of_bone[bone])["primitives"].items()) {
                if (primitive["material"] && has_triangles(primitive))
                    materials_.material_for(primitive["material"]);
            }
        }
        for (int bone = 0; bone < std::ssize(conversion_.node_of_bone); ++bone) {
            const Item& node = conversion_.node_of_bone[bone];
            place(mesh_of(node), node, bone);
        }
        if (draft_.bones.empty()) { // a library of meshes
            for (const Item& mesh : file_.root()["meshes"].items())
                place(mesh, Item(), append(draft_.bones, Bone{}));
        }
    }

private:
    Item mesh_of(const Item& node) const { return node["mesh"] ? file_.entry("meshes", node["mesh"]) : Item(); }

    void place(const Item& mesh, const Item& node, int bone) {
        std::vector<Item> primitives = mesh["primitives"].items();
        if (std::erase_if(primitives, std::not_fn(has_triangles)) > 0)
            conversion_.leave_out("points, lines and primitives without positions are not read");
        if (primitives.empty())
            return;
        const Item skin = node["skin"] ? file_.entry("skins", node["skin"]) : Item();
        int& converted = converted_.try_emplace({mesh.place(), skin.place()}, none).first->second;
        // Morph weights belong to a node, so a mesh that has any is not shared.
        if (converted == none || !draft_.meshes[converted].shapes.empty()) {
            DraftMesh built{.name = mesh["name"].text(), .clusters = clusters_of(skin), .is_literal = true};
            if (built.name.empty())
                built.name = mesh.place();
            built.shapes = add_morphs(mesh, primitives, node, bone);
            build(primitives, built);
            converted = append(draft_.meshes, std::move(built));
        }

        Placement placement{.mesh = converted, .bone = bone};
        for (const Item& primitive : primitives)
            placement.materials.push_back(materials_.material_for(primitive["material"]));
        for (size_t slot = 0; slot < primitives.size(); ++slot)
            add_variants(primitives[slot], slot, placement);
        for (const glm::mat4& instance : instances_of(node)) {
            placement.mesh_to_bone = instance;
            draft_.placements.push_back(placement);
        }
    }

    void build(std::span<const Item> primitives, DraftMesh& mesh) {
        GeometryBuilder builder(conversion_, totals_, mesh);
        for (uint32_t slot = 0; slot < primitives.size(); ++slot)
            builder.add(primitives[slot], slot);
    }

    std::vector<DraftCluster> clusters_of(const Item& skin) {
        const std::vector<Item> joints = skin["joints"].items();
        std::vector<glm::mat4> matrices(joints.size(), glm::mat4(1));
        if (const Item index = skin["inverseBindMatrices"]) {
            const Accessor accessor(file_, index);
            limits::check(limits::bones, accessor.count());
            if (accessor.count() < joints.size())
                skin.refuse("it has {} joints, and only {} inverse bind matrices", joints.size(), accessor.count());
            matrices = accessor.read<glm::mat4>();
        }
        std::vector<DraftCluster> clusters;
        for (size_t i = 0; i < joints.size(); ++i) {
            if (conversion_.bone_at(joints[i]) == none)
                joints[i].refuse("its node cannot be reached from any root");
            clusters.push_back({{conversion_.bone_at(joints[i]), matrices[i]}});
        }
        return clusters;
    }

    /// Of the mesh that is appended next.
    std::vector<DraftShape> add_morphs(const Item& mesh, std::span<const Item> primitives, const Item& node, int bone) {
        size_t count = 0;
        for (const Item& primitive : primitives)
            count = std::max(count, primitive["targets"].size());
        std::vector<float> weights = (node["weights"] ? node : mesh)["weights"].numbers();
        weights.resize(count);
        const bool names_may_be_on_primitives = static_cast<bool>(file_.root().extension("VRM"));
        std::vector<DraftShape> shapes;
        for (size_t target = 0; target < count; ++target) {
            MorphChannel morph{target_name(mesh, target), static_cast<int>(draft_.meshes.size()), weights[target]};
            if (morph.name.empty() && names_may_be_on_primitives)
                morph.name = target_name(primitives[0], target);
            shapes.push_back({{append(draft_.morphs, std::move(morph))}});
            conversion_.morphs_of_bone[bone].push_back(shapes.back().morph_target.channel);
        }
        return shapes;
    }

    void add_variants(const Item& primitive, size_t slot, Placement& placement) {
        for (const Item& mapping : primitive.extension("KHR_materials_variants")["mappings"].items()) {
            placement.variant_materials.resize(variants_.size(), placement.materials);
            for (const Item& variant : mapping["variants"].items())
                placement.variant_materials[variant.index_in(variants_)][slot] =
                    materials_.material_for(mapping["material"]);
        }
    }

    /// Where the node's mesh stands in it: once, unless it has EXT_mesh_gpu_instancing.
    std::vector<glm::mat4> instances_of(const Item& node) {
        const Item attributes = node.extension("EXT_mesh_gpu_instancing")["attributes"];
        std::vector<BoneTransform> instances(1);
        bool is_counted = false;
        for (const std::string& name : attributes.keys()) {
            const Accessor accessor(file_, attributes[name]);
            if (is_counted && accessor.count() != instances.size())
                attributes.refuse("its accessors differ in their counts");
            limits::check(limits::placements, draft_.placements.size() + accessor.count());
            instances.resize(accessor.count());
            is_counted = true;
            const auto set = [&](auto member, const auto& values, const auto& convert) {
                for (size_t i = 0; i < values.size(); ++i)
                    instances[i].*member = convert(values[i]);
            };
            if (name == "TRANSLATION")
                set(&BoneTransform::translation, accessor.read<glm::vec3>(), std::identity());
            else if (name == "SCALE")
                set(&BoneTransform::scale, accessor.read<glm::vec3>(), std::identity());
            else if (name == "ROTATION")
                set(&BoneTransform::rotation, accessor.read<glm::vec4>(),
                    [](const glm::vec4& value) { return glm::normalize(to_rotation(value)); });
            else
                conversion_.leave_out("custom attributes of vertices or instances are not read");
        }
        std::vector<glm::mat4> matrices(instances.size());
        std::ranges::transform(instances, matrices.begin(), [](const BoneTransform& one) { return to_matrix(one); });
        return matrices;
    }

    Conversion& conversion_;
    File& file_;
    Draft& draft_;
    MaterialConverter materials_;
    Item variants_;
    GeometryTotals totals_;
    std::map<std::pair<std::string, std::string>, int> converted_; ///< by the places of the mesh and its skin
};

} // namespace

void convert_meshes(Conversion& conversion) {
    MeshConverter(conversion).convert();
}

} // namespace rigscope::gltf
