#pragma once

#include "view/compose.h"
#include "view/projection.h"

namespace rigscope {

/// The bone under a pixel: a joint of a skeleton that is drawn, else the nearest surface's bone. On a skin that is
/// the bone with the largest weight at that spot.
BoneRef pick(const Scene& scene, std::span<const Pose> poses, const Projection& projection, const glm::vec2& pixel,
             float display_scale);

/// Where the ray through a pixel comes down on the ground, if it does.
std::optional<glm::vec3> ground_at(const Scene& scene, const Projection& projection, const glm::vec2& pixel);

/// A vertex of one of an instance's placed meshes.
struct VertexRef {
    int instance = none;
    int placement = none;
    uint32_t vertex = 0;
};

/// The nearest corner of the triangle under a pixel; nothing where `pick` finds a joint, or no surface.
std::optional<VertexRef> pick_vertex(const Scene& scene, std::span<const Pose> poses, const Projection& projection,
                                     const glm::vec2& pixel, float display_scale);

glm::vec3 position_of(const Scene& scene, std::span<const Pose> poses, const VertexRef& vertex);

/// A point to measure from: a joint that is drawn, else the surface, snapped to a vertex that is near. Beside the
/// models only an orthographic view has one, as deep as `level`.
std::optional<glm::vec3> pick_point(const Scene& scene, std::span<const Pose> poses, const Projection& projection,
                                    const glm::vec2& pixel, float display_scale, const glm::vec3& level);

} // namespace rigscope
