#include "export/gltf/primitives.h"

#include <algorithm>
#include <format>
#include <unordered_map>

namespace rigscope::gltf {
namespace {

using Use = Document::Use;

class PrimitiveWriter {
public:
    PrimitiveWriter(Document& document, const Mesh& mesh, const MeshPart& part, const glm::mat4& to_node)
        : document_(document), mesh_(mesh), to_node_(to_node),
          normal_matrix_(glm::transpose(glm::mat3(inverse_or_identity(to_node)))),
          mirrors_(glm::determinant(glm::dmat4(to_node)) < 0) {
        std::unordered_map<uint32_t, uint32_t> index_of;
        for (const uint32_t index : std::span(mesh.indices).subspan(part.first_index, part.index_count)) {
            const auto [entry, added] = index_of.try_emplace(index, static_cast<uint32_t>(vertices_.size()));
            if (added) {
                vertices_.push_back(mesh.vertices[index]);
                origins_.push_back(index);
            }
            indices_.push_back(entry->second);
        }
        if (mirrors_)
            std::ranges::reverse(indices_);
    }

    Json write(const FlatSkin& skin, VertexNeeds needs) {
        Json attributes{
            {"POSITION", attribute([&](const Vertex& v) { return transform_point(to_node_, v.position); })},
            {"NORMAL", attribute([&](const Vertex& v) { return normalize_or(normal_matrix_ * v.normal, {0, 1, 0}); })}};
        add_uvs(needs.uvs, attributes);
        if (needs.tangents ||
            std::ranges::any_of(origins_, [&](uint32_t vertex) { return has_authored_tangent(vertex); }))
            attributes["TANGENT"] = tangents();
        if (std::ranges::any_of(vertices_, [](const Vertex& v) { return v.color != glm::u8vec4(255); }))
            attributes["COLOR_0"] = attribute([](const Vertex& v) {
                return glm::min(glm::vec4(srgb_to_linear(glm::vec3(v.color) / 255.0F), v.color.a / 255.0F), 1.0F);
            });
        if (!skin.joints.empty())
            add_weights(skin, attributes);

        Json primitive{{"attributes", attributes}, {"indices", document_.add_indices(indices_)}};
        if (!mesh_.morph_targets.empty())
            primitive["targets"] = targets(attributes.contains("TANGENT") && !mesh_.morph_tangents.empty());
        return primitive;
    }

private:
    template <typename ValueOf>
    int attribute(const ValueOf& value_of) {
        std::vector<decltype(value_of(vertices_[0]))> values(vertices_.size());
        std::ranges::transform(vertices_, values.begin(), value_of);
        return document_.add_vectors(values, Use::Vertices);
    }

    void add_uvs(bool needed, Json& attributes) {
        const auto v_down = [](const glm::vec2& uv) { return glm::vec2(uv.x, 1 - uv.y); };
        for (size_t set = 0; set < mesh_.uv_sets.size(); ++set) {
            std::vector<glm::vec2> uvs(origins_.size());
            std::ranges::transform(origins_, uvs.begin(),
                                   [&](uint32_t vertex) { return v_down(mesh_.uv_sets[set].uvs[vertex]); });
            attributes[std::format("TEXCOORD_{}", set)] = document_.add_vectors(uvs, Use::Vertices);
        }
        if (mesh_.uv_sets.empty() &&
            (needed || std::ranges::any_of(vertices_, [](const Vertex& v) { return v.uv != glm::vec2(0); })))
            attributes["TEXCOORD_0"] = attribute([&](const Vertex& v) { return v_down(v.uv); });
    }

    bool has_authored_tangent(uint32_t vertex) const {
        return !mesh_.authored_tangents.empty() && mesh_.authored_tangents[vertex] != glm::vec4(0);
    }

    int tangents() {
        std::vector<glm::vec4> values;
        for (const uint32_t vertex : origins_) {
            const glm::vec4 tangent = has_authored_tangent(vertex) ? mesh_.authored_tangents[vertex]
                                                                   : glm::vec4(mesh_.vertices[vertex].tangent);
            values.emplace_back(normalize_or(glm::mat3(to_node_) * glm::vec3(tangent), {1, 0, 0}),
                                (tangent.w < 0) != mirrors_ ? -1 : 1);
        }
        return document_.add_vectors(values, Use::Vertices);
    }

    /// Visits each delta once, however many shapes there are.
    Json targets(bool with_tangents) {
        const glm::mat3 to_node(to_node_);
        const glm::mat3 normal_turn = normal_matrix_ / std::max(glm::length(normal_matrix_[0]), 1e-30F);
        const glm::mat3 tangent_turn = to_node / std::max(glm::length(to_node[0]), 1e-30F);
        struct Shape {
            SparseOffsets positions;
            SparseOffsets normals;
            SparseOffsets tangents;
        };
        std::vector<Shape> shapes(mesh_.morph_targets.size());
        for (uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) {
            for (const MorphDelta& delta : mesh_.morph_deltas.of(vertices_[vertex].point)) {
                Shape& shape = shapes[delta.target];
                shape.positions.add(vertex, to_node * delta.position);
                shape.normals.add(vertex, normal_turn * delta.normal);
                if (with_tangents)
                    shape.tangents.add(vertex,
                                       tangent_turn * mesh_.morph_tangents[&delta - mesh_.morph_deltas.items.data()]);
            }
        }
        Json list;
        for (const Shape& shape : shapes) {
            list.push_back({{"POSITION", document_.add_sparse(shape.positions, vertices_.size())},
                            {"NORMAL", document_.add_sparse(shape.normals, vertices_.size())}});
            if (with_tangents)
                list.back()["TANGENT"] = document_.add_sparse(shape.tangents, vertices_.size());
        }
        return list;
    }

    /// Strongest first, each joint once, summing to 1.
    std::vector<Influence> merged_influences(const FlatSkin& skin, const Vertex& vertex) const {
        std::vector<Influence> merged;
        for (const Influence& influence : mesh_.skin.influences.of(vertex.point)) {
            const auto same = std::ranges::find(merged, skin.slots[influence.joint], &Influence::joint);
            (same != merged.end() ? *same : merged.emplace_back(Influence{skin.slots[influence.joint]})).weight +=
                influence.weight;
        }
        if (merged.empty())
            merged.push_back({skin.slots.back(), 1});
        std::erase_if(merged, [](const Influence& influence) { return influence.weight == 0; });
        return merged;
    }

    void add_weights(const FlatSkin& skin, Json& attributes) {
        const size_t sets = (skin.most_influences + 3) / 4;
        std::vector<std::vector<glm::u16vec4>> joints(sets,
                                                      std::vector<glm::u16vec4>(vertices_.size(), glm::u16vec4(0)));
        std::vector<std::vector<glm::vec4>> weights(sets, std::vector<glm::vec4>(vertices_.size(), glm::vec4(0)));
        for (size_t vertex = 0; vertex < vertices_.size(); ++vertex) {
            const std::vector<Influence> influences = merged_influences(skin, vertices_[vertex]);
            for (int i = 0; i < std::ssize(influences); ++i) {
                joints[i / 4][vertex][i % 4] = static_cast<uint16_t>(influences[i].joint);
                weights[i / 4][vertex][i % 4] = std::min(influences[i].weight, 1.0F);
            }
        }
        for (size_t set = 0; set < sets; ++set) {
            attributes[std::format("JOINTS_{}", set)] = document_.add_joints(joints[set]);
            attributes[std::format("WEIGHTS_{}", set)] = document_.add_vectors(weights[set], Use::Vertices);
        }
    }

    Document& document_;
    const Mesh& mesh_;
    glm::mat4 to_node_;
    glm::mat3 normal_matrix_;
    bool mirrors_;
    std::vector<Vertex> vertices_;
    std::vector<uint32_t> origins_; ///< where each of them is in the mesh
    std::vector<uint32_t> indices_;
};

} // namespace

FlatSkin::FlatSkin(const Model& model, const Placement& placement, Document& document) {
    const Mesh& mesh = model.meshes[placement.mesh];
    if (mesh.skin.influences.empty())
        return;
    std::vector<Joint> wanted = mesh.skin.joints;
    bool any_unweighted = false;
    for (const Vertex& vertex : mesh.vertices) {
        most_influences = std::max(most_influences, mesh.skin.influences.of(vertex.point).size());
        any_unweighted |= mesh.skin.influences.of(vertex.point).empty();
    }
    most_influences = std::max<size_t>(most_influences, 1);
    if (any_unweighted)
        wanted.push_back({placement.bone, placement.mesh_to_bone});
    for (const Joint& joint : wanted) {
        const auto same = std::ranges::find(joints, joint.bone, &Joint::bone);
        slots.push_back(static_cast<uint16_t>(same - joints.begin()));
        if (same == joints.end())
            joints.push_back(joint);
        else if (same->mesh_to_bone != joint.mesh_to_bone)
            document.warn(std::format("mesh '{}' binds a bone in two poses, and glTF keeps only the first", mesh.name));
    }
    if (!mesh.skin.dual_quaternion_share.empty())
        document.warn(std::format(
            "mesh '{}': its dual-quaternion skin becomes a linear one, which is all that glTF has", mesh.name));
}

void VertexNeeds::include(const Material& material) {
    for_each_map(material, [&](const TextureUse&) { uvs = true; });
    tangents |= material.has_map(MapKind::Normal) || material.has_map(MapKind::ClearcoatNormal);
}

Json add_geometry(Document& document, const Mesh& mesh, const MeshPart& part, const glm::mat4& to_node,
                  const FlatSkin& skin, VertexNeeds needs) {
    return PrimitiveWriter(document, mesh, part, to_node).write(skin, needs);
}

} // namespace rigscope::gltf
