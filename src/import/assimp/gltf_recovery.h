#pragma once

#include "import/assimp/conversion.h"

#include <filesystem>

// Two things that Assimp gets wrong in glTF 2 are taken from our own reader. If that fails, there is a warning.
namespace rigscope::assimp {

/// Assimp gives a skin's joints by name. Where nodes share a name, this reads the joints' indices into
/// `joints_of_bone`. Call it before the meshes are converted.
void recover_gltf_joints(Conversion& conversion, const std::filesystem::path& path);

/// Replaces the clips. Assimp makes steps and splines linear, and mixes up nodes that share a name.
void recover_gltf_clips(Conversion& conversion, const std::filesystem::path& path);

} // namespace rigscope::assimp
