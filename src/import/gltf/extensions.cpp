#include "import/gltf/conversion.h"

#include <algorithm>
#include <set>

namespace rigscope::gltf {
namespace {

using ExtensionNames = std::set<std::string_view>;

/// They are read, or the code that reads them says what it leaves out.
bool is_read_extension(std::string_view name) {
    static const ExtensionNames names{"EXT_mesh_gpu_instancing",
                                      "EXT_meshopt_compression",
                                      "EXT_texture_webp",
                                      "KHR_animation_pointer",
                                      "KHR_draco_mesh_compression",
                                      "KHR_lights_punctual",
                                      "KHR_materials_variants",
                                      "KHR_mesh_quantization",
                                      "KHR_node_visibility",
                                      "KHR_texture_basisu",
                                      "KHR_texture_transform",
                                      "VRM",
                                      "VRMC_vrm",
                                      "VRMC_vrm_animation"};
    return names.contains(name) || is_drawn_extension(name);
}

/// The model is whole without them, though it does not look quite the same.
bool is_known_undrawn_extension(std::string_view name) {
    static const ExtensionNames names{"KHR_materials_anisotropy", "KHR_materials_diffuse_transmission",
                                      "KHR_materials_dispersion", "KHR_materials_iridescence",
                                      "KHR_materials_volume",     "VRMC_materials_mtoon"};
    return names.contains(name);
}

} // namespace

bool is_drawn_extension(std::string_view name) {
    static const ExtensionNames names{"KHR_materials_clearcoat",    "KHR_materials_emissive_strength",
                                      "KHR_materials_ior",          "KHR_materials_pbrSpecularGlossiness",
                                      "KHR_materials_sheen",        "KHR_materials_specular",
                                      "KHR_materials_transmission", "KHR_materials_unlit"};
    return names.contains(name);
}

void warn_of_undrawn_extension(Conversion& conversion, const std::string& name) {
    conversion.leave_out(std::format("the material extension {} is not drawn", name));
}

void check_extensions(Conversion& conversion) {
    const Item& root = conversion.file.root();
    for (const Item& required : root["extensionsRequired"].items()) {
        if (const std::string name = required.text(); !is_read_extension(name) && !is_known_undrawn_extension(name))
            throw ReadError("it requires the extension {}, which Rigscope does not read", name);
    }
    std::set<std::string> used;
    for (const Item& name : root["extensionsUsed"].items())
        used.insert(name.text());
    for (const std::string& name : root["extensions"].keys())
        used.insert(name);
    for (const Item& material : root["materials"].items()) { // each is warned of when it is converted
        for (const std::string& name : material["extensions"].keys())
            used.erase(name);
    }
    for (const std::string& name : used) {
        if (name == "VRMC_springBone")
            conversion.leave_out("its spring bones (VRMC_springBone) are not read");
        else if (!is_read_extension(name))
            conversion.leave_out(std::format("the extension {} is not read", name));
    }
}

} // namespace rigscope::gltf
