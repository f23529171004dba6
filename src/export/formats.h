#pragma once

#include "export/flatten.h"
#include "export/presets.h"
#include "export/writers.h"

namespace rigscope {

/// One entry of the table of writers.
struct ExportFormat {
    std::string_view extension; ///< in lower case, with its dot
    std::string_view title;
    Result<Written> (*write)(const Model& flat, const std::filesystem::path& path) = nullptr;
    bool is_metric = false;    ///< in metres with y up, unless the options say otherwise
    bool is_still = false;     ///< see FlattenOptions::still
    bool holds_events = false; ///< otherwise they go into a file beside it
};

std::span<const ExportFormat> export_formats();
/// Null if no writer has this extension.
const ExportFormat* find_export_format(std::string_view extension);

/// ".glb, .gltf, .obj", for messages.
std::string export_extensions();

struct ExportOptions {
    FlattenOptions flatten;
    bool file_per_clip = false;           ///< OUT-CLIP.glb for each clip, in place of OUT.glb
    const EnginePreset* preset = nullptr; ///< sets the axes and the unit
};

/// Every file of an output, none of which is one that the scene was made from. Nothing is written yet.
Result<Written> prepare_export(const Scene& scene, const ExportFormat& format, const std::filesystem::path& path,
                               const ExportOptions& options);

/// Writes each in one step, and each file after those that it refers to.
Result<> write_files(std::span<const WrittenFile> files);

} // namespace rigscope
