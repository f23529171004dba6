#pragma once

#include "export/writers.h"

#include <span>

namespace rigscope {

/// The format, axes and unit that an engine wants. docs/pipeline.md gives the source of each.
struct EnginePreset {
    std::string_view name;
    std::string_view title;
    std::string_view extension;
    std::string_view other_extension; ///< that it takes as well; or empty
    UpAxis up = UpAxis::PlusY;
    double meters_per_unit = 1;
    /// In place of the format's own writer; or null.
    Result<Written> (*write)(const Model& flat, const std::filesystem::path& path) = nullptr;

    bool takes(std::string_view given) const {
        return given == extension || (!given.empty() && given == other_extension);
    }
};

std::span<const EnginePreset> engine_presets();
/// Null if no preset has this name, in any letter case.
const EnginePreset* find_engine_preset(std::string_view name);

/// Refuses an output whose extension contradicts the preset, which may be null.
Result<> check_preset(const EnginePreset* preset, std::string_view extension);

} // namespace rigscope
