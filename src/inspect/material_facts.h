#pragma once

#include "model/model.h"

// Materials and their maps, in words.
namespace rigscope {

struct MaterialFact {
    std::string label;
    std::string value;
    std::optional<glm::vec3> color; ///< linear, if the value is one
};

/// Its main values, and those of the rest that are not at their defaults. Colours read as sRGB.
std::vector<MaterialFact> facts_of_material(const Material& material);

/// "Normal map".
std::string title_of_map(MapKind kind);

/// "Colour map of hull, turret. Opacity map of hull."
std::string describe_slots(const Model& model, int texture);

} // namespace rigscope
