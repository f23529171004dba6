#pragma once

#include "import/xsi/conversion.h"

// The three generations of mesh. Each function throws ReadError.
namespace rigscope::xsi {

/// A Mesh of 0101. Its slots are the places of the materials in its MeshMaterialList.
DraftMesh read_frame_mesh(const Block& block);

struct ListedMesh {
    DraftMesh mesh;
    std::vector<std::string> materials; ///< for each slot
};

/// An SI_Mesh of 0300 to 0360, or an XSI_Mesh of 0500 and later.
ListedMesh read_listed_mesh(const Block& block);

/// How far an SI_Shape or XSI_Shape of a shape animation moves the mesh's points.
DraftShape read_shape_offsets(const Block& shape, const DraftMesh& mesh);

} // namespace rigscope::xsi
