#pragma once

#include "import/blocks/block.h"
#include "import/draft.h"

#include <map>
#include <optional>

namespace rigscope::x {

/// What the repairs know that cannot pass through Assimp.
struct Findings {
    std::vector<Warning> warnings;
    /// By material name, as the clean text has it: each texture, and the map that it is, if any.
    std::multimap<std::string, std::pair<std::optional<MapKind>, std::string>> maps;
};

/// Rearranges a file's tree into the plain form that Assimp reads right: every mesh inside a frame, every material
/// inside its mesh (Assimp 5.2 takes any reference for the first material) with a name of its own, and normals, UVs and
/// textures in the classic templates. Throws ReadError.
Findings repair(blocks::Block& file);

/// Moves normals, UVs and colours out of a mesh's DeclData and FVFData, into the classic templates. Throws ReadError.
void unpack_vertex_data(blocks::Block& mesh, std::vector<Warning>& warnings);

} // namespace rigscope::x
