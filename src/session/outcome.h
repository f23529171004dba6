#pragma once

#include "inspect/diff.h"
#include "session/call.h"

namespace rigscope {

/// How a call ended. After a failure the work is as it was.
struct Outcome {
    struct Warning {
        std::filesystem::path file; ///< that it is about
        std::string message;

        bool operator==(const Warning&) const = default;
    };

    Call call;
    Result<> result;
    bool cancelled = false;  ///< by the user, which is no failure
    bool unprompted = false; ///< the session began it, because a file had changed

    std::string status; ///< what was done, if that is worth saying
    std::vector<Warning> warnings;
    std::vector<std::filesystem::path> files_used;        ///< opened or saved, for a list of recent files
    std::optional<std::vector<Difference>> reload_report; ///< what a reload changed in the active instance
    bool changed_document = false;
    bool replaced_scene = false;
    bool reloaded = false;
    bool quits = false;
    bool chose_folder = false;
    std::string answer; ///< of an operation that asks about the model; a script prints it
};

/// How far a long operation has got.
struct Progress {
    std::filesystem::path file;
    std::optional<ImportStage> stage; ///< while a model loads; otherwise pictures are being drawn
    int done = 0;                     ///< files or pictures
    int total = 0;
};

} // namespace rigscope
