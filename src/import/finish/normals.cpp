#include "import/finish/normals.h"

#include "import/finish/per_point.h"
#include "import/finish/triangulate.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace rigscope {
namespace {

constexpr glm::vec3 no_direction(0);

std::vector<glm::vec3> face_area_vectors(const DraftMesh& mesh) {
    std::vector<glm::vec3> areas;
    std::vector<glm::vec3> polygon;
    size_t corner = 0;
    for (const uint32_t size : mesh.face_sizes) {
        polygon.clear();
        while (polygon.size() < size)
            polygon.push_back(mesh.points[mesh.corner_points[corner++]]);
        areas.emplace_back(polygon_area_vector(polygon));
    }
    return areas;
}

} // namespace

CornerAttribute<glm::vec3> compute_normals(const DraftMesh& mesh) {
    constexpr float crease_cosine = 0.5F;
    constexpr size_t most_neighbours = 256; // bounds the work at the tip of a huge fan

    // Points at one position are smoothed together, since many formats split them at seams.
    std::vector<uint32_t> place(mesh.points.size());
    const size_t place_count = meshopt_generateVertexRemap(place.data(), nullptr, place.size(), mesh.points.data(),
                                                           place.size(), sizeof(glm::vec3));
    std::vector<uint32_t> face_of;
    for (uint32_t face = 0; face < mesh.face_sizes.size(); ++face)
        face_of.insert(face_of.end(), mesh.face_sizes[face], face);
    const auto faces_at = group_by_point<uint32_t>(place_count, [&](const auto& add) {
        for (size_t corner = 0; corner < face_of.size(); ++corner)
            add(place[mesh.corner_points[corner]], face_of[corner]);
    });
    const std::vector<glm::vec3> areas = face_area_vectors(mesh);
    std::vector<glm::vec3> directions(areas.size());
    std::ranges::transform(areas, directions.begin(), [](const glm::vec3& v) { return normalize_or(v, no_direction); });

    CornerAttribute<glm::vec3> normals;
    for (size_t corner = 0; corner < face_of.size(); ++corner) {
        const glm::vec3& own = directions[face_of[corner]];
        const std::span<const uint32_t> neighbours = faces_at.of(place[mesh.corner_points[corner]]);
        glm::vec3 sum(0);
        for (const uint32_t face : neighbours.first(std::min(neighbours.size(), most_neighbours))) {
            if (glm::dot(directions[face], own) > crease_cosine)
                sum += areas[face];
        }
        normals.values.push_back(normalize_or(sum, own));
    }
    normals.indices.resize(face_of.size());
    std::iota(normals.indices.begin(), normals.indices.end(), 0U);
    return normals;
}

// Lengyel, "Computing Tangent Space Basis Vectors for an Arbitrary Mesh" (2001).
void compute_tangents(Mesh& mesh, const MeshPart& part, const TextureUse& normal_map) {
    const auto indices = std::span(mesh.indices).subspan(part.first_index, part.index_count);
    const auto is_authored = [&](uint32_t vertex) { return glm::vec3(mesh.authored_tangents[vertex]) != no_direction; };
    if (!mesh.authored_tangents.empty() && std::ranges::all_of(indices, is_authored))
        return;
    const UvSet* const set = mesh.uv_sets.empty() ? nullptr : &mesh.uv_sets[uv_set_of(mesh, normal_map.uv_set)];
    const auto uv_at = [&](size_t i) {
        return glm::mat2(normal_map.uv_transform) *
               (set != nullptr ? set->uvs[indices[i]] : mesh.vertices[indices[i]].uv);
    };
    std::vector<glm::vec3> along_u(mesh.vertices.size(), no_direction);
    std::vector<glm::vec3> along_v(mesh.vertices.size(), no_direction);
    for (size_t i = 0; i < indices.size(); i += 3) {
        const Vertex& a = mesh.vertices[indices[i]];
        const Vertex& b = mesh.vertices[indices[i + 1]];
        const Vertex& c = mesh.vertices[indices[i + 2]];
        const glm::vec2 uv_b = uv_at(i + 1) - uv_at(i);
        const glm::vec2 uv_c = uv_at(i + 2) - uv_at(i);
        const float side = glm::sign(uv_b.x * uv_c.y - uv_c.x * uv_b.y);
        const glm::vec3 to_b = b.position - a.position;
        const glm::vec3 to_c = c.position - a.position;
        for (const uint32_t vertex : indices.subspan(i, 3)) {
            along_u[vertex] += (to_b * uv_c.y - to_c * uv_b.y) * side;
            along_v[vertex] += (to_c * uv_b.x - to_b * uv_c.x) * side;
        }
    }
    for (const uint32_t index : indices) {
        Vertex& vertex = mesh.vertices[index];
        const glm::vec3 tangent =
            normalize_or(along_u[index] - vertex.normal * glm::dot(along_u[index], vertex.normal), no_direction);
        const int sign = glm::dot(glm::cross(vertex.normal, tangent), along_v[index]) < 0 ? -127 : 127;
        vertex.tangent = glm::i8vec4(glm::round(tangent * 127.0F), sign);
    }
}

void round_authored_tangents(Mesh& mesh) {
    for (size_t i = 0; i < mesh.authored_tangents.size(); ++i) {
        const glm::vec4& authored = mesh.authored_tangents[i];
        if (const glm::vec3 tangent = normalize_or(glm::vec3(authored), no_direction); tangent != no_direction)
            mesh.vertices[i].tangent = glm::i8vec4(glm::round(tangent * 127.0F), authored.w < 0 ? -127 : 127);
    }
}

void compute_normal_deltas(const Mesh& mesh, std::span<const glm::vec3> points, std::span<DraftShape> shapes) {
    if (std::ranges::none_of(shapes, [](const DraftShape& shape) { return shape.normal_deltas.empty(); }))
        return;
    const auto point_at = [&](size_t index) { return mesh.vertices[mesh.indices[index]].point; };
    const auto triangles_at = group_by_point<uint32_t>(points.size(), [&](const auto& add) {
        for (uint32_t index = 0; index < mesh.indices.size(); ++index)
            add(point_at(index), index - index % 3);
    });
    const auto smooth_normal = [&](uint32_t point, std::span<const glm::vec3> positions) {
        glm::vec3 sum(0);
        for (const uint32_t first : triangles_at.of(point)) {
            const glm::vec3& a = positions[point_at(first)];
            sum += glm::cross(positions[point_at(first + 1)] - a, positions[point_at(first + 2)] - a);
        }
        return normalize_or(sum, no_direction);
    };

    std::vector<glm::vec3> moved(points.begin(), points.end());
    for (DraftShape& shape : shapes) {
        if (!shape.normal_deltas.empty())
            continue;
        for (size_t i = 0; i < shape.points.size(); ++i)
            moved[shape.points[i]] += shape.position_deltas[i];
        for (const uint32_t point : shape.points)
            shape.normal_deltas.push_back(smooth_normal(point, moved) - smooth_normal(point, points));
        for (const uint32_t point : shape.points)
            moved[point] = points[point];
    }
}

} // namespace rigscope
