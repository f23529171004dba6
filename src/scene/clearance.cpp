#include "scene/clearance.h"

#include "pose/deform.h"

#include <algorithm>
#include <map>

namespace rigscope {
namespace {

using Triangle = std::array<glm::vec3, 3>;

/// In a space where the hinge is the z axis.
struct HingedParts {
    std::vector<Triangle> moving;
    std::map<int, std::vector<Triangle>> still; ///< by bone
};

HingedParts split_at_hinge(const Model& model, const Pose& pose, int bone, const glm::vec3& axis) {
    const glm::quat to_hinge(axis, glm::vec3(0, 0, 1));
    HingedParts parts;
    for (const Placement& placement : model.placements) {
        if (pose.local.visible[placement.bone] == 0)
            continue;
        const Mesh& mesh = model.meshes[placement.mesh];
        std::vector<glm::vec3> points = posed_positions(model, placement, pose);
        const auto owner = [&](size_t vertex) { return strongest_bone(mesh, placement, mesh.vertices[vertex]); };
        const auto moves = [&](size_t vertex) { return in_subtree(model.bones, bone, owner(vertex)); };
        for (glm::vec3& point : points)
            point = to_hinge * (point - pose.world.pivots[bone]);
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            const std::span<const uint32_t> corners(&mesh.indices[i], 3);
            const Triangle triangle{points[corners[0]], points[corners[1]], points[corners[2]]};
            if (std::ranges::none_of(corners, moves))
                parts.still[owner(corners[0])].push_back(triangle);
            else if (std::ranges::all_of(corners, moves))
                parts.moving.push_back(triangle);
        }
    }
    return parts;
}

Bounds bounds_of_triangles(std::span<const Triangle> triangles) {
    Bounds bounds;
    for (const Triangle& triangle : triangles) {
        for (const glm::vec3& corner : triangle)
            bounds.include(corner);
    }
    return bounds;
}

/// The points that would touch first in either direction, sorted along the hinge: in each cell of a grid along the
/// hinge and out from it, the foremost and the hindmost. Those within `ignored_share` of the part's reach are left out.
std::vector<glm::vec3> leading_points(std::span<const Triangle> triangles, float ignored_share) {
    constexpr int steps = 16; // along each edge too, since a barrel has vertices only at its ends
    const Bounds bounds = bounds_of_triangles(triangles);
    float reach = 0;
    for (const Triangle& triangle : triangles) {
        for (const glm::vec3& corner : triangle)
            reach = std::max(reach, glm::length(glm::vec2(corner)));
    }
    const glm::vec3 ahead(-bounds.center().y, bounds.center().x, 0);
    std::map<std::pair<long, long>, std::array<glm::vec3, 2>> cells;
    const auto offer = [&](const glm::vec3& point) {
        const float outward = glm::length(glm::vec2(point)) / reach;
        if (!(outward > ignored_share))
            return;
        const std::pair cell(std::lround(2 * steps * outward), std::lround(steps * point.z / bounds.diagonal()));
        auto& [hindmost, foremost] = cells.try_emplace(cell, std::array{point, point}).first->second;
        hindmost = glm::dot(point - hindmost, ahead) < 0 ? point : hindmost;
        foremost = glm::dot(point - foremost, ahead) > 0 ? point : foremost;
    };
    for (const Triangle& triangle : triangles) {
        for (size_t corner = 0; corner < 3; ++corner) {
            const glm::vec3 edge = triangle[(corner + 1) % 3] - triangle[corner];
            const float count = std::ceil(std::min(steps * glm::length(edge) / reach, 2.0F * steps));
            for (int step = 0; static_cast<float>(step) < count; ++step)
                offer(triangle[corner] + edge * static_cast<float>(step) / count);
        }
    }
    std::vector<glm::vec3> points;
    for (const auto& cell : cells)
        points.insert(points.end(), cell.second.begin(), cell.second.end());
    std::ranges::sort(points, {}, [](const glm::vec3& point) { return point.z; });
    return points;
}

/// A point turns on a circle. The circle's plane cuts a triangle in a segment, and they meet where that is as far from
/// the axis as the point. `meet` gets each such turn, from 0 to 360 degrees.
template <typename Meet>
void find_meetings(const glm::vec3& point, const Triangle& triangle, const Meet& meet) {
    std::array<glm::vec2, 2> ends{};
    size_t count = 0;
    for (size_t corner = 0; corner < 3; ++corner) {
        const glm::vec3& a = triangle[corner];
        const glm::vec3& b = triangle[(corner + 1) % 3];
        if ((a.z < point.z) != (b.z < point.z))
            ends[count++] = glm::mix(a, b, (point.z - a.z) / (b.z - a.z));
    }
    if (count == 0)
        return;
    const glm::vec2 start(point);
    const glm::vec2 along = ends[1] - ends[0];
    const float nearest = -glm::dot(ends[0], along) / glm::dot(along, along);
    const glm::vec2 foot = ends[0] + along * nearest;
    const float half_chord = std::sqrt((glm::dot(start, start) - glm::dot(foot, foot)) / glm::dot(along, along));
    for (const float share : {nearest - half_chord, nearest + half_chord}) { // not numbers, if the line misses
        const glm::vec2 hit = ends[0] + along * share;
        if (share >= 0 && share <= 1)
            meet(glm::mod(glm::degrees(std::atan2(hit.y, hit.x) - std::atan2(start.y, start.x)), 360.0F));
    }
}

} // namespace

glm::vec2 free_turn_degrees(const Model& model, const Pose& pose, int bone, const glm::vec3& axis,
                            float ignored_degrees) {
    const HingedParts parts = split_at_hinge(model, pose, bone, axis);
    // Near its hinge a part is usually sunk into what holds it, so against that only its outer half counts.
    const std::vector<glm::vec3> against_holder = leading_points(parts.moving, 0.5F);
    const std::vector<glm::vec3> against_others = leading_points(parts.moving, 0.25F);
    glm::vec2 free(-360, 360);
    const auto meet = [&](float degrees) {
        if (degrees >= ignored_degrees && degrees <= 360 - ignored_degrees)
            free = {std::max(free.x, degrees - 360), std::min(free.y, degrees)};
    };
    for (const auto& [owner, triangles] : parts.still) {
        const Bounds bounds = bounds_of_triangles(triangles);
        const bool holds_hinge = glm::clamp(glm::vec3(0), bounds.low, bounds.high) == glm::vec3(0);
        const std::vector<glm::vec3>& points = holds_hinge ? against_holder : against_others;
        for (const Triangle& triangle : triangles) {
            const auto [low, high] = std::minmax({triangle[0].z, triangle[1].z, triangle[2].z});
            for (auto point = std::ranges::lower_bound(points, low, {}, [](const glm::vec3& one) { return one.z; });
                 point != points.end() && point->z <= high; ++point)
                find_meetings(*point, triangle, meet);
        }
    }
    return free;
}

} // namespace rigscope
