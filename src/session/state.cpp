#include "session/state.h"

#include "base/files.h"
#include "document/validate.h"
#include "document/work_file.h"
#include "errors/assert.h"
#include "os/path.h"
#include "scene/laps.h"
#include "scene/staging.h"

#include <algorithm>

namespace rigscope {

namespace fs = std::filesystem;

namespace {

bool shows_another_moment(const Clock& a, const Clock& b) {
    return a.time_seconds != b.time_seconds || a.lapped_seconds != b.lapped_seconds;
}

} // namespace

SessionState::SessionState(Services its_services) : services(std::move(its_services)) {
    if (!services.autosave_folder.empty())
        autosave.emplace(services.autosave_folder);
}

fs::path SessionState::preview() const {
    if (previews.empty() || !is_open())
        return {};
    const std::vector<BorrowedFile>& borrowed =
        work.document.instances[work.document.index_of(work.view.active)]->files.borrowed;
    const auto newest = std::find_if(borrowed.rbegin(), borrowed.rend(),
                                     [&](const BorrowedFile& file) { return previews.contains(file.path); });
    return newest == borrowed.rend() ? fs::path() : newest->path;
}

void SessionState::restore_saved_clip(InstanceEntry& entry) const {
    const int place = saved.document ? saved.document->index_of(entry.id) : none;
    entry.clip = place == none ? ClipName() : saved.document->instances[place]->clip;
    entry.shows_bind_pose = place != none && saved.document->instances[place]->shows_bind_pose;
}

Document SessionState::without_previews() const {
    const auto is_preview = [&](const BorrowedFile& file) {
        return previews.contains(file.path) && file == newly_borrowed(file.path);
    };
    Document document = work.document;
    for (Shared<InstanceEntry>& entry : document.instances) {
        if (std::ranges::none_of(entry->files.borrowed, is_preview))
            continue;
        std::erase_if(entry.edit().files.borrowed, is_preview);
        if (previews.contains(entry->clip.file))
            restore_saved_clip(entry.edit());
    }
    return document;
}

bool SessionState::has_unsaved_work() const {
    const Document now = without_previews();
    if (!is_open() || saved.document == now)
        return false;
    if (!saved.document || !saved.path.empty() || saved.document->instances.size() != now.instances.size())
        return true;
    Document looked_at = *saved.document;
    looked_at.ground = now.ground;
    for (size_t i = 0; i < now.instances.size(); ++i) {
        if (looked_at.instances[i].shares_with(now.instances[i]))
            continue;
        looked_at.instances[i].edit().clip = now.instances[i]->clip;
        looked_at.instances[i].edit().shows_bind_pose = now.instances[i]->shows_bind_pose;
    }
    return looked_at != now;
}

const fs::path& SessionState::main_file() const {
    return saved.path.empty() && is_open() ? work.document.instances[0]->files.model.path : saved.path;
}

bool SessionState::is_sample(const fs::path& path) const {
    return !services.samples_folder.empty() && full_path(path).parent_path() == services.samples_folder;
}

fs::path SessionState::suggested_path(std::string_view extension) const {
    fs::path path = is_sample(main_file()) ? services.home_folder / main_file().filename() : main_file();
    return path.replace_extension(os::path_from_utf8(extension));
}

void SessionState::adopt(Work changed) {
    View& view = changed.view;
    const Document& document = changed.document;
    if (!document.instances.empty() && document.index_of(view.active) == none) { // its neighbour takes over
        const int place = std::max(work.document.index_of(view.active), 0);
        view.active = document.instances[std::min<size_t>(place, document.instances.size() - 1)]->id;
        view.selected_bone = {};
    }
    if (document.index_of(view.followed.instance) == none)
        view.followed = {};

    const bool document_changed = document != work.document;
    autosave_is_stale |= document_changed;
    const bool time_changed = shows_another_moment(view.clock, work.view.clock);
    poses_are_stale_ |= document_changed || time_changed;
    const bool may_travel = (document_changed || time_changed) && view.active == work.view.active &&
                            view.camera == work.view.camera && !scene().instances.empty();
    const std::optional<glm::vec3> before = may_travel ? kept_up_with() : std::nullopt;
    const Program played = before ? scene().active_instance()->setup.program : Program();
    const bool had_selection = scene().selected_bone != none;
    work.view = std::move(view);
    if (document_changed)
        work.document = std::move(changed.document);
    resolver.resolve(work.document, work.view, assets);
    if (document_changed && had_selection && scene().selected_bone == none) {
        // The user has taken the bone away, as by undoing a socket. One that a reload takes stays selected.
        work.view.selected_bone = {};
        resolver.resolve(work.document, work.view, assets);
    }
    // Turning the instance moves it along its path too, but the camera must hold still under the gizmo.
    if (before && !scene().instances.empty() && (time_changed || played != scene().active_instance()->setup.program))
        carry_camera(before);
}

std::optional<glm::vec3> SessionState::kept_up_with() const {
    if (!choices.keeps_up || !work.view.camera_is_set || scene().followed.instance != none)
        return std::nullopt;
    return travelled(scene());
}

void SessionState::carry_camera(const std::optional<glm::vec3>& before) {
    const std::optional<glm::vec3> after = kept_up_with();
    if (!before || !after || *before == *after)
        return;
    work.view.camera.target += *after - *before;
    work.view.camera = within_limits(work.view.camera);
    resolver.scene().camera.target = work.view.camera.target;
    camera_was_carried_ = true;
}

void SessionState::replace(Work other, Assets its_assets, SavedScene its_file) {
    if (!other.document.instances.empty())
        RIGSCOPE_ASSERT_SUCCESS(validate(other.document));
    if (is_open()) // otherwise it holds the import options of this very opening
        journal.begin_again();
    work = std::move(other);
    assets = std::move(its_assets);
    saved = std::move(its_file);
    history = DocumentHistory(work.document);
    choices = {.model = choices.model, .picture = choices.picture};
    previews.clear();
    browser.follow(is_open() ? main_file() : fs::path());
    evaluator_ = {};
    camera_was_carried_ = false;
    autosave_is_stale = true;
    if (autosave)
        autosave->clear();
    next_id_ = static_cast<int>(std::max(work.document.instances.size(), work.document.targets.size()));
    resolve_again();
}

void SessionState::resolve_again() {
    resolver.resolve(work.document, work.view, assets);
    poses_are_stale_ = true;
}

void SessionState::set_clock(const Clock& clock) {
    poses_are_stale_ |= shows_another_moment(clock, work.view.clock);
    const std::optional<glm::vec3> before = kept_up_with();
    work.view.clock = resolver.scene().clock = clock;
    carry_camera(before);
}

std::span<const Pose> SessionState::poses() {
    if (std::exchange(poses_are_stale_, false)) {
        const std::optional<Scene> lapped = scene_in_lap(scene());
        evaluator_.evaluate(lapped ? *lapped : scene(), poses_);
    }
    follow(resolver.scene(), poses_);
    return poses_;
}

void SessionState::end_step() {
    history.record(work.document);
    journal.end_step();
}

std::vector<Call> SessionState::script() const {
    Journal closed = journal;
    if (is_open())
        closed.catch_up_with(work.view.clock.time_seconds);
    if (camera_was_carried_)
        closed.add(call_for(work.view.camera), false);
    closed.end_step();
    return closed.calls();
}

Result<> SessionState::update_autosave() {
    autosave_is_stale = false;
    if (!autosave)
        return {};
    if (has_unsaved_work())
        return autosave->write_text(work_text(as_saved(work, assets), ""), saved.path, saved.text);
    autosave->clear();
    return {};
}

} // namespace rigscope
