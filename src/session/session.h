#pragma once

#include "base/file_question.h"
#include "document/resolve.h"
#include "session/browser.h"
#include "session/outcome.h"
#include "session/question.h"
#include "session/services.h"

#include <list>

namespace rigscope {

class SessionState;
class Task;
class Watch;

/// Owns the user's work: the document, its history, the files behind it, the view and the clock. Nothing changes them
/// but a call of an operation, and the passing of time. One thread uses it at a time.
class Session {
public:
    /// How often to call `tend` while nothing else happens.
    static constexpr double tending_interval_seconds = 0.25;

    explicit Session(Services services = {});
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// Blocks until the call has ended. It must not lead to a question, as no call does in an unattended session.
    Outcome run(const Call& call);

    // A call that waits for a model, an answer or its pictures ends in a later `poll` or `answer`. Meanwhile others may
    // be started. References into the scene do not outlive any of these.
    void start(const Call& call);
    /// One after another, until one fails.
    void start(std::vector<Call> calls);
    /// Moves the waiting calls on, by one picture at most.
    void poll();
    /// Of the calls that have ended, in that order.
    std::vector<Outcome> take_outcomes() { return std::exchange(outcomes_, {}); }

    // The newest of each, or null.
    const Question* question() const;
    const FileQuestion* file_question() const;
    void answer(const std::string& id);
    /// An empty path cancels.
    void answer_with_file(const std::filesystem::path& path);
    /// Of the newest long call that the user began.
    std::optional<Progress> progress() const;
    /// Cancels that call.
    void cancel();

    /// From here until `end_step`, all changes are one undo step. Without it each call is one.
    void begin_step();
    void end_step();
    /// Takes back the changes of the open step.
    void cancel_step();
    bool can_undo() const;
    bool can_redo() const;
    /// Whether the camera goes along with a model that travels.
    bool keeps_up() const;
    /// Whether auto-key is on.
    bool keys_edits() const;

    /// Moves a playing clock on.
    void advance(double elapsed_seconds);
    /// Reloads the files that have changed, and keeps the autosave up to date. The time is any steady clock's.
    void tend(double now_seconds);
    /// For a program that is about to be ended against the user's will.
    Result<> write_autosave();

    bool is_open() const;
    const Work& work() const;
    const Scene& scene() const;
    const Resolver& resolver() const;
    /// For each of the scene's instances. This also moves the scene's camera to what that follows.
    std::span<const Pose> poses();
    bool has_unsaved_work() const;
    /// The scene file, or else the first model; empty if nothing is open.
    const std::filesystem::path& main_file() const;
    const Browser& browser() const;
    /// The file whose clips the active instance has only as a preview, or an empty path.
    std::filesystem::path preview() const;
    /// Beside the main file and under its name; in the home folder for a sample.
    std::filesystem::path suggested_path(std::string_view extension) const;
    /// What has been done since the scene was opened, as a script that does it again.
    std::vector<Call> script() const;

private:
    struct Running;
    using Place = std::list<Running>::iterator;

    void launch(std::vector<Call> calls, bool unprompted);
    void resume(Place running);
    Result<> commit(Task& task, const Clock& clock_before);
    void close_step();
    void finish(Place running, const Result<>& result);
    void abandon(Place running);
    void abandon_stale_flips();
    void abandon_old_scene(Place replacing);
    void poll(bool block);

    std::unique_ptr<SessionState> state_;
    std::unique_ptr<Watch> watch_;
    std::list<Running> running_; ///< the oldest first
    std::vector<Outcome> outcomes_;
    double next_look_seconds_ = 0;
    std::optional<double> autosave_due_seconds_;
};

} // namespace rigscope
