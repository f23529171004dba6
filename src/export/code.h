#pragma once

#include "export/export.h"
#include "scene/vehicle.h"

namespace rigscope {

struct GeneratedCode {
    std::string text;
    ExportWarnings warnings;
};

bool is_code_file(const std::filesystem::path& path);

/// A class with a property for each pinned slider or, if there are none, for each of the vehicle's controls. The path
/// names the class and the language: .cs for XNA and MonoGame, .h or .hpp for C++ with glm.
Result<GeneratedCode> generate_code(const Instance& instance, std::span<const VehicleControl> controls,
                                    const std::filesystem::path& path);

} // namespace rigscope
