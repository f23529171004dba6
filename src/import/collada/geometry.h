#pragma once

#include "import/collada/conversion.h"

namespace rigscope::collada {

/// A list of faces, which is one material slot.
struct Slot {
    std::string_view material_symbol;
    std::vector<std::string_view> uv_sets; ///< the file's number for each of the mesh's sets
};

struct Geometry {
    DraftMesh mesh;
    std::vector<Slot> slots;
};

/// What is not a <mesh> has no slots.
Geometry read_geometry(Conversion& conversion, Element geometry);

/// The positions alone, as a morph target needs them.
std::vector<glm::vec3> read_points(Document& document, Element geometry);

} // namespace rigscope::collada
