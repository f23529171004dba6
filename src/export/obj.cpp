#include "base/files.h"
#include "base/text.h"
#include "export/writers.h"
#include "os/path.h"
#include "pose/deform.h"

#include <algorithm>
#include <unordered_map>

namespace rigscope {
namespace {

constexpr std::string_view material_file_mark = "# Written by Rigscope\n";
constexpr std::array<std::pair<MapKind, std::string_view>, 4> obj_maps{{{MapKind::Diffuse, "map_Kd"},
                                                                        {MapKind::Normal, "norm"},
                                                                        {MapKind::Specular, "map_Ks"},
                                                                        {MapKind::Opacity, "map_d"}}};

/// OBJ ends a name at a blank, and a line at a hash or a backslash.
std::string as_word(std::string_view name) {
    std::string word = printable(name);
    std::ranges::replace_if(word, [](char letter) { return letter == ' ' || letter == '#' || letter == '\\'; }, '_');
    return word;
}

/// Near one vertex a deformation is an affine map, and moving the vertex along each axis shows its matrix. A normal
/// goes by the inverse transpose of that, which keeps it square to the surface under an uneven scale.
glm::vec3 posed_normal(const Mesh& mesh, const Deformation& deformation, const Vertex& vertex) {
    glm::vec3 normal = vertex.normal;
    for (const MorphDelta& delta : mesh.morph_deltas.of(vertex.point))
        normal += delta.normal * deformation.target_weights[delta.target];
    const glm::vec3 position = deform(mesh, deformation, vertex);
    glm::mat4 near_vertex(1);
    for (int axis = 0; axis < 3; ++axis) {
        Vertex moved = vertex;
        moved.position[axis] += mesh.bounds.diagonal();
        near_vertex[axis] = glm::vec4(deform(mesh, deformation, moved) - position, 0);
    }
    return normalize_or(glm::transpose(glm::mat3(inverse_or_identity(near_vertex))) * normal, vertex.normal);
}

/// OBJ has one UV set and no transforms, so the vertices get those of this map. Null if there is none.
const TextureUse* leading_map(const Material& material) {
    for (const auto& [kind, keyword] : obj_maps) {
        if (material.has_map(kind))
            return &material.map(kind);
    }
    return nullptr;
}

glm::vec2 mapped_uv(const Mesh& mesh, uint32_t vertex, const TextureUse* map) {
    if (map == nullptr)
        return mesh.vertices[vertex].uv;
    const glm::vec2 uv =
        mesh.uv_sets.empty() ? mesh.vertices[vertex].uv : mesh.uv_sets[uv_set_of(mesh, map->uv_set)].uvs[vertex];
    return map->uv_transform * glm::vec3(uv, 1);
}

class ObjWriter {
public:
    explicit ObjWriter(std::filesystem::path folder) : folder_(std::move(folder)) {}

    void add(const Model& model, const Placement& placement, const Pose& pose) {
        const Mesh& mesh = model.meshes[placement.mesh];
        Deformation deformation;
        compute_deformation(model, placement, pose, deformation);
        const auto out = std::back_inserter(geometry);
        std::format_to(out, "o {}\n", as_word(model.bones[placement.bone].name));
        for (const Vertex& vertex : mesh.vertices) {
            const glm::vec3 position = deform(mesh, deformation, vertex);
            const glm::vec3 normal = posed_normal(mesh, deformation, vertex);
            std::format_to(out, "v {} {} {}\nvn {:.5f} {:.5f} {:.5f}\n", position.x, position.y, position.z, normal.x,
                           normal.y, normal.z);
        }
        const glm::mat4& to_world =
            deformation.joints.empty() ? deformation.mesh_to_world : deformation.joints[0].mesh_to_world;
        const size_t flip = glm::determinant(glm::dmat3(glm::mat3(to_world))) < 0 ? 1 : 0;
        for (const MeshPart& part : mesh.parts) {
            const Material& material = model.materials[placement.materials[part.material_slot]];
            const std::span indices = std::span(mesh.indices).subspan(part.first_index, part.index_count);
            const TextureUse* const map = leading_map(material);
            std::unordered_map<uint32_t, size_t> uv_of; // parts may share a vertex and map it differently
            for (const uint32_t vertex : indices) {
                if (!uv_of.try_emplace(vertex, next_uv_).second)
                    continue;
                const glm::vec2 uv = mapped_uv(mesh, vertex, map);
                std::format_to(out, "vt {} {}\n", uv.x, uv.y);
                ++next_uv_;
            }
            std::format_to(out, "usemtl {}\n", name_for(model, material));
            for (size_t i = 0; i < indices.size(); i += 3) {
                geometry += 'f';
                for (const uint32_t vertex : {indices[i], indices[i + 1 + flip], indices[i + 2 - flip]})
                    std::format_to(out, " {0}/{1}/{0}", next_vertex_ + vertex, uv_of[vertex]);
                geometry += '\n';
            }
        }
        next_vertex_ += mesh.vertices.size();
    }

    std::string geometry;
    std::string materials{material_file_mark};
    std::set<std::string> warnings;

private:
    const std::string& name_for(const Model& model, const Material& material) {
        const auto [entry, added] =
            names_.try_emplace(&material, std::format("{}_{}", as_word(material.name), names_.size()));
        if (!added)
            return entry->second;
        const glm::vec3 diffuse = linear_to_srgb(material.diffuse);
        const glm::vec3 specular = linear_to_srgb(material.specular);
        materials += std::format("newmtl {}\nKd {:.4f} {:.4f} {:.4f}\nKs {:.4f} {:.4f} {:.4f}\nNs {}\nd {}\n",
                                 entry->second, diffuse.r, diffuse.g, diffuse.b, specular.r, specular.g, specular.b,
                                 material.shininess, material.opacity);
        for (const auto& [kind, keyword] : obj_maps) {
            if (material.map(kind).texture == none)
                continue;
            const Texture& texture = model.textures[material.map(kind).texture];
            if (const TextureUse& leading = *leading_map(material);
                material.map(kind).uv_transform != leading.uv_transform || material.map(kind).uv_set != leading.uv_set)
                warnings.insert(
                    std::format("material '{}': all of its maps get the colour map's UVs and tiling", material.name));
            if (texture.path.empty())
                warnings.insert(std::format("texture '{}' is embedded, and OBJ cannot hold it", texture.name));
            else
                materials +=
                    std::format("{} {}\n", keyword,
                                printable(decode_path(os::way_from_folder(folder_, os::path_from_utf8(texture.path)))));
        }
        return entry->second;
    }

    std::filesystem::path folder_;
    std::map<const Material*, std::string> names_;
    size_t next_vertex_ = 1;
    size_t next_uv_ = 1;
};

/// Beside the OBJ, under a name that no other program's material file has.
std::filesystem::path material_path_for(const std::filesystem::path& path) {
    std::filesystem::path beside = std::filesystem::path(path).replace_filename(
        os::path_from_utf8(as_word(os::path_to_utf8(path.stem())) + ".mtl"));
    while (read_file(beside, material_file_mark.size()).value_or(std::string(material_file_mark)) != material_file_mark)
        beside.replace_extension(".posed.mtl");
    return beside;
}

} // namespace

Result<Written> write_obj(const Model& flat, const std::filesystem::path& path) {
    if (flat.placements.empty())
        return fail("{}: there is no visible mesh to write", shown(path));
    const Pose pose = rest_pose(flat);
    ObjWriter writer(full_path(path).parent_path());
    for (const Placement& placement : flat.placements)
        writer.add(flat, placement, pose);
    const std::filesystem::path material_path = material_path_for(path);
    return Written{{{path, std::format("mtllib {}\n{}", os::path_to_utf8(material_path.filename()), writer.geometry)},
                    {material_path, writer.materials}},
                   {writer.warnings.begin(), writer.warnings.end()}};
}

} // namespace rigscope
