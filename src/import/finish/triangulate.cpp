#include "import/finish/triangulate.h"

#include <algorithm>

namespace rigscope {
namespace {

double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Drops the axis nearest to the normal, so that the polygon runs counter-clockwise.
std::vector<glm::dvec2> flatten(std::span<const glm::vec3> polygon) {
    const glm::dvec3 normal = polygon_area_vector(polygon);
    const glm::dvec3 size = glm::abs(normal);
    const int dropped = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    const double side = normal[dropped] < 0 ? -1 : 1;
    std::vector<glm::dvec2> flat;
    flat.reserve(polygon.size());
    for (const glm::vec3& point : polygon)
        flat.emplace_back(point[(dropped + 1) % 3], side * point[(dropped + 2) % 3]);
    return flat;
}

/// Meisters, "Polygons Have Ears" (1975). Only a corner that is not convex can lie inside an ear.
class EarClipper {
public:
    explicit EarClipper(std::vector<glm::dvec2> points) : points_(std::move(points)) {
        const auto count = static_cast<uint32_t>(points_.size());
        for (uint32_t corner = 0; corner < count; ++corner)
            links_.push_back({(corner + count - 1) % count, (corner + 1) % count});
        for (uint32_t corner = 0; corner < count; ++corner) {
            if (!is_convex(corner))
                blockers_.push_back(corner);
        }
        std::ranges::sort(blockers_, {}, [&](uint32_t corner) { return points_[corner].x; });
    }

    void clip_all(std::vector<uint32_t>& corners) {
        uint32_t corner = 1;
        size_t misses = 0;
        // A polygon that crosses itself may have no ears. The budget bounds the search for them.
        size_t budget = 1000 * points_.size();
        for (size_t left = points_.size(); left >= 3;) {
            const Link link = links_[corner];
            if (left > 3 && misses < left && budget > 0 && !is_ear(corner)) {
                ++misses;
                --budget;
                corner = link.next;
                continue;
            }
            corners.insert(corners.end(), {link.previous, corner, link.next});
            links_[link.previous].next = link.next;
            links_[link.next].previous = link.previous;
            links_[corner].clipped = true;
            corner = links_[link.next].next; // skipping one avoids a fan of slivers
            misses = 0;
            --left;
        }
    }

private:
    struct Link {
        uint32_t previous;
        uint32_t next;
        bool clipped = false;
    };

    double turn_at(uint32_t corner) const {
        return turn(points_[links_[corner].previous], points_[corner], points_[links_[corner].next]);
    }
    bool is_convex(uint32_t corner) const { return turn_at(corner) > 0; }

    bool is_ear(uint32_t corner) const {
        const glm::dvec2& a = points_[links_[corner].previous];
        const glm::dvec2& b = points_[corner];
        const glm::dvec2& c = points_[links_[corner].next];
        if (!is_convex(corner)) // a spike or a repeated point has no area to lose
            return turn_at(corner) == 0 && glm::dot(a - b, c - b) >= 0;
        const auto x_of = [&](uint32_t other) { return points_[other].x; };
        const auto first = std::ranges::lower_bound(blockers_, std::min({a.x, b.x, c.x}), {}, x_of);
        const auto last = std::ranges::upper_bound(blockers_, std::max({a.x, b.x, c.x}), {}, x_of);
        return std::none_of(first, last, [&](uint32_t other) {
            const glm::dvec2& p = points_[other];
            return !links_[other].clipped && p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
                   turn(c, a, p) >= 0;
        });
    }

    std::vector<glm::dvec2> points_;
    std::vector<Link> links_;
    std::vector<uint32_t> blockers_; ///< the corners that were not convex at first, by x
};

void split_quad(std::span<const glm::vec3> quad, std::vector<uint32_t>& corners) {
    const glm::vec3 diagonal = quad[2] - quad[0];
    const bool inside = glm::dot(glm::cross(quad[1] - quad[0], diagonal), glm::cross(diagonal, quad[3] - quad[0])) > 0;
    if (inside)
        corners.insert(corners.end(), {0, 1, 2, 0, 2, 3});
    else
        corners.insert(corners.end(), {1, 2, 3, 1, 3, 0});
}

} // namespace

glm::dvec3 polygon_area_vector(std::span<const glm::vec3> polygon) {
    glm::dvec3 sum(0);
    for (size_t i = 2; i < polygon.size(); ++i)
        sum += glm::cross(glm::dvec3(polygon[i - 1]) - glm::dvec3(polygon[0]),
                          glm::dvec3(polygon[i]) - glm::dvec3(polygon[0]));
    return sum;
}

void triangulate(std::span<const glm::vec3> polygon, std::vector<uint32_t>& corners) {
    if (polygon.size() == 3)
        corners.insert(corners.end(), {0, 1, 2});
    else if (polygon.size() == 4)
        split_quad(polygon, corners);
    else if (polygon.size() > 4)
        EarClipper(flatten(polygon)).clip_all(corners);
}

} // namespace rigscope
