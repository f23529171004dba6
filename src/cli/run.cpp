#include "cli/run.h"

#include "base/text.h"
#include "cli/commands.h"
#include "load/summary.h"
#include "load/worker.h"
#include "os/memory.h"
#include "os/process.h"
#include "os/terminal.h"
#include "platform/alert.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace rigscope::cli {
namespace {

Result<ExitStatus> dispatch(std::span<const std::string> words) {
    if (words.size() == 2 && words[0] == summary_command) {
        run_summary_worker(words[1]);
        return ExitStatus::Done;
    }
    const Result<Arguments> arguments = parse_arguments(words);
    if (!arguments)
        return fail(arguments.error());
    if (arguments->command != Command::Window)
        os::keep_freed_memory();
    const auto done = [] { return ExitStatus::Done; };
    switch (arguments->command) {
    case Command::Print: print(arguments->text); break;
    case Command::Window: return run_window(*arguments).transform(done);
    case Command::Info: return run_info(*arguments);
    case Command::Pose: return run_pose(*arguments).transform(done);
    case Command::Render: return run_render(*arguments).transform(done);
    case Command::Thumbnail: return run_thumbnail(*arguments).transform(done);
    case Command::Export: return run_export(*arguments);
    case Command::Run: return run_script(*arguments).transform(done);
    case Command::Check: return run_check(*arguments);
    case Command::Diff: return run_diff(*arguments);
    }
    return ExitStatus::Done;
}

} // namespace

int run(int argc, char** argv) {
    const std::vector<std::string> command = os::program_arguments(argc, argv);
    const std::span<const std::string> words = std::span(command).subspan(command.empty() ? 0 : 1);
    if (!words.empty() && words[0] == worker_command)
        return run_worker(words.subspan(1));
    os::set_up_standard_streams();
    Result<ExitStatus> result;
    try {
        result = dispatch(words);
    } catch (const std::exception& error) {
        result = fail("{}", error.what());
    }
    if (result && (std::fflush(stdout) != 0 || std::ferror(stdout) != 0))
        result = fail("cannot write to standard output: {}", to_lower(std::generic_category().message(errno)));
    if (!result)
        std::fputs(std::format("rigscope: {}\n", printable(result.error().message)).c_str(), stderr);
    if (!result && !os::has_standard_error())
        show_alert(printable(result.error().message));
    return static_cast<int>(result.value_or(ExitStatus::Failed));
}

} // namespace rigscope::cli
