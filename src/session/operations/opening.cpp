#include "session/operations/opening.h"

#include "base/files.h"
#include "clips/fitting.h"
#include "inspect/largest_difference.h"
#include "session/model_files.h"
#include "session/operations/comparing.h"
#include "session/operations/groups.h"

#include <algorithm>

namespace rigscope::operations {
namespace {

namespace fs = std::filesystem;

/// The answer that lets a script open a scene as the window does.
constexpr std::string_view without_missing_files = "without-missing-files";

OptionalFile first_missing_file_of(const Document& document) {
    const InstanceFiles* last = nullptr;
    for (const Shared<InstanceEntry>& entry : document.instances) {
        if (last != nullptr && *last == entry->files) // copies stand together
            continue;
        last = &entry->files;
        if (OptionalFile missing = first_missing_file(entry->files))
            return missing;
    }
    return std::nullopt;
}

Result<> ask_for_missing_file(Task& task, Opening& opening, const fs::path& missing) {
    const std::vector<Call> recorded = task.recorded();
    const Result<fs::path> found =
        task.ask({.title = "A file of this scene has moved",
                  .text = std::format("{} needs {}, which is not there any more.", shown(opening.scene_path.filename()),
                                      shown(missing)),
                  .answers = {cancel_answer, {"locate", "Locate…"}}})
            .and_then([&](const std::string&) { return task.file_or_ask({}, where_is(missing, opening.scene_path)); });
    if (!found)
        return fail(found.error());
    task.record_as(recorded); // the file is no further one to open
    if (is_missing(*found))
        return fail("{}: there is no such file", shown(*found));
    visit_references(opening.work, {.file = [&](fs::path& path) { path = relocated(path, missing, *found); }});
    return {};
}

/// As the window shows bare models. The script gets the calls that do the same.
void show_first_clips(Task& task, Document& document, Assets& assets) {
    const bool several = document.instances.size() > 1;
    for (int i = static_cast<int>(document.instances.size()) - 1; i >= 0; --i) {
        const SharedPrototype prototype = assets.prototype(document.instances[i]->files);
        if (several)
            task.recorded().push_back(call_of("instance", i));
        if (prototype->instance->library->clips.empty())
            continue;
        document.instances[i].edit().clip = prototype->names->clip(0);
        task.recorded().push_back(call_of("clip", prototype->names->listed_clip(0).text));
    }
}

Result<> check_chosen_takes(Task& task, const Work& work, Assets& assets) {
    if (task.state().choices.open.takes.empty() || task.was_answered(skip_bad_lines))
        return {};
    const SharedPrototype active =
        assets.prototype(work.document.instances[work.document.index_of(work.view.active)]->files);
    const std::optional<std::string> fault =
        active->instance ? first_bad_takes_line(*active->instance->library) : std::nullopt;
    return fault ? fail("{}", *fault) : Result<>();
}

Result<Files> files_to_open(Task& task, const Files& given) {
    if (!given.empty())
        return given;
    std::vector<std::string> extensions = model_extensions();
    extensions.emplace_back(scene_extension);
    return task.file_or_ask({}, {.title = "Open a model or a scene", .extensions = extensions})
        .transform([](const fs::path& path) { return Files{path}; });
}

/// The share of the dropped model's bones that the open one has too; 0 if there is no clip to lend, and 1 for
/// humanoids.
float kinship(const Model& dropped, const Model& open) {
    if (open.placements.empty() || dropped.clips.empty())
        return 0;
    if (are_humanoids(dropped, open))
        return 1;
    const std::vector<int> matches = match_bones(dropped, open, {});
    return 1 - static_cast<float>(std::ranges::count(matches, none)) / static_cast<float>(matches.size());
}

enum class DropUse : uint8_t { Open, Borrow, Compare };

/// What these models are meant for, while another is open.
Result<DropUse> use_of_dropped(Task& task, const Files& paths) {
    std::vector<ModelFile> files;
    for (const fs::path& path : paths)
        files.push_back({full_path(path)});
    if (std::ranges::any_of(paths, is_scene_file) || std::ranges::count(files, task.instance().file) > 0)
        return DropUse::Open;
    if (const Result<> arrived = task.fetch(files); !arrived)
        return fail(arrived.error());

    bool only_move_it = true;
    bool are_its_like = true;
    for (const ModelFile& file : files) {
        if (!task.fetched(file))
            return fail(task.fetched(file).error());
        const Model& dropped = **task.fetched(file);
        const float share = kinship(dropped, *task.instance().model);
        only_move_it &= dropped.placements.empty() && share > 0;
        are_its_like &= share > 0.5F;
    }
    if (only_move_it || !are_its_like)
        return only_move_it ? DropUse::Borrow : DropUse::Open;
    Question question{.title = std::format("Add the clips of {}?", shown(paths[0].filename())),
                      .text = "Its clips fit the open model, and it has meshes of its own.",
                      .answers = {cancel_answer, {"open", "Open it"}, {"borrow", "Add clips"}},
                      .unattended = "borrow"};
    if (files.size() == 1 && can_be_compared(*task.instance().model, **task.fetched(files[0])))
        question.answers.insert(question.answers.begin() + 1, {"compare", "Compare"});
    return task.ask(question).transform([](const std::string& answer) {
        return answer == "borrow" ? DropUse::Borrow : answer == "compare" ? DropUse::Compare : DropUse::Open;
    });
}

Result<> take_dropped(Task& task, const Files& paths) {
    if (paths.size() == 1 && is_a_folder(paths[0]))
        return browse_folder(task, paths[0]);
    if (task.state().is_open() && lower_extension(paths[0]) == ".def") {
        task.record_as({call_of("takes", full_path(paths[0]))});
        return use_takes(task, paths[0]);
    }
    if (lower_extension(paths[0]) == ".hdr") {
        if (!task.state().is_open())
            return fail("{}: open a model first, and then drop this to light it", shown(paths[0]));
        task.record_as({call_of("environment", full_path(paths[0]))});
        return use_environment(task, paths[0]);
    }
    const Result<DropUse> use = task.state().is_open() ? use_of_dropped(task, paths) : DropUse::Open;
    if (!use)
        return fail(use.error());
    Call& recorded = task.recorded()[0];
    recorded.name = std::array{"open", "animation", "compare-file"}.at(static_cast<size_t>(*use));
    if (*use == DropUse::Open)
        return open_files(task, paths);
    recorded.words.resize(paths.size()); // they take no answers
    return *use == DropUse::Borrow ? borrow_from(task, paths) : compare_with_file(task, paths[0], {});
}

Result<> close_scene(Task& task) {
    return offer_to_save(task).transform([&] {
        Opening nothing;
        nothing.work.view.display = task.view().display;
        adopt_opening(task, std::move(nothing), {}, {});
        task.record_as({});
    });
}

Result<> quit(Task& task) {
    return offer_to_save(task).transform([&] {
        if (task.state().autosave)
            task.state().autosave->clear();
        task.state().autosave_is_stale = false;
        task.outcome().quits = true;
    });
}

} // namespace

FileQuestion where_is(const fs::path& missing, const fs::path& scene_path) {
    return {.title = std::format("Where is {}?", shown(missing.filename())),
            .start = scene_path.parent_path(),
            .extensions = {lower_extension(missing)}};
}

Result<Assets> load_for(Task& task, Opening& opening, bool& was_relocated) {
    const bool is_scene = !opening.scene_path.empty();
    const OptionalFile missing = is_scene ? first_missing_file_of(opening.work.document) : std::nullopt;
    const bool may_do_without = task.is_attended() || task.was_answered(without_missing_files);
    if (missing && !may_do_without)
        return fail("{}: it needs {}, which is not there; open the scene in the window to say where it went",
                    shown(opening.scene_path), shown(*missing));
    const std::vector<ModelFile> needed = models_needed(opening.work.document);
    if (const Result<> arrived = task.fetch(needed); !arrived)
        return fail(arrived.error());

    Assets assets;
    for (const ModelFile& file : needed)
        assets.put(file, task.fetched(file));
    std::vector<Error> problems;
    bool has_a_model = false;
    for (const Shared<InstanceEntry>& entry : opening.work.document.instances) {
        const SharedPrototype prototype = assets.prototype(entry->files);
        has_a_model |= prototype->instance.has_value();
        if (problems.empty())
            problems = prototype->problems;
    }
    if (problems.empty() || (is_scene && has_a_model && may_do_without)) {
        if (!problems.empty() && !task.recorded().empty() && !task.was_answered(without_missing_files))
            task.recorded()[0].words.push_back(std::format("--{}", without_missing_files));
        finish_opening(opening, assets);
        set_idle_headings(opening.work.document, assets, true);
        return assets;
    }
    if (!missing)
        return fail(problems[0]);
    was_relocated = true;
    return ask_for_missing_file(task, opening, *missing).and_then([&] {
        return load_for(task, opening, was_relocated);
    });
}

void adopt_opening(Task& task, Opening opening, Assets assets, SavedScene file) {
    task.state().replace(std::move(opening.work), std::move(assets), std::move(file));
    task.work() = task.state().work;
    task.outcome().replaced_scene = true;
    for (const std::string& note : opening.notes)
        task.warn(opening.scene_path, note);
}

Result<> open_files(Task& task, const Files& given) {
    if (task.is_attended() && given.size() == 1 && is_a_folder(given[0]))
        return browse_folder(task, given[0]);
    SessionState& state = task.state();
    const Result<Files> paths = files_to_open(task, given);
    Result<Opening> opening = paths.and_then([](const Files& files) { return begin_opening(files); });
    if (!opening)
        return fail(opening.error());
    Document& document = opening->work.document;
    const bool is_scene = !opening->scene_path.empty();
    const Document as_stored = document;
    add_options(state.choices.open, document);
    bool differs_from_file = is_scene && document != as_stored;

    Result<Assets> assets = load_for(task, *opening, differs_from_file);
    if (!assets)
        return fail(assets.error());
    if (Result<> fits = check_chosen_takes(task, opening->work, *assets); !fits)
        return fits;
    if (Result<> safe = offer_to_save(task); !safe)
        return safe;

    if (!is_scene) {
        opening->work.view.display = task.view().display;
        if (const std::vector<std::string> switches = assignments_for(task.view().display); !switches.empty())
            task.recorded().push_back({"set", switches});
        if (task.is_attended() && !task.view().environment.empty()) { // the next model is seen in the same light
            opening->work.view.environment = task.view().environment;
            task.recorded().push_back(call_of("environment", task.view().environment));
        }
        if (task.is_attended())
            show_first_clips(task, document, *assets);
    }
    SavedScene file{opening->scene_path, opening->scene_bytes, document};
    if (differs_from_file)
        file.document.reset();
    if (is_scene && state.is_sample(file.path)) { // a start for the user's own scene, so saving asks for a name
        file.path.clear();
        opening->work.view.clock.playing = true;
    }
    const bool is_for_watching = !is_scene && task.is_attended();
    if (is_for_watching)
        opening->work.view.clock.playing = std::ranges::any_of(
            document.instances, [](const Shared<InstanceEntry>& entry) { return !entry->clip.text.empty(); });
    adopt_opening(task, std::move(*opening), std::move(*assets), std::move(file));
    state.choices.keeps_up = is_for_watching;
    task.outcome().status = std::format("Opened {}", shown(paths->front().filename()));
    task.outcome().files_used = *paths;
    return {};
}

std::vector<Operation> opening_operations() {
    return {
        operation("open", "Open a scene, or some models", open_files, any_number_of(file()))
            .replacing_scene()
            .answered_by({skip_bad_lines, without_missing_files}),
        operation("drop", "Open these, unless they are a takes.def, an .hdr or clips for the open model", take_dropped,
                  one_or_more(file()))
            .replacing_scene()
            .answered_by({skip_bad_lines, without_missing_files}),
        operation("reload", "Read the models again: all, or those that use these files", reload_files,
                  any_number_of(file())),
        operation("locate", "Say where a missing file has gone; others that moved with it follow", locate_file,
                  file("MISSING"), maybe(file("FOUND"))),
        operation("recover", "Offer the unsaved work of a window that was ended", recover_work).replacing_scene(),
        operation("close", "Close the scene", close_scene),
        operation("quit", "Close the window, or end the script", quit).replacing_scene(),
    };
}

} // namespace rigscope::operations
