#pragma once

#include "import/draft.h"
#include "import/textures/traits.h"

#include <span>

namespace rigscope {

/// Settles each material's colours and transparency against the model's textures, and gives every material slot
/// of every placement a material.
void finish_materials(std::span<const DraftMaterial> drafts, std::span<const ImageTraits> traits, Model& model);

} // namespace rigscope
