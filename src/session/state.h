#pragma once

#include "document/autosave.h"
#include "document/resolve.h"
#include "export/formats.h"
#include "scene/evaluate.h"
#include "session/browser.h"
#include "session/history.h"
#include "session/journal.h"
#include "session/picture_job.h"

#include <chrono>

namespace rigscope {

/// The scene file, as this session last read or wrote it.
struct SavedScene {
    std::filesystem::path path; ///< empty until there is one
    std::string text;
    /// What would not be lost by closing: the file's, or that of bare models as they were opened. Nothing if the
    /// document began with unsaved work.
    std::optional<Document> document;
};

/// What options have chosen for the operations that follow them. Only those for outputs outlast the scene.
struct Choices {
    OpenOptions open;                                          ///< given while nothing is open, for the next `open`
    std::optional<SignedAxis> aim_forward = SignedAxis::PlusZ; ///< nothing is guessed from the model
    std::optional<SignedAxis> aim_up;                          ///< likewise
    ExportOptions model;
    PictureOptions picture;
    bool keeps_up = false;   ///< the camera goes along with the active instance's travel
    bool keys_edits = false; ///< an undo step that changes the edits ends by making keys of them
};

/// All that a session holds. Only the session and its operations see it.
class SessionState {
public:
    explicit SessionState(Services its_services);

    bool is_open() const { return !work.document.instances.empty(); }
    /// Merely looking at a bare model, in whichever clip and on whichever ground, is no work.
    bool has_unsaved_work() const;
    /// The file whose clips the active instance has only as a preview, or an empty path.
    std::filesystem::path preview() const;
    /// Has it play what it did when the scene was opened or saved.
    void restore_saved_clip(InstanceEntry& entry) const;
    /// The scene file, or else the first model.
    const std::filesystem::path& main_file() const;
    bool is_sample(const std::filesystem::path& path) const;
    /// Beside the main file and under its name; in the home folder for a sample.
    std::filesystem::path suggested_path(std::string_view extension) const;

    /// Takes valid work whose models are in the assets, and brings the scene up to date.
    void adopt(Work changed);
    /// For another document altogether, or an empty one.
    void replace(Work other, Assets its_assets, SavedScene its_file);
    /// After the assets have changed.
    void resolve_again();
    void set_clock(const Clock& clock);

    const Scene& scene() const { return resolver.scene(); }
    /// It also moves the scene's camera to what that follows.
    std::span<const Pose> poses();

    /// Makes one undo step of all changes since the last.
    void end_step();
    // The changes of an open step count as a step.
    bool can_undo() const { return history.can_undo() || work.document != history.current(); }
    bool can_redo() const { return history.can_redo() && work.document == history.current(); }
    /// The journal's calls, brought up to the present time.
    std::vector<Call> script() const;
    /// Whether the camera has kept up with a travelling model since the journal was last told where it is.
    bool take_camera_move() { return std::exchange(camera_was_carried_, false); }
    int fresh_id() { return next_id_++; }

    /// Writes the copy of unsaved work, or removes it if there is none.
    Result<> update_autosave();

    Services services;
    Work work;
    Assets assets;
    Resolver resolver;
    DocumentHistory history;
    bool step_is_open = false; ///< changes join one undo step until it is ended
    Journal journal;
    SavedScene saved;
    Choices choices;
    Browser browser;
    /// Files that were borrowed from only to look at them. That is no work, in whichever undo step it stands.
    std::set<std::filesystem::path> previews;
    std::optional<Autosave> autosave;
    bool autosave_is_stale = false;
    std::chrono::system_clock::time_point reading_began; ///< of the latest files

private:
    Document without_previews() const;

    /// Where the camera's subject is, if it keeps up with one.
    std::optional<glm::vec3> kept_up_with() const;
    /// Moves the camera as far as its subject has gone, so that the user's own framing of it stays.
    void carry_camera(const std::optional<glm::vec3>& before);

    bool camera_was_carried_ = false;
    Evaluator evaluator_;
    std::vector<Pose> poses_;
    bool poses_are_stale_ = true;
    int next_id_ = 0;
};

} // namespace rigscope
