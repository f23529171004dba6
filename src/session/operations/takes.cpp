#include "base/files.h"
#include "base/text.h"
#include "clips/takes_source.h"
#include "document/applied_fixes.h"
#include "scene/lookup.h"
#include "session/cuts.h"
#include "session/operations/groups.h"

#include <algorithm>

// Cuts are edits to the text of a takes.def. The document holds them until `save-takes` writes the file.
namespace rigscope::operations {
namespace {

using BoneFields = std::vector<std::string>;

void set_takes_text(Task& task, const std::string& text) {
    const std::string& on_disk = task.instance().library->sources.takes.saved_text;
    const std::filesystem::path chosen = task.entry().files.takes;
    change_copies(task, [&](InstanceEntry& entry) {
        if (entry.files.takes != chosen)
            return;
        entry.files.takes_text = text == on_disk ? std::nullopt : std::optional(text);
        entry.files.takes_base = text == on_disk ? std::nullopt : std::optional(on_disk);
    });
}

Result<Cut> cut_named(const Task& task, const std::string& word) {
    const std::vector<Cut> cuts = parse_takes(task.instance().library->sources.takes.text).cuts;
    const int place = index_with_key(names_of(cuts), word);
    if (place == none)
        return fail(task.about_the_model({std::format("its takes.def has no cut named '{}'", printable(word))}));
    return cuts[place];
}

/// A takes.def speaks of the model as its file has it, whatever has been renamed since.
BoneFields fields_in_file(const Instance& instance, const BoneFields& fields) {
    if (!instance.fixes)
        return fields;
    const AppliedFixes& fixes = *instance.fixes;
    BoneFields spelled;
    for (const std::string& field : fields) {
        for (const int bone : bones_of_field(instance.model->bones, field))
            spelled.push_back(field_of_bone(fixes.skeleton, fixes.bones.before(bone)));
    }
    std::erase_if(spelled, [&](const std::string& field) { return bones_of_field(fixes.model->bones, field).empty(); });
    return spelled;
}

std::string take_in_file(const Instance& instance) {
    std::string take = take_being_played(instance);
    if (!instance.fixes || instance.setup.program.clip == none)
        return take;
    Instance unfixed = instance;
    unfixed.library = instance.fixes->library;
    unfixed.setup.program.clip = instance.fixes->clips.before(instance.setup.program.clip);
    return take_being_played(unfixed);
}

Result<> keep_cut(Task& task, Cut cut, const std::string& name, const BoneFields& bones) {
    const ClipLibrary& library = unfixed_library(task.instance());
    cut.name = trim(name);
    cut.bones.clear();
    for (const std::string& field : bones) {
        if (bones_of_field(task.instance().model->bones, cut.bones.emplace_back(field)).empty())
            return fail(task.about_the_model({std::format("no bone is named '{}'", printable(field))}));
    }
    cut.bones = fields_in_file(task.instance(), cut.bones);
    if (cut.bones.empty() && !bones.empty())
        return fail("'{}' cannot be cut. A socket has no keys.", printable(cut.name));
    if (const std::string problem = problem_with(cut, library); !problem.empty())
        return fail("'{}' cannot be cut. {}", printable(cut.name), problem);
    set_takes_text(task, with_cut(library.sources.takes.text, cut, library.clips[0].clip->name));
    task.outcome().status = std::format("Kept '{}'. Save the takes.def to give it to your game.", cut.name);
    return {};
}

Result<> add_cut(Task& task, const std::string& name, double first, double last, const BoneFields& bones) {
    return keep_cut(task, {.first_frame = first, .last_frame = last, .take = take_in_file(task.instance())}, name,
                    bones);
}

Result<> change_cut(Task& task, const std::string& word, const std::string& name, double first, double last,
                    const BoneFields& bones) {
    Result<Cut> cut = cut_named(task, word);
    if (!cut)
        return fail(cut.error());
    cut->first_frame = first;
    cut->last_frame = last;
    if (Result<> kept = keep_cut(task, *cut, name, bones); !kept)
        return kept;

    // Whatever played it still does.
    const auto was_it = [&](const ClipName& clip) {
        const int index = task.names().find(clip);
        return index != none && task.instance().library->clips[index].cut.line == cut->line;
    };
    const auto rename = [&](ClipName& clip) { clip = was_it(clip) ? ClipName{std::string(trim(name))} : clip; };
    const std::filesystem::path chosen = task.entry().files.takes;
    change_copies(task, [&](InstanceEntry& entry) {
        if (entry.files.takes == chosen)
            visit_references(entry, {.clip = rename});
    });
    return {};
}

Result<> remove_cut(Task& task, const std::string& word) {
    return cut_named(task, word).transform([&](const Cut& cut) {
        set_takes_text(task, without_cut(task.instance().library->sources.takes.text, cut));
    });
}

} // namespace

std::optional<std::string> first_bad_takes_line(const ClipLibrary& library) {
    const auto found = std::ranges::find(library.warnings, std::string_view(bad_takes_line), &Warning::code);
    return found == library.warnings.end() ? std::nullopt : std::optional(found->message);
}

Result<> use_takes(Task& task, const OptionalFile& given) {
    const FileQuestion question{.title = "Cut clips as a takes.def says", .extensions = {".def", ".txt", ".csv"}};
    const Result<std::filesystem::path> path = task.file_or_ask(given, beside_the_model(task, question));
    if (!path)
        return fail(path.error());
    if (!task.state().is_open()) {
        task.state().choices.open.takes = *path;
        return {};
    }

    change_copies(task, [&](InstanceEntry& entry) { add_options({.takes = *path}, entry.files); });
    if (const Result<TakesSource> readable = read_takes(*path); !readable)
        return fail(readable.error());
    const SharedPrototype after = task.state().assets.prototype(task.entry().files);
    const std::optional<std::string> fault = first_bad_takes_line(*after->instance->library);
    if (!fault)
        return {};
    return task
        .ask({.title = "Some of its lines do not fit this model",
              .text = *fault + '.',
              .answers = {cancel_answer, {std::string(skip_bad_lines), "Use the rest"}}})
        .transform([](const std::string&) {});
}

std::vector<Operation> takes_operations() {
    return {
        operation("cut", "Cut a clip from the take that is playing; without bones it moves them all", add_cut,
                  word("NAME"), number("FIRST"), number("LAST"), any_number_of(word("BONE"))),
        operation("recut", "Give a cut another name, frames and bones", change_cut, word("CUT"), word("NAME"),
                  number("FIRST"), number("LAST"), any_number_of(word("BONE"))),
        operation("remove-cut", "Remove a cut", remove_cut, word("CUT")),
        operation("save-takes", "Write the cuts to the takes.def, merged with what it holds now", save_takes,
                  maybe(file())),
    };
}

} // namespace rigscope::operations
