#pragma once

#include "render/renderer.h"
#include "scene/scene.h"

namespace rigscope {

/// A picture of a posed scene for a file, without the selection or a gizmo. It replaces the one that the renderer held.
Result<Image> paint(Renderer& renderer, const Scene& scene, std::span<const Pose> poses, const glm::ivec2& size,
                    bool transparent);

} // namespace rigscope
