#include "import/shader_material.h"

#include "base/encoding.h"
#include "base/text.h"

namespace rigscope {
namespace {

/// What exporters write for faces that have no material.
bool names_no_image(const std::string& shader) {
    const std::string name = to_lower(shader);
    return name.empty() || name == "no_material" || name == "null" || name == "null.bmp" || name == "null.tga";
}

} // namespace

int add_shader_material(const std::string& shader, TextureFinder& finder, Draft& draft) {
    DraftMaterial result{.material = {.name = shader}};
    if (names_no_image(shader))
        return append(draft.materials, std::move(result));

    const size_t dot = shader.find_last_of("./\\");
    const bool has_extension = dot != std::string::npos && shader[dot] == '.';
    std::vector<std::string> color_names{shader};
    if (!has_extension) {
        color_names.push_back(shader + "_d.tga");
        for (const auto& [kind, suffix] :
             {std::pair(MapKind::Normal, "_local.tga"), std::pair(MapKind::Specular, "_s.tga")}) {
            if (finder.find(std::array{decode_string(shader + suffix)}))
                result.material.map(kind).texture = draft.texture_named({shader + suffix});
        }
    }
    result.material.map(MapKind::Diffuse).texture = draft.texture_named(std::move(color_names));
    return append(draft.materials, std::move(result));
}

} // namespace rigscope
