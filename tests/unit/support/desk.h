#pragma once

#include "os/path.h"
#include "session/session.h"
#include "support/matchers.h"
#include "support/models.h"
#include "support/rig_file.h"

namespace rigscope {

/// A session in a folder of its own, which holds doll.x (see `doll_text`) and crate.x (box/lid, with the clip Walk).
/// Calls are lines of a script, and names of files are relative to that folder.
class Desk {
public:
    explicit Desk(bool attended);
    Desk(const Desk&) = delete;
    Desk& operator=(const Desk&) = delete;

    /// Another session in place of this one, which ends as in a crash.
    void restart(bool attended);
    Session& session() { return *session_; }

    /// Each line must succeed without a question. It gives the last one's outcome.
    Outcome run(std::string_view script);
    /// The error of one line, which must fail and leave the work and its history as they were.
    std::string refusal(std::string_view line);

    // Each goes on until all calls have ended, ask something or wait for a held file.
    void start(std::string_view line);
    void answer(const std::string& id);
    void pick(const std::string& name);
    void settle();
    /// The title of the question or the file question; empty if there is none.
    std::string asked();
    /// The one that has ended since the last was taken.
    Outcome outcome();
    /// Lets two seconds pass, in which the session sees to its files. It gives what ended meanwhile.
    std::vector<Outcome> wait();

    std::filesystem::path path(const std::string& name) const { return folder_.path() / os::path_from_utf8(name); }
    void write(const std::string& name, std::string_view content) const { folder_.write(name, content); }
    std::string read(const std::string& name) const;
    bool exists(const std::string& name) const { return std::filesystem::exists(path(name)); }
    /// Copies the autosave as if a window that is gone had left it.
    void leave_autosave_as(const std::string& stem) const;

    const Document& document() { return session_->work().document; }
    const View& view() { return session_->work().view; }
    const Scene& scene() { return session_->scene(); }
    // Of the active instance.
    const InstanceEntry& entry() { return *document().instances.at(document().index_of(instance().id)); }
    const Instance& instance() { return *scene().active_instance(); }
    const InstanceSetup& setup() { return instance().setup; }
    int bone(std::string_view name);
    glm::vec3 turn_of(std::string_view name) { return instance().edit_of(bone(name)).in(Space::Local).turn_degrees; }
    std::vector<std::string> clips();
    std::string playing() { return instance().clip() != nullptr ? instance().clip()->name : ""; }
    /// What a save would write.
    std::string saved_text();
    /// The session's script, without the folder in its paths.
    std::string script();

    struct Picture {
        double time_seconds = 0;
        Camera camera;
        glm::ivec2 size{0};
        bool transparent = false;
    };

    std::set<std::string> held;      ///< the names of the files whose imports do not end for now
    std::vector<std::string> loaded; ///< the name of each file whose import was begun
    std::vector<Picture> pictures;   ///< that were drawn

private:
    TempFolder folder_;
    std::optional<Session> session_;
    double now_seconds_ = 0;
};

/// No user is there, and doll.x is open.
struct ScriptDesk : testing::Test, Desk {
    ScriptDesk() : Desk(false) { run("open doll.x\nresolution 8x8"); }
};

/// A user is there, and doll.x is open.
struct WindowDesk : testing::Test, Desk {
    WindowDesk() : Desk(true) { run("open doll.x\nresolution 8x8"); }
};

/// All of its warnings, a line each.
std::string warnings_of(const Outcome& outcome);

} // namespace rigscope
