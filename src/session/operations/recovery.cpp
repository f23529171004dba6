#include "base/files.h"
#include "session/operations/groups.h"
#include "session/operations/opening.h"

namespace rigscope::operations {
namespace {

namespace fs = std::filesystem;

/// So that it is not tried at every start, and can still be mended by hand.
void set_aside(Task& task, const fs::path& copy, const Error& error) {
    const fs::path aside = fs::path(copy).replace_extension(".unreadable");
    std::error_code ignored;
    fs::rename(copy, aside, ignored);
    task.warn(copy, std::format("some unsaved work cannot be recovered, and is kept as {}. {}", shown(aside.filename()),
                                error.message));
}

Result<> recover_from(Task& task, Opening opening, const fs::path& copy) {
    bool was_relocated = false;
    Result<Assets> assets = load_for(task, opening, was_relocated);
    if (!assets)
        return fail(assets.error());
    if (Result<> safe = offer_to_save(task); !safe)
        return safe;
    adopt_opening(task, std::move(opening), std::move(*assets),
                  {Autosave::scene_path_of(copy), Autosave::saved_text_of(copy)});
    task.record_as({{"recover"}});
    task.outcome().status = std::format("Recovered {}", shown(task.state().main_file().filename()));
    if (task.state().update_autosave()) // the work is never without a copy
        Autosave::discard(copy);
    return {};
}

} // namespace

Result<> recover_work(Task& task) {
    if (!task.is_attended())
        return fail(
            "recover: only the window keeps unsaved work. Save the scene there and open it again, and the script "
            "will begin with that");
    task.record_as({});
    const std::optional<Autosave>& autosave = task.state().autosave;
    for (const fs::path& copy : autosave ? autosave->all_left_behind() : Files()) {
        Result<Opening> opening = begin_opening({&copy, 1});
        if (!opening) {
            set_aside(task, copy, opening.error());
            continue;
        }
        const fs::path scene_path = Autosave::scene_path_of(copy);
        opening->scene_path = scene_path.empty() ? opening->work.document.instances[0]->files.model.path : scene_path;
        const Result<std::string> answer =
            task.ask({.title = "Recover unsaved work?",
                      .text = std::format("Rigscope was closed before your changes to {} were saved.",
                                          shown(opening->scene_path.filename())),
                      .answers = {{"later", "Later"}, {"discard", "Discard"}, {"recover", "Recover"}},
                      .subject = to_word(copy)});
        if (!answer)
            return fail(answer.error());
        if (*answer == "recover")
            return recover_from(task, std::move(*opening), copy);
        if (*answer == "discard")
            Autosave::discard(copy);
    }
    return {};
}

} // namespace rigscope::operations
