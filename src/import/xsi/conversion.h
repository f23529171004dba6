#pragma once

#include "import/blocks/block.h"
#include "import/draft.h"

#include <map>

namespace rigscope::xsi {

using blocks::Block;
using blocks::Values;

/// A transform as Softimage keeps it, and as its curves drive it.
struct Srt {
    glm::dvec3 scale{1};
    glm::dvec3 rotation{0}; ///< in the file's unit of angle
    glm::dvec3 translation{0};
    EulerOrder order = EulerOrder::XYZ;
};

struct Node {
    const Block* block = nullptr;
    Srt srt; ///< not for a Frame, which has a matrix
    glm::mat4 bind_to_world{1};
    int mesh = none;
    std::string material;               ///< for faces that name none
    const Block* shape_curve = nullptr; ///< gives the number of the shape to show
    std::vector<int> morphs;            ///< for each shape
};

/// A file's tree on its way to becoming a draft. The stages below run in the order they are declared.
struct Conversion {
    const Block& file;
    Draft draft;
    double degrees_per_unit = 1;
    std::vector<Node> nodes; ///< for each bone
    std::map<std::string, int> bone_named;
    std::map<const Block*, int> material_of;

    /// With or without its prefix or its model's name; `none` if there is no such bone.
    int find_bone(std::string_view name) const;
    glm::quat rotation_of(const glm::dvec3& angles, EulerOrder order) const {
        return {from_euler_degrees(angles * degrees_per_unit, order)};
    }
};

void convert_nodes(Conversion& conversion);
void convert_meshes(Conversion& conversion);
void convert_envelopes(Conversion& conversion);
void convert_clips(Conversion& conversion);

/// The draft's material for an SI_Material, Material or XSI_Material, added on first use.
int material_for(Conversion& conversion, const Block& material);
/// One of the material library's; `none` if it has none of this name.
int material_named(Conversion& conversion, const std::string& name);

} // namespace rigscope::xsi
