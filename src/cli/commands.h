#pragma once

#include "cli/arguments.h"
#include "session/session.h"

#include <string_view>

namespace rigscope::cli {

enum class ExitStatus : uint8_t { Done, Found, Failed };

Result<ExitStatus> run_check(const Arguments& arguments);
Result<ExitStatus> run_diff(const Arguments& arguments);
Result<> run_window(const Arguments& arguments);
Result<ExitStatus> run_info(const Arguments& arguments);
Result<> run_pose(const Arguments& arguments);
Result<> run_render(const Arguments& arguments);
Result<> run_thumbnail(const Arguments& arguments);
Result<ExitStatus> run_export(const Arguments& arguments);
Result<> run_script(const Arguments& arguments);

/// Writes one file's summary, for the window's browser, to standard output.
void run_summary_worker(const std::string& file);

/// The open file, framed in a square on a clear background. It may change what the session plays.
Result<Image> thumbnail_of(Session& session, int side);

/// For `run --help`.
std::string operations_help();

/// A session with nobody to ask, which imports in child processes.
class Batch {
public:
    explicit Batch(Painter paint = {}, OutputGuard guard_outputs = {}, ImageCheck image_check = ImageCheck::Every);

    Session& session() { return session_; }
    bool has_quit() const { return has_quit_; }
    /// Up to the first failure.
    Result<> run(std::span<const Call> calls);
    Result<> run(const Call& call) { return run({&call, 1}); }
    /// Those of the calls so far, and of each model that they opened. Commands warn last, so that a failure is one
    /// line.
    std::vector<Outcome::Warning> take_warnings();
    void print_warnings();
    /// Only those about files that have been written.
    void print_warnings_of_outputs();

private:
    struct Warning {
        Outcome::Warning warning;
        bool is_of_output = false;
    };

    void note_warnings_of_models();

    Session session_;
    std::vector<Warning> warnings_;
    std::set<SharedLibrary> seen_;
    bool has_quit_ = false;
};

/// Opens the command's file, and carries out its options.
Result<> prepare(Batch& batch, const Arguments& arguments);
/// For the commands that report a takes.def's bad lines, and do not refuse them.
Result<Scene> open_to_inspect(const std::filesystem::path& path, const Arguments& arguments);
/// Also of a time that was given with nothing to play.
std::vector<Outcome::Warning> take_warnings(Batch& batch, const Arguments& arguments);
void print_warnings(Batch& batch, const Arguments& arguments);
void print_warning(const Outcome::Warning& warning);

/// On a terminal it keeps to one line; elsewhere it reports each tenth. A single item shows nothing.
void show_progress(std::string_view verb, size_t done, size_t total);
void print(std::string_view text);

} // namespace rigscope::cli
