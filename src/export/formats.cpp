#include "export/formats.h"

#include "base/files.h"
#include "base/text.h"
#include "export/bvh.h"
#include "export/events.h"
#include "export/fbx/fbx.h"
#include "os/path.h"

#include <algorithm>

namespace rigscope {
namespace {

constexpr std::array format_table{
    ExportFormat{.extension = ".glb",
                 .title = "glTF in one file (.glb)",
                 .write = write_glb,
                 .is_metric = true,
                 .holds_events = true},
    ExportFormat{.extension = ".gltf",
                 .title = "glTF in separate files",
                 .write = write_gltf,
                 .is_metric = true,
                 .holds_events = true},
    ExportFormat{.extension = ".fbx", .title = "FBX 7.4", .write = write_fbx},
    ExportFormat{.extension = ".bvh", .title = "BVH, bones and one clip", .write = write_bvh},
    ExportFormat{.extension = ".obj", .title = "OBJ, the posed mesh", .write = write_obj, .is_still = true},
    ExportFormat{.extension = ".json", .title = "JSON, the clips' events", .write = write_events, .holds_events = true},
};

Result<Written> write_with_events(const Model& flat, const ExportFormat& format, const std::filesystem::path& path) {
    Result<Written> written = format.write(flat, path);
    if (written && !format.holds_events)
        add_events_file(flat, path, *written);
    return written;
}

Result<Written> write_each_clip(Model flat, const ExportFormat& format, const std::filesystem::path& path) {
    Written all;
    SiblingNames names(path);
    for (Clip& clip : std::exchange(flat.clips, {})) {
        flat.clips = {std::move(clip)};
        Result<Written> one =
            write_with_events(flat, format, names.next(flat.clips[0].name, os::path_to_utf8(path.extension())));
        if (!one)
            return one;
        std::ranges::move(one->files, std::back_inserter(all.files));
        for (const std::string& warning : one->warnings)
            warn_once(all.warnings, warning);
    }
    return all;
}

Result<> check_files(const Scene& scene, std::span<const WrittenFile> files) {
    std::set<std::filesystem::path> seen;
    for (const WrittenFile& file : files) {
        if (Result<> allowed = check_not_an_input(scene, file.path); !allowed)
            return allowed;
        if (!seen.insert(real_path(file.path)).second)
            return fail("{}: two files of the output would have this name; choose another", shown(file.path));
    }
    return {};
}

Result<ExportWarnings> export_as(std::string_view extension, const Scene& scene, const std::filesystem::path& path,
                                 const FlattenOptions& options) {
    return prepare_export(scene, *find_export_format(extension), path, {options}).and_then([](const Written& written) {
        return write_files(written.files).transform([&] { return written.warnings; });
    });
}

} // namespace

std::filesystem::path SiblingNames::next(std::string_view label, std::string_view extension) {
    constexpr size_t longest_label = 100;
    constexpr std::string_view forbidden = R"( /\:*?"<>|%#)";
    std::string word = printable(label);
    std::ranges::replace_if(word, [&](char letter) { return forbidden.contains(letter); }, '_');
    size_t length = std::min(word.size(), longest_label);
    while ((static_cast<unsigned char>(word[length]) & 0xC0U) == 0x80U) // within a character of UTF-8
        --length;
    word.resize(length);
    const std::string name = names_.take(std::format("{}-{}", os::path_to_utf8(main_.stem()), word), extension);
    return main_.parent_path() / os::path_from_utf8(name);
}

std::span<const ExportFormat> export_formats() {
    return format_table;
}

const ExportFormat* find_export_format(std::string_view extension) {
    const auto found = std::ranges::find(export_formats(), extension, &ExportFormat::extension);
    return found == export_formats().end() ? nullptr : &*found;
}

std::string export_extensions() {
    std::string text;
    for (const ExportFormat& format : format_table)
        text += std::format("{}{}", text.empty() ? "" : ", ", format.extension);
    return text;
}

Result<Written> prepare_export(const Scene& scene, const ExportFormat& format, const std::filesystem::path& path,
                               const ExportOptions& options) {
    FlattenOptions flattening = options.flatten;
    flattening.still = format.is_still;
    ExportFormat writer = format;
    if (const EnginePreset* const preset = options.preset) {
        if (const Result<> fits = check_preset(preset, format.extension); !fits)
            return fail("{}: {}", shown(path), fits.error().message);
        flattening.up = preset->up;
        flattening.meters_per_unit = preset->meters_per_unit;
        writer.write = preset->write != nullptr ? preset->write : format.write;
    }
    if (format.is_metric) {
        flattening.up = flattening.up.value_or(UpAxis::PlusY);
        flattening.meters_per_unit = flattening.meters_per_unit.value_or(1);
    }
    Result<Flattened> flat = flatten(scene, flattening);
    if (!flat)
        return fail("{}: {}", shown(path), flat.error().message);
    if (format.is_still && (options.file_per_clip || !flattening.only_clips.empty()))
        flat->warnings.push_back(std::format("a {} file holds no clips, so none was written", format.extension));

    Result<Written> written = options.file_per_clip && !flat->model.clips.empty()
                                  ? write_each_clip(std::move(flat->model), writer, path)
                                  : write_with_events(flat->model, writer, path);
    if (!written)
        return written;
    for (const std::string& warning : flat->warnings)
        warn_once(written->warnings, warning);
    return check_files(scene, written->files).transform([&] { return std::move(*written); });
}

Result<> write_files(std::span<const WrittenFile> files) {
    for (size_t i = files.size(); i-- > 0;) {
        if (Result<> written = write_file(files[i].path, files[i].bytes); !written)
            return written;
    }
    return {};
}

Result<ExportWarnings> export_glb(const Scene& scene, const std::filesystem::path& path, const GlbOptions& options) {
    return export_as(".glb", scene, path, {.rest_pose = options.rest_pose});
}

Result<ExportWarnings> export_obj(const Scene& scene, const std::filesystem::path& path) {
    return export_as(".obj", scene, path, {});
}

} // namespace rigscope
