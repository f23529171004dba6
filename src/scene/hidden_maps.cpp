#include "scene/hidden_maps.h"

namespace rigscope {

std::vector<std::string> material_names(const Model& model) {
    std::vector<std::string> names;
    names.reserve(model.materials.size());
    for (const Material& material : model.materials)
        names.push_back(material.name.empty() ? "(unnamed)" : material.name);
    return names;
}

} // namespace rigscope
