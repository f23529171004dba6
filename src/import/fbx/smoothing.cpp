#include "import/fbx/geometry.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace rigscope::fbx {
namespace {

/// Disjoint sets of corners that share a normal.
class CornerSets {
public:
    explicit CornerSets(size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

    uint32_t find(uint32_t corner) {
        for (; parents_[corner] != corner; corner = parents_[corner])
            parents_[corner] = parents_[parents_[corner]];
        return corner;
    }
    void join(uint32_t a, uint32_t b) { parents_[find(a)] = find(b); }

private:
    std::vector<uint32_t> parents_;
};

/// The side of a face that leaves one corner.
struct Side {
    uint32_t face;
    uint32_t next_corner;
};

std::vector<Side> sides_of(const DraftMesh& mesh) {
    std::vector<Side> sides;
    for (uint32_t face = 0; face < mesh.face_sizes.size(); ++face) {
        const auto first = static_cast<uint32_t>(sides.size());
        for (uint32_t i = 0; i < mesh.face_sizes[face]; ++i)
            sides.push_back({face, first + (i + 1) % mesh.face_sizes[face]});
    }
    return sides;
}

CornerSets join_across_soft_edges(const Record& geometry, const DraftMesh& mesh, std::span<const Side> sides) {
    const Record& layer = geometry["LayerElementSmoothing"];
    const std::vector<uint32_t> smoothing = layer["Smoothing"].numbers<uint32_t>();
    const auto smoothing_at = [&](size_t i) { return i < smoothing.size() ? smoothing[i] : 0U; };
    // Either a flag for each entry of Edges, which names a corner, or a mask of groups for each face.
    const bool by_edge = layer["MappingInformationType"].text() == "ByEdge";
    const std::vector<uint32_t> edges = geometry["Edges"].numbers<uint32_t>();
    std::vector<bool> soft(sides.size(), false);
    for (size_t edge = 0; by_edge && edge < edges.size(); ++edge) {
        if (edges[edge] < soft.size())
            soft[edges[edge]] = smoothing_at(edge) != 0;
    }

    CornerSets sets(sides.size());
    std::unordered_map<uint64_t, uint32_t> first_at_edge;
    for (uint32_t corner = 0; corner < sides.size(); ++corner) {
        const auto [low, high] = std::minmax(mesh.corner_points[corner], mesh.corner_points[sides[corner].next_corner]);
        const uint32_t other = first_at_edge.try_emplace(uint64_t{low} << 32U | high, corner).first->second;
        if (by_edge ? soft[corner] || soft[other]
                    : (smoothing_at(sides[corner].face) & smoothing_at(sides[other].face)) != 0) {
            const bool same_way = mesh.corner_points[corner] == mesh.corner_points[other];
            sets.join(corner, same_way ? other : sides[other].next_corner);
            sets.join(sides[corner].next_corner, same_way ? sides[other].next_corner : other);
        }
    }
    return sets;
}

} // namespace

CornerAttribute<glm::vec3> normals_from_smoothing(const Record& geometry, const DraftMesh& mesh) {
    if (!geometry["LayerElementSmoothing"] ||
        std::ranges::any_of(mesh.corner_points, [&](uint32_t point) { return point >= mesh.points.size(); }))
        return {};
    const std::vector<Side> sides = sides_of(mesh);
    std::vector<glm::dvec3> areas(mesh.face_sizes.size(), glm::dvec3(0));
    const auto position = [&](uint32_t corner) { return glm::dvec3(mesh.points[mesh.corner_points[corner]]); };
    for (uint32_t corner = 0; corner < sides.size(); ++corner)
        areas[sides[corner].face] += glm::cross(position(corner), position(sides[corner].next_corner));

    CornerSets sets = join_across_soft_edges(geometry, mesh, sides);
    CornerAttribute<glm::vec3> normals{std::vector<glm::vec3>(sides.size(), glm::vec3(0))};
    for (uint32_t corner = 0; corner < sides.size(); ++corner) {
        normals.indices.push_back(sets.find(corner));
        normals.values[normals.indices.back()] += areas[sides[corner].face];
    }
    return normals;
}

} // namespace rigscope::fbx
