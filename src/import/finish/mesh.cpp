#include "import/finish/mesh.h"

#include "base/text.h"
#include "import/finish/deformers.h"
#include "import/finish/normals.h"
#include "import/finish/triangulate.h"

#include <algorithm>
#include <format>
#include <limits>

namespace rigscope {
namespace {

/// Makes every face safe to read. Returns which faces are to be left out.
std::vector<bool> check_faces(DraftMesh& mesh, MeshRepairs& repairs) {
    for (glm::vec3& point : mesh.points) {
        if (!is_finite(point)) {
            point = glm::vec3(0);
            ++repairs.bad_points;
        }
    }
    std::vector<bool> dropped(mesh.face_sizes.size(), false);
    size_t corner = 0;
    for (size_t face = 0; face < mesh.face_sizes.size(); ++face) {
        uint32_t& size = mesh.face_sizes[face];
        if (mesh.points.empty() || size > mesh.corner_points.size() - corner) {
            size = 0;
            dropped[face] = true;
        }
        for (uint32_t& point : std::span(mesh.corner_points).subspan(corner, size)) {
            if (point >= mesh.points.size()) {
                point = 0;
                dropped[face] = true;
            }
        }
        corner += size;
        repairs.bad_faces += dropped[face] ? 1 : 0;
        repairs.lines_and_dots += !dropped[face] && size < 3 ? 1 : 0;
    }
    return dropped;
}

template <typename T>
T finite_or_zero(const T& value) {
    return is_finite(value) ? value : T(0);
}

/// Gives corners with equal attributes one vertex. Only corners of one point are compared, so it needs no hashing.
class Welder {
public:
    Welder(const DraftMesh& draft, Mesh& mesh)
        : draft_(draft), mesh_(mesh), has_more_(draft.uv_sets.size() > 1 || !draft.tangents.values.empty()),
          latest_(draft.points.size(), end) {
        mesh.vertices.reserve(draft.points.size());
        if (draft.uv_sets.size() > 1) {
            for (const DraftUvSet& set : draft.uv_sets)
                mesh.uv_sets.push_back({set.name});
        }
    }

    /// The newest vertex at a point, if it has one.
    std::optional<uint32_t> latest_at(uint32_t point) const {
        return latest_[point] == end ? std::nullopt : std::optional(latest_[point]);
    }

    uint32_t index_of(const Vertex& vertex, size_t corner) {
        constexpr int most_compared = 16; // bounds the work at the tip of a huge fan
        uint32_t index = latest_[vertex.point];
        for (int tried = 0; index != end && tried < most_compared; ++tried, index = earlier_[index]) {
            const Vertex& other = mesh_.vertices[index];
            if (other.normal == vertex.normal && other.uv == vertex.uv && other.color == vertex.color &&
                (!has_more_ || has_same_more(index, corner)))
                return index;
        }
        earlier_.push_back(latest_[vertex.point]);
        latest_[vertex.point] = static_cast<uint32_t>(mesh_.vertices.size());
        mesh_.vertices.push_back(vertex);
        if (has_more_)
            add_more(corner);
        return latest_[vertex.point];
    }

private:
    template <typename T>
    T at(const CornerAttribute<T>& attribute, size_t corner) const {
        return finite_or_zero(attribute.at(corner, draft_.corner_points[corner], T(0)));
    }

    bool has_same_more(uint32_t vertex, size_t corner) const {
        for (size_t set = 0; set < mesh_.uv_sets.size(); ++set) {
            if (mesh_.uv_sets[set].uvs[vertex] != at(draft_.uv_sets[set].uvs, corner))
                return false;
        }
        return mesh_.authored_tangents.empty() || mesh_.authored_tangents[vertex] == at(draft_.tangents, corner);
    }

    void add_more(size_t corner) {
        for (size_t set = 0; set < mesh_.uv_sets.size(); ++set)
            mesh_.uv_sets[set].uvs.push_back(at(draft_.uv_sets[set].uvs, corner));
        if (!draft_.tangents.values.empty())
            mesh_.authored_tangents.push_back(at(draft_.tangents, corner));
    }

    static constexpr uint32_t end = std::numeric_limits<uint32_t>::max();
    const DraftMesh& draft_;
    Mesh& mesh_;
    bool has_more_;                 ///< than a Vertex holds
    std::vector<uint32_t> latest_;  ///< for each point, its newest vertex
    std::vector<uint32_t> earlier_; ///< for each vertex, the one before it at the same point
};

Vertex corner_vertex(const DraftMesh& mesh, const DraftUvSet* uv_set, size_t corner) {
    const uint32_t point = mesh.corner_points[corner];
    const glm::vec2 uv = uv_set != nullptr ? uv_set->uvs.at(corner, point, glm::vec2(0)) : glm::vec2(0);
    Vertex vertex{.position = mesh.points[point],
                  .normal = mesh.normals.at(corner, point, glm::vec3(0)),
                  .uv = finite_or_zero(uv),
                  .point = point};
    if (!mesh.colors.values.empty()) {
        const glm::vec4 color = mesh.colors.at(corner, point, glm::vec4(1));
        if (is_finite(color))
            vertex.color = glm::u8vec4(glm::round(glm::clamp(color, 0.0F, 1.0F) * 255.0F));
    }
    return vertex;
}

void prepare_attributes(DraftMesh& mesh) {
    bool any_normal = false;
    for (glm::vec3& normal : mesh.normals.values) {
        normal = normalize_or(normal, glm::vec3(0));
        any_normal |= normal != glm::vec3(0);
    }
    if (mesh.is_literal)
        return;
    if (!any_normal && !mesh.points.empty())
        mesh.normals = compute_normals(mesh);
    // Exporters write a black colour set for one that was never painted.
    if (std::ranges::all_of(mesh.colors.values,
                            [](const glm::vec4& color) { return glm::vec3(color) == glm::vec3(0); }))
        mesh.colors = {};
}

const DraftUvSet* uv_set_named(const DraftMesh& mesh, const std::string& name) {
    const auto named = std::ranges::find(mesh.uv_sets, name, &DraftUvSet::name);
    return mesh.uv_sets.empty() ? nullptr : named == mesh.uv_sets.end() || name.empty() ? mesh.uv_sets.data() : &*named;
}

/// Whether all corners at a point have the same attributes, as in the formats that are made for a GPU.
bool has_one_vertex_a_point(const DraftMesh& mesh, std::span<const DraftUvSet* const> uv_sets_of_slots) {
    const auto is_by_point = [](const DraftUvSet& set) { return set.uvs.indices.empty(); };
    return mesh.normals.indices.empty() && mesh.colors.indices.empty() && mesh.tangents.indices.empty() &&
           std::ranges::all_of(mesh.uv_sets, is_by_point) &&
           std::ranges::count(uv_sets_of_slots, uv_sets_of_slots[0]) == std::ssize(uv_sets_of_slots) &&
           mesh.normals.values.size() >= mesh.points.size() &&
           std::ranges::count(mesh.normals.values, glm::vec3(0)) == 0;
}

/// The indices of each slot's triangles. Faces in a slot that no material fills share one more slot, the last.
std::vector<std::vector<uint32_t>> build_triangles(const DraftMesh& draft, const std::vector<bool>& dropped,
                                                   std::span<const SlotNeeds> slots, Mesh& mesh) {
    std::vector<const DraftUvSet*> uv_sets;
    for (const SlotNeeds& slot : slots)
        uv_sets.push_back(uv_set_named(draft, slot.uv_set.value_or("")));
    uv_sets.push_back(uv_set_named(draft, ""));

    std::vector<std::vector<uint32_t>> indices(uv_sets.size());
    Welder welder(draft, mesh);
    const bool is_by_point = has_one_vertex_a_point(draft, uv_sets);
    if (slots.size() == 1)
        indices[0].reserve(
            3 * (draft.corner_points.size() - std::min(draft.corner_points.size(), 2 * draft.face_sizes.size())));
    std::vector<glm::vec3> polygon;
    std::vector<uint32_t> welded;
    std::vector<uint32_t> triangles;
    for (size_t face = 0, first = 0; face < draft.face_sizes.size(); first += draft.face_sizes[face++]) {
        if (dropped[face] || draft.face_sizes[face] < 3)
            continue;
        const size_t slot = std::min<size_t>(face < draft.face_slots.size() ? draft.face_slots[face] : 0, slots.size());
        const auto points = std::span(draft.corner_points).subspan(first, draft.face_sizes[face]);
        polygon.resize(points.size());
        std::ranges::transform(points, polygon.begin(), [&](uint32_t point) { return draft.points[point]; });
        std::optional<glm::vec3> face_normal;
        const auto weld = [&](size_t corner) {
            Vertex vertex = corner_vertex(draft, uv_sets[slot], corner);
            if (vertex.normal == glm::vec3(0) && !face_normal)
                face_normal = normalize_or(polygon_area_vector(polygon), {0, 1, 0});
            vertex.normal = vertex.normal == glm::vec3(0) ? *face_normal : vertex.normal;
            return welder.index_of(vertex, corner);
        };
        welded.clear();
        std::vector<uint32_t>& target = points.size() == 3 ? indices[slot] : welded;
        for (size_t i = 0; i < points.size(); ++i) {
            const std::optional<uint32_t> known = is_by_point ? welder.latest_at(points[i]) : std::nullopt;
            target.push_back(known ? *known : weld(first + i));
        }
        if (welded.empty())
            continue;
        triangles.clear();
        triangulate(polygon, triangles);
        for (const uint32_t corner : triangles)
            indices[slot].push_back(welded[corner]);
    }
    return indices;
}

} // namespace

Mesh finish_mesh(DraftMesh draft, std::span<const SlotNeeds> slots, MeshRepairs& repairs) {
    const std::vector<bool> dropped = check_faces(draft, repairs);
    prepare_attributes(draft);

    Mesh mesh{.name = draft.name, .point_count = static_cast<uint32_t>(draft.points.size())};
    std::vector<std::vector<uint32_t>> indices = build_triangles(draft, dropped, slots, mesh);
    for (uint32_t slot = 0; slot < indices.size(); ++slot) {
        if (indices[slot].empty())
            continue;
        mesh.parts.push_back(
            {static_cast<uint32_t>(mesh.indices.size()), static_cast<uint32_t>(indices[slot].size()), slot});
        if (mesh.indices.empty())
            mesh.indices = std::move(indices[slot]);
        else
            mesh.indices.insert(mesh.indices.end(), indices[slot].begin(), indices[slot].end());
        if (slot < slots.size() && slots[slot].normal_map)
            compute_tangents(mesh, mesh.parts.back(), *slots[slot].normal_map);
    }
    round_authored_tangents(mesh);
    for (const Vertex& vertex : mesh.vertices)
        mesh.bounds.include(vertex.position);
    repairs.bad_weights = finish_skin(draft, mesh);
    repairs.bad_deltas = finish_morphs(draft, mesh);
    return mesh;
}

std::vector<Warning> warnings_for(const MeshRepairs& repairs, const std::string& mesh_name) {
    std::vector<Warning> warnings;
    const auto add = [&](size_t count, const char* code, const char* action, const char* noun, const char* reason) {
        if (count > 0)
            warnings.push_back({code,
                                std::format("mesh '{}': {} {} {}", mesh_name, action, counted(count, noun), reason),
                                none, count});
    };
    add(repairs.bad_points, "not-finite", "moved", "point", "with no valid position to the origin");
    add(repairs.bad_faces, "bad-index", "dropped", "face", "with corners that the mesh does not have");
    add(repairs.lines_and_dots, "not-read", "dropped", "face", "with fewer than three corners");
    add(repairs.bad_weights, "bad-index", "dropped", "skin weight", "with no valid point or value");
    add(repairs.bad_deltas, "bad-index", "dropped", "morph offset", "with no valid point or value");
    return warnings;
}

} // namespace rigscope
