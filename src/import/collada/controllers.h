#pragma once

#include "import/collada/conversion.h"

namespace rigscope::collada {

/// A geometry with the controllers around it, however they nest.
struct Deformed {
    Element geometry; ///< empty if the file does not have it
    Element skin;
    std::vector<Element> morphs;
};

/// `url` names a controller or a geometry. Where one id names both, `is_controller` decides.
Deformed unwrap(Conversion& conversion, std::string_view url, bool is_controller);

/// Binds the mesh to the joints under the skeletons of this <instance_controller>.
void add_skin(Conversion& conversion, Element skin, Element instance, DraftMesh& mesh, Placement& placement);

/// For the mesh that is added to the draft next.
void add_morph(Conversion& conversion, Element morph, DraftMesh& mesh);

} // namespace rigscope::collada
