#include "export/presets.h"

#include "base/text.h"
#include "export/fbx/fbx.h"

#include <algorithm>
#include <array>

namespace rigscope {
namespace {

constexpr std::array preset_table{
    EnginePreset{
        .name = "godot", .title = "Godot: glTF, y up, metres", .extension = ".glb", .other_extension = ".gltf"},
    EnginePreset{.name = "unity", .title = "Unity: FBX, y up, metres", .extension = ".fbx"},
    EnginePreset{.name = "unreal",
                 .title = "Unreal: FBX, z up, centimetres",
                 .extension = ".fbx",
                 .up = UpAxis::PlusZ,
                 .meters_per_unit = 0.01},
    EnginePreset{.name = "monogame",
                 .title = "MonoGame: FBX and textures, y up",
                 .extension = ".fbx",
                 .write = write_fbx_and_textures},
};

} // namespace

std::span<const EnginePreset> engine_presets() {
    return preset_table;
}

const EnginePreset* find_engine_preset(std::string_view name) {
    const auto found = std::ranges::find(engine_presets(), to_lower(name), &EnginePreset::name);
    return found == engine_presets().end() ? nullptr : &*found;
}

Result<> check_preset(const EnginePreset* preset, std::string_view extension) {
    if (preset != nullptr && !preset->takes(extension))
        return fail("the preset '{}' writes {}, and not {}", preset->name, preset->extension, extension);
    return {};
}

} // namespace rigscope
