#pragma once

#include "import/fbx/conversion.h"

namespace rigscope::fbx {

/// A geometry, and the node that places it. In FBX 6 they are usually one object.
struct PlacedGeometry {
    const Object* geometry;
    const Object* node;
};

/// Null if the geometry is not skinned.
const Object* skin_of(const Object& geometry);

void read_skin(Conversion& conversion, const PlacedGeometry& source, DraftMesh& mesh);

/// Adds the mesh's shapes, and their channels to the draft.
void read_shapes(Conversion& conversion, const PlacedGeometry& source, int mesh_index);

} // namespace rigscope::fbx
