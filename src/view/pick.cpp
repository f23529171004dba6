#include "view/pick.h"

#include "pose/deform.h"
#include "scene/comparison.h"
#include "scene/staging.h"
#include "view/bone_shapes.h"

#include <algorithm>
#include <map>

namespace rigscope {
namespace {

struct Hit {
    float distance = std::numeric_limits<float>::max();
    BoneRef bone;
    VertexRef vertex; ///< on a surface
};

/// The distance along the ray, then the shares of the second and third corner.
/// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection" (1997).
std::optional<glm::vec3> intersect(const Ray& ray, const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
    const glm::vec3 across = glm::cross(ray.direction, c - a);
    const glm::vec3 lift = glm::cross(ray.origin - a, b - a);
    const glm::vec3 hit =
        glm::vec3(glm::dot(c - a, lift), glm::dot(ray.origin - a, across), glm::dot(ray.direction, lift)) /
        glm::dot(b - a, across);
    return hit.x > 0 && hit.y >= 0 && hit.z >= 0 && hit.y + hit.z <= 1 ? std::optional(hit) : std::nullopt;
}

bool passes_near(const Ray& ray, const Bounds& bounds, const glm::mat4& to_world) {
    const glm::vec3 center = transform_point(to_world, bounds.center());
    const float stretch =
        glm::length(glm::vec3(glm::length(to_world[0]), glm::length(to_world[1]), glm::length(to_world[2])));
    return glm::length(glm::cross(center - ray.origin, ray.direction)) <= stretch * bounds.diagonal() / 2;
}

int strongest_at(const Mesh& mesh, const Placement& placement, size_t first_index, const glm::vec3& shares) {
    std::map<int, float> weights;
    for (int corner = 0; corner < 3; ++corner) {
        const auto influences = mesh.skin.influences.of(mesh.vertices[mesh.indices[first_index + corner]].point);
        weights[placement.bone] += influences.empty() ? shares[corner] : 0;
        for (const Influence& influence : influences)
            weights[mesh.skin.joints[influence.joint].bone] += influence.weight * shares[corner];
    }
    return std::ranges::max_element(weights, {}, [](const auto& entry) { return entry.second; })->first;
}

void pick_surface(const Model& model, const Pose& pose, int instance, const Ray& ray, Hit& nearest) {
    for (const Placement& placement : model.placements) {
        const Mesh& mesh = model.meshes[placement.mesh];
        const glm::mat4 to_world = pose.world.bone_to_world[placement.bone] * placement.mesh_to_bone;
        if (pose.local.visible[placement.bone] == 0 || (!mesh.deforms() && !passes_near(ray, mesh.bounds, to_world)))
            continue;
        const std::vector<glm::vec3> points = posed_positions(model, placement, pose);
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            const std::optional<glm::vec3> hit =
                intersect(ray, points[mesh.indices[i]], points[mesh.indices[i + 1]], points[mesh.indices[i + 2]]);
            if (!hit || hit->x >= nearest.distance)
                continue;
            const int bone = strongest_at(mesh, placement, i, {1 - hit->y - hit->z, hit->y, hit->z});
            const uint32_t corner = std::ranges::min(std::span(mesh.indices).subspan(i, 3), {}, [&](uint32_t vertex) {
                return glm::distance(points[vertex], ray.origin + ray.direction * hit->x);
            });
            if (pose.concealed[bone] == 0)
                nearest = {hit->x,
                           {instance, bone},
                           {instance, static_cast<int>(&placement - model.placements.data()), corner}};
        }
    }
}

/// In pixels at a display scale of 1.
constexpr float joint_reach = 8;

/// The distance is in pixels. A joint wins over the shapes that run from it, which begin at `joint_reach`.
Hit nearest_bone(const Scene& scene, std::span<const Pose> poses, const Projection& projection, const glm::vec2& pixel,
                 float scale) {
    Hit nearest;
    std::vector<BoneShape> shapes;
    const auto offer = [&](float pixels, float reach, float handicap, BoneRef bone) {
        if (pixels < reach && pixels + handicap <= nearest.distance)
            nearest = {pixels + handicap, bone};
    };
    for (int i = 0; i < std::ssize(poses); ++i) {
        const Instance& instance = scene.instances[i];
        if (how_compared(scene, i) == Compared::Overlaid)
            continue;
        for (int bone = 0; shows_skeleton(scene, instance) && bone < std::ssize(instance.model->bones); ++bone) {
            if (!is_bone_drawn(instance, poses[i], scene.display, bone))
                continue;
            if (const std::optional<glm::vec2> joint = projection.to_pixel(poses[i].world.pivots[bone]))
                offer(glm::distance(*joint, pixel), joint_reach * scale, 0, {i, bone});
            shapes.clear();
            add_bone_shapes(instance, poses[i], scene.display, bone, shapes);
            for (const BoneShape& shape : shapes) {
                const float half_width = glm::length(shape.keel) / 2 / projection.pixel_length_at(shape.head);
                offer(projection.pixels_from_segment(pixel, shape.head, shape.tail), std::max(4 * scale, half_width),
                      joint_reach * scale, {i, bone});
            }
        }
    }
    return nearest;
}

Hit nearest_surface(const Scene& scene, std::span<const Pose> poses, const Ray& ray) {
    Hit nearest;
    for (int i = 0; i < std::ssize(poses); ++i) {
        if (how_compared(scene, i) == Compared::Overlaid) // a click goes through it, to the original
            continue;
        if (poses.size() == 1 || passes_near(ray, rough_bounds(scene.instances[i], poses[i]), glm::mat4(1)))
            pick_surface(*scene.instances[i].model, poses[i], i, ray, nearest);
    }
    return nearest;
}

Hit nearest_hit(const Scene& scene, std::span<const Pose> poses, const Projection& projection, const glm::vec2& pixel,
                float scale) {
    const Hit bone = nearest_bone(scene, poses, projection, pixel, scale);
    return bone.bone.bone != none ? bone : nearest_surface(scene, poses, projection.ray_through(pixel));
}

} // namespace

BoneRef pick(const Scene& scene, std::span<const Pose> poses, const Projection& projection, const glm::vec2& pixel,
             float display_scale) {
    return nearest_hit(scene, poses, projection, pixel, display_scale).bone;
}

std::optional<VertexRef> pick_vertex(const Scene& scene, std::span<const Pose> poses, const Projection& projection,
                                     const glm::vec2& pixel, float display_scale) {
    const VertexRef vertex = nearest_hit(scene, poses, projection, pixel, display_scale).vertex;
    return vertex.placement != none ? std::optional(vertex) : std::nullopt;
}

glm::vec3 position_of(const Scene& scene, std::span<const Pose> poses, const VertexRef& vertex) {
    const Model& model = *scene.instances[vertex.instance].model;
    const Placement& placement = model.placements[vertex.placement];
    Deformation deformation;
    compute_deformation(model, placement, poses[vertex.instance], deformation);
    return deform(model.meshes[placement.mesh], deformation, model.meshes[placement.mesh].vertices[vertex.vertex]);
}

std::optional<glm::vec3> pick_point(const Scene& scene, std::span<const Pose> poses, const Projection& projection,
                                    const glm::vec2& pixel, float display_scale, const glm::vec3& level) {
    const float reach = joint_reach * display_scale;
    if (const Hit joint = nearest_bone(scene, poses, projection, pixel, display_scale); joint.distance < reach)
        return poses[joint.bone.instance].world.pivots[joint.bone.bone];
    const Ray ray = projection.ray_through(pixel);
    if (const Hit surface = nearest_surface(scene, poses, ray); surface.bone.bone != none) {
        const glm::vec3 corner = position_of(scene, poses, surface.vertex);
        const bool is_near = projection.pixels_from_segment(pixel, corner, corner) < reach;
        return is_near ? corner : ray.origin + ray.direction * surface.distance;
    }
    if (!scene.camera.orthographic)
        return std::nullopt;
    return ray.origin + ray.direction * glm::dot(level - ray.origin, ray.direction);
}

std::optional<glm::vec3> ground_at(const Scene& scene, const Projection& projection, const glm::vec2& pixel) {
    const Ray ray = projection.ray_through(pixel);
    const glm::vec3 up = direction_of(scene.camera.up);
    if (scene.ground != GroundKind::Terrain) {
        const float above = glm::dot(ray.origin, up) - grid_height(scene);
        const float descent = -glm::dot(ray.direction, up);
        return above > 0 && descent > 0.01F ? std::optional(ray.origin + ray.direction * above / descent)
                                            : std::nullopt;
    }
    const TerrainSettings& settings = scene.terrain->settings();
    const float stride = (scene.camera.distance + 2 * settings.cell_size * static_cast<float>(settings.cells)) / 4096;
    for (int step = 0; step < 4096; ++step) {
        const glm::vec3 point = ray.origin + ray.direction * stride * static_cast<float>(step);
        if (glm::dot(point, up) <= scene.terrain->height_at(point))
            return point;
    }
    return std::nullopt;
}

} // namespace rigscope
