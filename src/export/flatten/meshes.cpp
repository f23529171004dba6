#include "export/flatten/meshes.h"

#include "base/text.h"
#include "export/textures.h"
#include "pose/deform.h"

#include <algorithm>

namespace rigscope::flat {
namespace {

glm::mat4 in_unit(glm::mat4 matrix, float unit) {
    matrix[3] = glm::vec4(glm::vec3(matrix[3]) * unit, 1);
    return matrix;
}

/// Whether each triangle shows: it does unless hidden bones move most of its corners. `concealed` may be empty.
std::vector<bool> shown_triangles(const Mesh& mesh, const Placement& placement, std::span<const uint8_t> concealed) {
    std::vector<bool> shown(mesh.triangle_count(), true);
    if (concealed.empty())
        return shown;
    for (size_t triangle = 0; triangle < shown.size(); ++triangle) {
        const auto is_hidden = [&](uint32_t vertex) {
            return concealed[strongest_bone(mesh, placement, mesh.vertices[vertex])] != 0;
        };
        shown[triangle] = std::ranges::count_if(std::span(mesh.indices).subspan(3 * triangle, 3), is_hidden) < 2;
    }
    return shown;
}

template <typename Item>
void keep_only(std::vector<Item>& items, std::span<const uint32_t> places) {
    if (items.empty())
        return;
    std::vector<Item> kept(places.size());
    std::ranges::transform(places, kept.begin(), [&](uint32_t place) { return items[place]; });
    items = std::move(kept);
}

Mesh with_triangles(const Mesh& whole, const std::vector<bool>& shown) {
    Mesh mesh = whole;
    if (std::ranges::count(shown, false) == 0)
        return mesh;
    mesh.indices.clear();
    mesh.parts.clear();
    std::vector<uint32_t> used;
    std::vector<int> new_vertex(whole.vertices.size(), none);
    for (const MeshPart& part : whole.parts) {
        const auto first = static_cast<uint32_t>(mesh.indices.size());
        for (uint32_t i = part.first_index; i < part.first_index + part.index_count; ++i) {
            if (!shown[i / 3])
                continue;
            int& vertex = new_vertex[whole.indices[i]];
            if (vertex == none) {
                vertex = static_cast<int>(used.size());
                used.push_back(whole.indices[i]);
            }
            mesh.indices.push_back(vertex);
        }
        if (mesh.indices.size() > first)
            mesh.parts.push_back({first, static_cast<uint32_t>(mesh.indices.size()) - first, part.material_slot});
    }
    keep_only(mesh.vertices, used);
    keep_only(mesh.authored_tangents, used);
    for (UvSet& set : mesh.uv_sets)
        keep_only(set.uvs, used);
    return mesh;
}

/// False if the bone lies in a part of an LOD group that is for other levels.
bool shows_at_level(const Skeleton& bones, int bone, int level) {
    for (; bone != none; bone = bones[bone].parent) {
        if (level < bones[bone].detail_levels.first || level > bones[bone].detail_levels.last)
            return false;
    }
    return true;
}

void warn_of_unused_materials(const Model& model, ExportWarnings& warnings) {
    const std::vector<bool> used = materials_in_use(model);
    std::vector<std::string_view> unused;
    for (size_t i = 0; i < used.size(); ++i) {
        const std::string& name = model.materials[i].name;
        const bool was_made_up = name.empty() || contains_ignoring_case(name, "default"); // by a reader
        if (!used[i] && !was_made_up)
            unused.push_back(name);
    }
    if (!unused.empty())
        warn_once(warnings, std::format("left out {} that no mesh uses, such as '{}'",
                                        counted(unused.size(), "material"), unused[0]));
}

} // namespace

MeshCopier::MeshCopier(const Scene& scene, float unit, Flattened& result)
    : unit_(unit), model_(result.model), warnings_(result.warnings) {
    for (const Bone& bone : model_.bones)
        ever_visible_.push_back(bone.visible);
    for (const Clip& clip : model_.clips) {
        for (const Track& track : clip.tracks) {
            if (track.channel == Channel::Visibility) // it has a track only if it leaves its rest value
                ever_visible_[track.target] = true;
        }
    }
    for (const Instance& instance : scene.instances) {
        if (first_variants_.try_emplace(instance.model.get(), model_.variants.size()).second)
            std::ranges::copy(instance.model->variants, std::back_inserter(model_.variants));
    }
}

int MeshCopier::texture_for(const Texture& texture) {
    const auto [entry, added] = textures_.try_emplace(&texture, static_cast<int>(model_.textures.size()));
    if (added)
        model_.textures.emplace_back(texture).bone = none;
    return entry->second;
}

std::vector<int> MeshCopier::materials_for(const Model& source, std::vector<int> materials) {
    for (int& index : materials) {
        const Material& material = source.materials[index];
        const auto [entry, added] = materials_.try_emplace(&material, static_cast<int>(model_.materials.size()));
        if (added) {
            Material& copy = model_.materials.emplace_back(material);
            for_each_map(copy, [&](TextureUse& use) { use.texture = texture_for(source.textures[use.texture]); });
            // A texture that is missing is not copied.
            for (const MapKind kind : all_map_kinds)
                copy.map(kind).lost_texture = none;
            for (auto& undrawn : copy.undrawn.maps)
                undrawn.use.lost_texture = none;
        }
        index = entry->second;
    }
    return materials;
}

int MeshCopier::add_mesh(Mesh mesh, const Targets& targets) {
    const auto index = static_cast<int>(model_.meshes.size());
    mesh.bounds = {};
    for (Vertex& vertex : mesh.vertices)
        mesh.bounds.include(vertex.position *= unit_);
    for (MorphDelta& delta : mesh.morph_deltas.items)
        delta.position *= unit_;
    for (MorphTarget& shape : mesh.morph_targets) {
        shape.reach *= unit_;
        shape.channel += targets.first_morph;
        model_.morphs[shape.channel].mesh = index;
    }
    for (Joint& joint : mesh.skin.joints)
        joint = {targets.bones[joint.bone], in_unit(joint.mesh_to_bone, unit_)};
    model_.meshes.push_back(std::move(mesh));
    return index;
}

void MeshCopier::add(const Instance& instance, const Targets& targets, std::span<const uint8_t> concealed) {
    const Model& source = *instance.model;
    for (const std::string& warning : missing_texture_warnings(source))
        warn_once(warnings_, warning);
    warn_of_unused_materials(source, warnings_);
    if (std::ranges::count(concealed, 0) == std::ssize(concealed))
        concealed = {};
    std::map<const Mesh*, int> own_meshes; // a mesh names its joints and morphs, so each instance needs one
    for (const Placement& placement : source.placements) {
        const Mesh& mesh = source.meshes[placement.mesh];
        const std::string& name = source.bones[placement.bone].name;
        const std::vector<bool> shown = shown_triangles(mesh, placement, concealed);
        const auto shown_count = std::ranges::count(shown, true);
        if (!ever_visible_[targets.bones[placement.bone]] || shown_count == 0) {
            const int level = instance.setup.detail_level;
            warn_once(warnings_, shows_at_level(source.bones, placement.bone, level)
                                     ? std::format("the mesh on '{}' is hidden, and was left out", name)
                                     : std::format("LOD groups keep level {}, and their others were left out", level));
            continue;
        }
        if (shown_count < std::ssize(shown))
            warn_once(warnings_, std::format("a part of the mesh on '{}' is hidden, and was left out", name));
        const bool is_rigid = mesh.skin.joints.empty() && mesh.morph_targets.empty();
        const auto [entry, added] = (is_rigid ? rigid_meshes_ : own_meshes).try_emplace(&mesh);
        if (added)
            entry->second = add_mesh(with_triangles(mesh, shown), targets);

        Placement copy{.mesh = entry->second,
                       .bone = targets.bones[placement.bone],
                       .mesh_to_bone = in_unit(placement.mesh_to_bone, unit_),
                       .materials = materials_for(source, placement.materials_in(variant_of(instance)))};
        if (!placement.variant_materials.empty())
            copy.variant_materials.assign(model_.variants.size(), copy.materials);
        for (size_t i = 0; i < placement.variant_materials.size(); ++i)
            copy.variant_materials[first_variants_.at(&source) + i] =
                materials_for(source, placement.variant_materials[i]);
        model_.placements.push_back(std::move(copy));
    }
}

std::vector<int> MeshCopier::finish() {
    std::vector<int> new_morphs;
    new_morphs.reserve(model_.morphs.size());
    for (int kept = 0; const MorphChannel& morph : model_.morphs)
        new_morphs.push_back(morph.mesh == none ? none : kept++);
    std::erase_if(model_.morphs, [](const MorphChannel& morph) { return morph.mesh == none; });
    for (Mesh& mesh : model_.meshes) {
        for (MorphTarget& shape : mesh.morph_targets)
            shape.channel = new_morphs[shape.channel];
    }
    if (model_.placements.empty())
        model_.variants.clear();
    return new_morphs;
}

} // namespace rigscope::flat
