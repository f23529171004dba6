#include "base/files.h"
#include "base/text.h"
#include "document/work_file.h"
#include "export/code.h"
#include "os/path.h"
#include "session/operations/groups.h"

#include <cmath>

namespace rigscope::operations {
namespace {

namespace fs = std::filesystem;
using Layout = PictureOptions::Layout;

/// A name that is only an extension, such as ".glb", has the user asked for the rest.
Result<fs::path> output_path(Task& task, const fs::path& given) {
    const std::string name = to_lower(shown(given.filename()));
    if (given.has_extension() || !name.starts_with('.'))
        return given;
    task.recorded()[0].words.clear();
    fs::path offered = task.state().suggested_path(name);
    if (!is_scene_file(offered) && !check_not_an_input(task.scene(), offered))
        offered.replace_extension() += os::path_from_utf8("-export" + name);
    return task.file_or_ask(
        {}, {.kind = FileQuestion::Kind::Save, .title = "Export", .start = offered, .extensions = {name}});
}

void warn_of_missing_instances(Task& task, const fs::path& output) {
    for (const int place : task.state().resolver.missing_instances())
        task.warn(output,
                  std::format("'{}' was left out, since its model is missing", task.document().instances[place]->name));
}

Result<Written> files_to_export(Task& task, const fs::path& path) {
    SessionState& state = task.state();
    if (is_scene_file(path))
        return check_not_an_input(task.scene(), path)
            .and_then([&] { return verified_work_text(as_saved(state.work, state.assets), path); })
            .transform([&](const std::string& text) { return Written{.files = {{path, text}}}; });
    if (is_code_file(path))
        return check_not_an_input(task.scene(), path)
            .and_then([&] { return generate_code(task.instance(), task.vehicle_controls(), path); })
            .transform([&](const GeneratedCode& code) {
                return Written{.files = {{path, code.text}}, .warnings = code.warnings};
            });
    const ExportFormat* const format = find_export_format(lower_extension(path));
    if (format == nullptr)
        return fail("{}: the name must end in {}, .cs, .h or {}", shown(path), export_extensions(), scene_extension);
    return prepare_export(task.scene(), *format, path, state.choices.model);
}

Result<> export_scene(Task& task, const fs::path& given) {
    const Result<fs::path> path = output_path(task, given);
    if (!path)
        return fail(path.error());
    const Result<Written> written = files_to_export(task, *path);
    if (!written)
        return fail(written.error());
    std::vector<fs::path> paths;
    for (const WrittenFile& file : written->files) {
        if (std::error_code error; fs::equivalent(file.path, task.state().main_file(), error))
            return fail("{}: this is the input; choose another name", shown(file.path));
        paths.push_back(file.path);
    }
    const OutputGuard& guard = task.state().services.guard_outputs;
    return task.confirm_replacing(paths)
        .and_then([&] { return guard ? guard(paths) : Result<>(); })
        .and_then([&] { return write_files(written->files); })
        .transform([&] {
            if (!is_scene_file(*path))
                warn_of_missing_instances(task, *path);
            for (const std::string& warning : written->warnings)
                task.warn(*path, warning);
            task.outcome().status =
                std::format("Exported {}{}", shown(paths[0]),
                            paths.size() == 1 ? "" : " and " + counted(paths.size() - 1, "more file"));
        });
}

std::vector<std::string_view> preset_words() {
    std::vector<std::string_view> words;
    for (const EnginePreset& preset : engine_presets())
        words.push_back(preset.name);
    words.emplace_back("none");
    return words;
}

/// An option of the models that are exported from now on.
template <typename Given, typename Set>
Operation export_option(std::string_view name, std::string_view help, Set set, Parameter<Given> parameter) {
    const auto run = [set](Task& task, const Given& value) { set(task.state().choices.model, value); };
    return operation(name, help, run, std::move(parameter)).lasting().overriding(Overrides::Any);
}

Result<> render_pictures(Task& task, const fs::path& given) {
    const Result<fs::path> path = output_path(task, given);
    if (!path)
        return fail(path.error());
    if (!task.state().services.paint)
        return fail("{}: this session has nothing to draw pictures with", shown(*path));
    Result<PictureJob> job = PictureJob::start(task.scene(), *path, task.state().choices.picture);
    if (!job)
        return fail(job.error());
    return task.confirm_replacing(job->files()).transform([&] {
        warn_of_missing_instances(task, *path);
        task.outcome().status = std::format("Exported {}", shown(*path));
        for (const std::string& warning : job->warnings())
            task.warn(*path, warning);
        task.draw(std::move(*job));
    });
}

Result<glm::ivec2> parse_resolution(std::string_view text) {
    const std::vector<std::string_view> sides = split(text, "xX,");
    glm::ivec2 size(0);
    for (int i = 0; i < 2; ++i) {
        const double pixels =
            sides.size() == 1 || sides.size() == 2 ? parse_number(trim(sides[i % sides.size()])).value_or(0) : 0;
        if (pixels < 1 || pixels > 16384 || pixels != std::floor(pixels))
            return fail("'{}' is not WIDTHxHEIGHT with sides of 1 to 16384 pixels", printable(text));
        size[i] = static_cast<int>(pixels);
    }
    return size;
}

/// An option of the pictures that follow.
template <typename Value, typename Given>
Operation picture_option(std::string_view name, std::string_view help, Value PictureOptions::* member,
                         Parameter<Given> parameter) {
    const auto set = [member](Task& task, const Given& value) {
        task.state().choices.picture.*member = static_cast<Value>(value);
    };
    return operation(name, help, set, std::move(parameter)).lasting().overriding(Overrides::Any);
}

Operation layout_option(std::string_view name, std::string_view help, Layout layout) {
    const auto set = [layout](Task& task, bool on) {
        Layout& chosen = task.state().choices.picture.layout;
        if (on)
            chosen = layout;
        else if (chosen == layout)
            chosen = Layout::Single;
    };
    return operation(name, help, set, on_or_off()).lasting();
}

} // namespace

std::vector<Operation> output_operations() {
    return {
        operation("export", "Write a model, code for the sliders, or a copy of the scene, by its extension",
                  export_scene, file()),
        export_option(
            "preset", "Export in the format, axes and unit that this engine wants",
            [](ExportOptions& options, int chosen) { options.preset = find_engine_preset(preset_words()[chosen]); },
            choice(preset_words())),
        export_option(
            "rest-pose", "Export at rest, without the pose and the edits",
            [](ExportOptions& options, bool on) { options.flatten.rest_pose = on; }, on_or_off()),
        export_option(
            "only-clip", "Export only the clips named",
            [](ExportOptions& options, const std::vector<std::string>& names) { options.flatten.only_clips = names; },
            any_number_of(word("CLIP"))),
        export_option(
            "file-per-clip", "Export each clip to a file of its own, as OUT-CLIP.glb",
            [](ExportOptions& options, bool on) { options.file_per_clip = on; }, on_or_off()),
        export_option(
            "no-meshes", "Export only the bones and the clips",
            [](ExportOptions& options, bool on) { options.flatten.without_meshes = on; }, on_or_off()),
        export_option(
            "root-motion", "Export clips with their travel, or without it",
            [](ExportOptions& options, int chosen) {
                options.flatten.in_place = chosen == 0 ? std::nullopt : std::optional(chosen == 1);
            },
            choice({"as-played", "in-place", "travelling"})),
        operation("render", "Draw the scene to a .png, a .gif, an .mp4 or a .webm", render_pictures, file()),
        picture_option("resolution", "The picture's size; 1280x720 by default", &PictureOptions::size,
                       parsed("WIDTHxHEIGHT", parse_resolution)),
        picture_option("transparent", "Leave the background clear", &PictureOptions::transparent, on_or_off()),
        layout_option("sequence", "Write each frame, as OUT-0000.png or in place of ###", Layout::Sequence),
        layout_option("sheet", "Lay frames out in a contact sheet", Layout::Sheet),
        picture_option("turntable", "Circle the pose, in place of playing the clip", &PictureOptions::turntable,
                       on_or_off()),
        picture_option("frames", "How many frames to take", &PictureOptions::frame_count, number("N", 0, 1e5)),
        picture_option("sprites", "Make a sprite sheet from so many directions, with a JSON atlas; 0 for none",
                       &PictureOptions::sprite_directions, whole_number("N", 0, 360)),
        picture_option("sprite-size", "The size of one sprite; 128x128 by default", &PictureOptions::sprite_size,
                       parsed("WIDTHxHEIGHT", parse_resolution)),
        picture_option("zoom", "Move closer for the picture", &PictureOptions::zoom, number("FACTOR", 0.01, 1000)),
    };
}

} // namespace rigscope::operations
