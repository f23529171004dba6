#include "session/session.h"

#include "document/validate.h"
#include "errors/assert.h"
#include "scene/timeline.h"
#include "session/operations/comparing.h"
#include "session/task.h"
#include "session/watch.h"

#include <algorithm>

namespace rigscope {

using Waiting = Task::Waiting;

struct Session::Running {
    Running(SessionState& state, BoundCall bound, const Call& call) : task(state, std::move(bound), call) {}

    Task task;
    std::vector<Call> next_calls;
    bool is_unprompted = false;
};

namespace {

constexpr double autosave_delay_seconds = 1;

/// The files that a scene does without, and what does not resolve in it.
std::vector<std::string> complaints_of(const Resolver& resolver) {
    std::vector<std::string> complaints;
    for (const Error& problem : resolver.problems())
        complaints.push_back("a file is left out until it is located or mended: " + problem.message);
    std::ranges::copy(resolver.notes(), std::back_inserter(complaints));
    return complaints;
}

/// Whether auto-key is on, and the open step has changed the edits of the active instance, which plays a clip.
bool has_edits_to_key(const SessionState& state) {
    const Instance* const instance = state.scene().active_instance();
    if (!state.choices.keys_edits || instance == nullptr || instance->clip() == nullptr ||
        (instance->setup.edits.empty() && instance->setup.morph_weights.empty()))
        return false;
    const Document& before = state.history.current();
    if (before.index_of(instance->id) == none)
        return false;
    const InstanceEntry& was = *before.instances[before.index_of(instance->id)];
    const InstanceEntry& is = *state.work.document.instances[state.work.document.index_of(instance->id)];
    return was.files == is.files && (was.edits != is.edits || was.morph_weights != is.morph_weights);
}

/// The end of the list if none fits.
template <typename List, typename Fits>
auto newest(List& list, const Fits& fits) {
    const auto found = std::find_if(list.rbegin(), list.rend(), fits);
    return found == list.rend() ? list.end() : std::next(found).base();
}

template <typename List>
auto newest_waiting(List& list, Waiting reason) {
    return newest(list, [reason](const auto& running) { return running.task.waiting() == reason; });
}

template <typename List>
auto newest_long_call(List& list) {
    return newest(list, [](const auto& running) { return !running.is_unprompted && running.task.progress(); });
}

} // namespace

Session::Session(Services services)
    : state_(std::make_unique<SessionState>(std::move(services))), watch_(std::make_unique<Watch>()) {}

Session::~Session() = default;

Outcome Session::run(const Call& call) {
    RIGSCOPE_ASSERT(running_.empty());
    start(call);
    while (!running_.empty()) {
        RIGSCOPE_ASSERT(question() == nullptr && file_question() == nullptr);
        poll(true);
    }
    Outcome outcome = std::move(outcomes_.back());
    outcomes_.pop_back();
    return outcome;
}

void Session::start(const Call& call) {
    launch({call}, false);
}

void Session::start(std::vector<Call> calls) {
    launch(std::move(calls), false);
}

void Session::launch(std::vector<Call> calls, bool unprompted) {
    if (calls.empty())
        return;
    Result<BoundCall> bound = bind(calls[0]);
    if (!bound)
        return outcomes_.push_back({calls[0], fail(bound.error())});
    const auto running = running_.emplace(running_.end(), *state_, std::move(*bound), calls[0]);
    running->next_calls.assign(calls.begin() + 1, calls.end());
    running->is_unprompted = unprompted;
    const bool flips = running->task.operation().flips;
    resume(running);
    if (flips)
        abandon_stale_flips();
}

/// Holding a key thus skips files, and only the last of them loads.
void Session::abandon_stale_flips() {
    for (auto next = running_.begin(); next != running_.end();) {
        const auto running = next++;
        if (running->task.operation().flips && running->task.file_in_hand() != state_->browser.current())
            abandon(running);
    }
}

void Session::resume(Place running) {
    Task& task = running->task;
    const Clock clock_before = state_->work.view.clock;
    Result<> result;
    do
        result = task.attempt().and_then([&] { return commit(task, clock_before); });
    while (task.waiting() == Waiting::ToStartOver);
    if (task.waiting() == Waiting::No && !(result && task.begin_pictures()))
        finish(running, result);
}

Result<> Session::commit(Task& task, const Clock& clock_before) {
    SessionState& state = *state_;
    Outcome& outcome = task.outcome();
    operations::keep_comparison_in_step(task);
    const bool changes_document = task.document() != state.work.document;
    if (changes_document) {
        if (const Result<> valid = validate(task.document(), &state.work.document); !valid)
            return fail("{}: the scene could not be saved after this, since {}", task.operation().name,
                        valid.error().message);
        if (Result<> loaded = task.load(models_needed(task.document())); !loaded)
            return loaded;
    }

    // What a change has just put out of reach is said once. After reading files, all of it is said.
    const bool read_files = outcome.replaced_scene || outcome.reloaded;
    const std::vector<std::string> known =
        changes_document && !read_files ? complaints_of(state.resolver) : std::vector<std::string>();
    if (!task.recorded().empty() && state.take_camera_move())
        state.journal.add(call_for(state.work.view.camera), false);
    state.adopt(task.work());
    outcome.changed_document = changes_document;
    if (changes_document || read_files) {
        for (const std::string& complaint : complaints_of(state.resolver)) {
            if (std::ranges::count(known, complaint) == 0)
                task.warn(state.main_file(), complaint);
        }
    }

    if (!outcome.replaced_scene && !task.recorded().empty())
        state.journal.catch_up_with(clock_before.time_seconds);
    for (const Call& call : task.recorded())
        state.journal.add(call, changes_document, task.stays_in_script());
    if (!task.recorded().empty())
        state.journal.note_time(state.work.view.clock.time_seconds);
    if (task.operation().is_a_step_by_itself)
        state.end_step();
    else if (!state.step_is_open)
        close_step();
    return {};
}

/// Auto-key waits until here because a drag sets its edit anew at each move, from where it began.
void Session::close_step() {
    if (has_edits_to_key(*state_)) {
        const Call call{"set-key"};
        Task task(*state_, *bind(call), call);
        const Clock clock_before = state_->work.view.clock;
        const bool was_open = std::exchange(state_->step_is_open, true);
        const Result<> keyed = task.attempt().and_then([&] { return commit(task, clock_before); });
        state_->step_is_open = was_open;
        if (state_->services.attended)
            outcomes_.push_back({.unprompted = true,
                                 .status = keyed ? task.outcome().status : "No key was set: " + keyed.error().message});
    }
    state_->end_step();
}

void Session::finish(Place running, const Result<>& result) {
    Outcome& outcome = outcomes_.emplace_back(std::move(running->task.outcome()));
    outcome.result = result;
    outcome.unprompted = running->is_unprompted;
    if (result && outcome.unprompted)
        watch_->note_reloaded();
    if (result && outcome.replaced_scene) {
        abandon_old_scene(running);
        *watch_ = {};
    }
    std::vector<Call> next_calls = std::move(running->next_calls);
    running_.erase(running);
    if (result)
        launch(std::move(next_calls), false);
}

/// All other calls were about the old scene, but for later ones that replace this one too.
void Session::abandon_old_scene(Place replacing) {
    while (running_.begin() != replacing)
        abandon(running_.begin());
    for (auto later = std::next(replacing); later != running_.end();) {
        const auto running = later++;
        if (!running->task.operation().replaces_scene)
            abandon(running);
    }
}

void Session::abandon(Place running) {
    if (!running->is_unprompted)
        outcomes_.push_back({.call = running->task.outcome().call, .cancelled = true});
    running_.erase(running);
}

void Session::poll() {
    poll(false);
}

void Session::poll(bool block) {
    // A call that ends may abandon others, so each search begins afresh.
    const auto has_its_models = [block](Running& running) {
        return running.task.waiting() == Waiting::ForModels && running.task.poll_loads(block);
    };
    for (auto ready = std::ranges::find_if(running_, has_its_models); ready != running_.end();
         ready = std::ranges::find_if(running_, has_its_models))
        resume(ready);

    if (const auto drawing = newest_waiting(running_, Waiting::ForPictures); drawing != running_.end()) {
        const Result<> drawn = drawing->task.draw_next_picture();
        if (drawing->task.waiting() == Waiting::No)
            finish(drawing, drawn);
    }
}

const Question* Session::question() const {
    const auto asking = newest_waiting(running_, Waiting::ForAnswer);
    return asking == running_.end() ? nullptr : &asking->task.question();
}

const FileQuestion* Session::file_question() const {
    const auto asking = newest_waiting(running_, Waiting::ForFile);
    return asking == running_.end() ? nullptr : &asking->task.file_question();
}

void Session::answer(const std::string& id) {
    const auto asking = newest_waiting(running_, Waiting::ForAnswer);
    RIGSCOPE_ASSERT(asking != running_.end());
    if (id == cancel_answer.id) {
        if (asking->task.operation().flips) // the user stays with what is shown
            state_->browser.go_to(preview().empty() ? main_file() : preview());
        return abandon(asking);
    }
    asking->task.answer(id);
    resume(asking);
}

void Session::answer_with_file(const std::filesystem::path& path) {
    const auto asking = newest_waiting(running_, Waiting::ForFile);
    RIGSCOPE_ASSERT(asking != running_.end());
    if (path.empty())
        return abandon(asking);
    asking->task.answer(path);
    resume(asking);
}

std::optional<Progress> Session::progress() const {
    const auto running = newest_long_call(running_);
    return running == running_.end() ? std::nullopt : running->task.progress();
}

void Session::cancel() {
    if (const auto running = newest_long_call(running_); running != running_.end())
        abandon(running);
}

void Session::begin_step() {
    state_->step_is_open = true;
}

void Session::end_step() {
    state_->step_is_open = false;
    close_step();
}

void Session::cancel_step() {
    state_->adopt({state_->history.current(), state_->work.view});
    state_->journal.cancel_step();
}

bool Session::can_undo() const {
    return state_->can_undo();
}

bool Session::can_redo() const {
    return state_->can_redo();
}

bool Session::keeps_up() const {
    return state_->choices.keeps_up;
}

bool Session::keys_edits() const {
    return state_->choices.keys_edits;
}

void Session::advance(double elapsed_seconds) {
    Clock clock = state_->work.view.clock;
    if (!clock.playing)
        return;
    rigscope::advance(clock, scene().play, timeline_of(scene()), elapsed_seconds);
    state_->set_clock(clock);
}

void Session::tend(double now_seconds) {
    if (now_seconds >= next_look_seconds_ && is_open()) {
        next_look_seconds_ = now_seconds + 0.9 * tending_interval_seconds;
        if (std::optional<Call> reload = watch_->poll(*state_)) {
            running_.remove_if([](const Running& running) { return running.is_unprompted; });
            launch({*reload}, true);
        }
    }

    // A change during a drag or in a text field counts too: it does not wait for the undo step to end.
    if (!state_->autosave_is_stale) {
        autosave_due_seconds_.reset();
    } else if (!autosave_due_seconds_) {
        autosave_due_seconds_ = now_seconds + autosave_delay_seconds;
    } else if (now_seconds >= *autosave_due_seconds_) {
        autosave_due_seconds_.reset();
        if (const Result<> written = write_autosave(); !written)
            outcomes_.push_back({.unprompted = true, .status = "The autosave failed: " + written.error().message});
    }
}

Result<> Session::write_autosave() {
    return state_->update_autosave();
}

bool Session::is_open() const {
    return state_->is_open();
}

const Work& Session::work() const {
    return state_->work;
}

const Scene& Session::scene() const {
    return state_->scene();
}

const Resolver& Session::resolver() const {
    return state_->resolver;
}

std::span<const Pose> Session::poses() {
    return state_->poses();
}

bool Session::has_unsaved_work() const {
    return state_->has_unsaved_work();
}

const std::filesystem::path& Session::main_file() const {
    return state_->main_file();
}

const Browser& Session::browser() const {
    return state_->browser;
}

std::filesystem::path Session::preview() const {
    return state_->preview();
}

std::filesystem::path Session::suggested_path(std::string_view extension) const {
    return state_->suggested_path(extension);
}

std::vector<Call> Session::script() const {
    return state_->script();
}

} // namespace rigscope
