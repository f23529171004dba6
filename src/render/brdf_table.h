#pragma once

#include "model/image.h"

namespace rigscope {

/// How much of an even light a surface sends to the eye. x and y are the factors of its reflectance head-on and at a
/// grazing angle; z is the albedo of white sheen. `facing` is the cosine between the normal and the eye, above 0.
glm::vec3 brdf_terms(float facing, float roughness);

/// Those for the middle of each pixel, with `facing` across and the roughness down.
LightImage brdf_table();

} // namespace rigscope
