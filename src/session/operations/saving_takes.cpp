#include "base/files.h"
#include "base/text.h"
#include "clips/takes_source.h"
#include "document/applied_fixes.h"
#include "session/operations/groups.h"

#include <algorithm>

namespace rigscope::operations {
namespace {

namespace fs = std::filesystem;

bool another_model_reads(const Task& task, const fs::path& path) {
    std::set<SharedLibrary> seen;
    return std::ranges::any_of(task.scene().instances, [&](const Instance& other) {
        return seen.insert(other.library).second && other.file.path != task.instance().file.path &&
               real_path(other.library->sources.takes.path) == real_path(path);
    });
}

/// A plain takes.def serves every model in its folder.
bool serves_a_neighbour(const fs::path& path, const fs::path& model_path) {
    if (!equal_ignoring_case(shown(path.filename()), "takes.def"))
        return false;
    const std::vector<std::string> extensions = model_extensions();
    std::error_code error;
    for (fs::directory_iterator entry(full_path(path).parent_path(), error), end; !error && entry != end;
         entry.increment(error)) {
        if (entry->path() != model_path && std::ranges::count(extensions, lower_extension(*entry)) > 0)
            return true;
    }
    return false;
}

/// Spells out the bones of only those cuts that the file does not have yet. In another model's line, "all bones" and
/// "bone/*" mean that model's.
std::string with_new_cuts_plain(const std::string& text, const std::string& on_disk, const Skeleton& bones) {
    const std::vector<Cut> theirs = parse_takes(on_disk).cuts;
    const std::vector<Cut> cuts = parse_takes(text).cuts;
    const std::vector<Cut> plain = parse_takes(plain_takes(text, bones)).cuts;
    std::string result = text;
    for (size_t i = 0; i < std::min(cuts.size(), plain.size()); ++i) {
        const auto is_the_same = [&](const Cut& cut) {
            return std::tie(cut.name, cut.first_frame, cut.last_frame, cut.bones) ==
                   std::tie(cuts[i].name, cuts[i].first_frame, cuts[i].last_frame, cuts[i].bones);
        };
        if (std::ranges::any_of(theirs, is_the_same))
            continue;
        Cut spelled_out = cuts[i];
        spelled_out.bones = plain[i].bones;
        result = with_cut(result, spelled_out, "");
    }
    return result;
}

/// Each earlier step keeps the cuts that it had, now as edits to the new file, so that undo reaches back past the save.
void rebase_history(Task& task, const InstanceFiles& files, const std::string& before, const std::string& after) {
    const std::string saved_cuts = edited_takes(files, before);
    const auto rebase = [&](Shared<InstanceEntry>& entry) {
        if (entry->files.model.path != files.model.path || entry->files.takes != files.takes)
            return;
        const std::string cuts = edited_takes(entry->files, before);
        const bool is_saved = cuts == saved_cuts;
        if (is_saved && !entry->files.takes_text)
            return;
        entry.edit().files.takes_text = is_saved ? std::nullopt : std::optional(cuts);
        entry.edit().files.takes_base = is_saved ? std::nullopt : std::optional(after);
    };
    SessionState& state = task.state();
    state.end_step();
    state.history.rewrite(rebase);
    state.adopt({state.history.current(), state.work.view});
    task.work() = state.work;
}

Result<fs::path> takes_file_to_write(Task& task, const OptionalFile& given) {
    const TakesSource& takes = task.instance().library->sources.takes;
    const bool is_sample = task.state().is_sample(takes.path);
    // A file that the user has never seen, or a sample's, is not written without asking.
    if (!given && !is_sample && (!takes.saved_text.empty() || !task.is_attended()))
        return takes.path;
    return task.file_or_ask(
        given, {.kind = FileQuestion::Kind::Save,
                .title = "Save the takes",
                .start = is_sample ? task.state().services.home_folder / takes.path.filename() : takes.path,
                .extensions = {".def"}});
}

} // namespace

Result<> save_takes(Task& task, const OptionalFile& given) {
    const Result<fs::path> path = takes_file_to_write(task, given);
    if (!path)
        return fail(path.error());
    const TakesSource takes = task.instance().library->sources.takes;
    const InstanceFiles files = task.entry().files;
    const bool is_its_own = real_path(*path) == real_path(takes.path);
    const bool is_anothers =
        another_model_reads(task, *path) || (!is_missing(*path) && serves_a_neighbour(*path, files.model.path));
    if (Result<> allowed = is_its_own || is_anothers ? Result<>() : check_not_an_input(task.scene(), *path); !allowed)
        return allowed;
    if (Result<> confirmed = is_its_own || is_anothers ? Result<>() : task.confirm_replacing({&*path, 1}); !confirmed)
        return confirmed;

    // The file is read now, and not taken from the assets: an editor may have saved it a moment ago.
    std::string on_disk;
    if ((is_its_own || is_anothers) && !is_missing(*path)) {
        const Result<TakesSource> read = read_takes(*path);
        if (!read)
            return fail(read.error());
        on_disk = read->text;
    }
    std::string cuts = is_its_own ? edited_takes(files, on_disk) : merged_takes("", takes.text, on_disk);
    if (cuts.empty() && !files.takes_text) // the file has gone, and is written again
        cuts = takes.text;
    const Skeleton& bones = unfixed_model(task.instance()).bones;
    const bool is_shared = is_anothers || serves_a_neighbour(*path, files.model.path) ||
                           first_bad_takes_line(*task.instance().library).has_value();
    const std::string text = is_shared ? with_new_cuts_plain(cuts, on_disk, bones) : plain_takes(cuts, bones);
    if (Result<> written = write_file(*path, text); !written)
        return written;

    task.state().assets.read_again();
    if (is_its_own)
        rebase_history(task, files, on_disk, text);
    else
        change_copies(task, [&](InstanceEntry& entry) {
            if (entry.files.takes == files.takes)
                add_options({.takes = *path}, entry.files);
        });
    task.state().resolve_again();
    task.outcome().status = std::format("Saved {}", shown(*path));
    return {};
}

} // namespace rigscope::operations
