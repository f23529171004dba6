#pragma once

#include "import/import.h"
#include "import/textures/traits.h"

#include <filesystem>
#include <span>

namespace rigscope {

struct LoadedTextures {
    std::vector<Texture> textures;
    std::vector<ImageTraits> traits; ///< for each; measured only where they decide something about a material
};

/// Finds and decodes the draft's textures, and warns of each that fails. Entries that lead to one file become
/// one texture, and the draft's materials are renumbered to match.
LoadedTextures load_textures(Draft& draft, std::span<const Placement> placements,
                             const std::filesystem::path& model_path, std::span<const std::string> user_folders,
                             const Deferral& deferral);

} // namespace rigscope
