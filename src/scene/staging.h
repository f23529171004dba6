#pragma once

#include "scene/scene.h"

// Where to put the camera and the grid for what a scene plays. Neither changes a pose.
namespace rigscope {

/// Whether the active instance plays a clip that would carry it out of a view.
bool is_travelling(const Scene& scene);

/// How far the active instance's clips have carried it along the ground, from where it rests, without the sway of its
/// steps. It depends only on the scene and its time. A clip that hardly leaves the spot gives zero.
glm::vec3 travelled(const Scene& scene);

/// The grid's place along the up axis: under the rest pose, or under the first clip if that is played elsewhere, as
/// captured motion is. It is the same at every time.
float grid_height(const Scene& scene);

} // namespace rigscope
