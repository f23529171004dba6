#pragma once

#include "base/file_question.h"
#include "session/operation.h"
#include "session/outcome.h"
#include "session/question.h"
#include "session/state.h"

namespace rigscope {

/// One call, from its start to its outcome.
///
/// An operation is a plain function of a Task. It changes `work()`, a copy, which the session validates and adopts only
/// if the function succeeds. When it needs what is not there yet (an answer, a file's name, a model), the request fails
/// and the function passes that failure on. Once the thing has come, the function is run again from its beginning, and
/// this time gets it. So it always sees the present state; and it must leave `state()` alone until its last request.
class Task {
public:
    Task(SessionState& state, BoundCall bound, const Call& call);

    // For operations: the work.
    SessionState& state() { return state_; }
    Work& work() { return work_; }
    Document& document() { return work_.document; }
    View& view() { return work_.view; }
    /// The active instance's, to change.
    InstanceEntry& entry() { return entry_of(instance().id); }
    InstanceEntry& entry_of(InstanceId id);

    // The scene as it was before this call.
    const Scene& scene() const { return state_.scene(); }
    const Instance& instance() const { return *scene().active_instance(); }
    const Names& names() const { return state_.resolver.names(scene().active); }
    std::span<const VehicleControl> vehicle_controls() const {
        return state_.resolver.vehicle_controls(scene().active);
    }
    const Pose& pose() { return state_.poses()[scene().active]; }

    // What a word means in the active instance, or the scene. The error names the model's file.
    Result<int> bone(std::string_view word) const;
    Result<int> clip(std::string_view word) const;
    /// By its place in the document, or its name. It gives the place in the document.
    Result<int> instance_named(std::string_view word) const;
    /// The same, but it gives the index in the scene, and fails if the model is missing.
    Result<int> instance_in_scene(std::string_view word) const;
    Error about_the_model(const Error& error) const;

    // Requests.
    Result<std::string> ask(const Question& question);
    /// The file that was given or, without one, the user's choice.
    Result<std::filesystem::path> file_or_ask(const std::optional<std::filesystem::path>& given,
                                              const FileQuestion& question);
    /// Asks unless none of them exists, or the user has just picked it.
    Result<> confirm_replacing(std::span<const std::filesystem::path> files);
    /// Imports these afresh. A file that cannot be read is no failure here: see `fetched`.
    Result<> fetch(std::span<const ModelFile> files);
    const Result<SharedModel>& fetched(const ModelFile& file) const;
    /// Puts those into the session's assets that are not there yet. It fails if one cannot be read.
    Result<> load(std::span<const ModelFile> files);
    /// Has the function run again at once, because what it has read so far is out of date.
    Result<> start_over();
    bool was_answered(std::string_view id) const;
    /// Kept from one run of the function to the next, for a choice that must be made only once.
    std::filesystem::path& file_in_hand() { return file_in_hand_; }
    bool is_attended() const { return state_.services.attended; }

    // The outcome.
    Outcome& outcome() { return outcome_; }
    void warn(const std::filesystem::path& file, std::string message);
    /// What the script of this session gets in place of the call. A path that the user chose is added by itself.
    void record_as(std::vector<Call> calls) { recorded_ = std::move(calls); }
    std::vector<Call>& recorded() { return recorded_; }
    /// No later call makes this one needless, whatever its operation `overrides`.
    void keep_in_script() { stays_in_script_ = true; }
    bool stays_in_script() const { return stays_in_script_; }
    /// The call ends when the pictures have been drawn.
    void draw(PictureJob job) { job_ = std::move(job); }
    const std::filesystem::path& folder() const { return outcome_.call.folder; }

    // For the session.
    enum class Waiting : uint8_t { No, ForAnswer, ForFile, ForModels, ForPictures, ToStartOver };

    Waiting waiting() const { return waiting_; }
    const Operation& operation() const { return *bound_.operation; }
    /// Runs the function from its beginning. Unless the task is then waiting, this is its result.
    Result<> attempt();
    const Question& question() const { return question_; }
    const FileQuestion& file_question() const { return file_question_; }
    void answer(const std::string& id);
    void answer(const std::filesystem::path& file);
    /// Moves the loads on. Returns whether all are done.
    bool poll_loads(bool block);
    /// Whether there are pictures to draw. If so, the task waits for them.
    bool begin_pictures();
    /// Draws one. The task stops waiting after the last, or after a failure.
    Result<> draw_next_picture();
    std::optional<Progress> progress() const;

private:
    std::unexpected<Error> wait(Waiting reason);

    SessionState& state_;
    BoundCall bound_;
    Work work_;
    Outcome outcome_;
    std::vector<Call> recorded_;
    bool stays_in_script_ = false;
    Waiting waiting_ = Waiting::No;

    std::filesystem::path file_in_hand_;
    Question question_;
    FileQuestion file_question_;
    std::map<std::string, std::string> answers_;                ///< by all that the question says
    std::map<std::string, std::filesystem::path> chosen_files_; ///< by the question's title
    std::vector<ModelFile> to_load_;                            ///< the first is loading
    std::unique_ptr<ModelLoad> load_;
    std::vector<std::pair<ModelFile, Result<SharedModel>>> fetched_;
    std::optional<PictureJob> job_;
};

} // namespace rigscope
