#pragma once

#include "session/call.h"

namespace rigscope {

/// What has been done since the scene was opened, as a script that does it again. A drag is many calls, of which only
/// the last matters, so it becomes one line.
class Journal {
public:
    /// A call that `stays` is never dropped for a later one, and no earlier one is dropped across it.
    void add(const Call& call, bool changed_document, bool stays = false);
    /// Brackets the lines of this undo step, if several changed the document, so that `undo` means the same in the
    /// script.
    void end_step();
    /// Drops the changes of this undo step or, if other lines may rely on them, has the script cancel them too.
    void cancel_step();
    /// For another scene. Only the choices that outlast a scene stay.
    void begin_again();

    // Playing moves the clock without a call, so the script is told the time wherever it would have another.
    void catch_up_with(double time_seconds);
    void note_time(double time_seconds) { time_seconds_ = time_seconds; }

    std::vector<Call> calls() const;

private:
    struct Line {
        Call call;
        std::string subject; ///< a later line with the same one makes this needless; empty if none can
        bool changed_document = false;
        bool in_open_step = true;
    };

    std::vector<Line> lines_;
    double time_seconds_ = 0;
};

} // namespace rigscope
