#include "os/child_process.h"

#include "errors/assert.h"
#include "os/environment.h"
#include "os/posix/descriptor.h"
#include "os/posix/wording.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio_ext.h>
#include <sys/single_threaded.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <sstream>

namespace rigscope::os {
namespace {

ExitStatus status_from(const siginfo_t& info) {
    if (info.si_code == CLD_EXITED)
        return {.ending = Ending::Exited, .code = info.si_status};
    if (info.si_status == SIGPROF)
        return {.ending = Ending::OutOfTime};
    if (info.si_status == SIGKILL)
        return {.ending = Ending::Killed};
    return {.ending = Ending::Crashed, .cause = signal_name(info.si_status)};
}

// Each of these two gives an error's number, or 0.

int spawn(std::vector<std::string>& command, int output, pid_t& id) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    std::vector<char*> arguments(command.size() + 1, nullptr);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    const int error = posix_spawnp(&id, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

int start_copy(const std::function<int()>& work, const std::array<int, 2>& pipe_ends, pid_t& id) noexcept {
    id = fork();
    if (id != 0)
        return id < 0 ? errno : 0;
    close(pipe_ends[0]);
    if (dup2(pipe_ends[1], STDOUT_FILENO) != pipe_ends[1]) // the pipe gets that number if it was closed
        close(pipe_ends[1]);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    __fpurge(stdout); // what is waiting there is the parent's to write
    _exit(work());
}

} // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(std::vector<std::string> command,
                                                          const std::function<int()>& same_work) {
    RIGSCOPE_ASSERT(!command.empty());
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        return fail("cannot start {}: {}", command[0], system_error(errno).message);
    constexpr int pipe_size = 1 << 20;
    fcntl(ends[0], F_SETPIPE_SZ, pipe_size);

    pid_t id = 0;
    const int error =
        same_work && __libc_single_threaded != 0 ? start_copy(same_work, ends, id) : spawn(command, ends[1], id);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        return fail("cannot start {}: {}", command[0], system_error(error).message);
    }
    return std::unique_ptr<ChildProcess>(new ChildProcess(id, ends[0]));
}

ChildProcess::~ChildProcess() {
    kill();
    wait();
    close(static_cast<int>(output_));
}

size_t ChildProcess::read(std::span<char> buffer) const {
    return read_up_to(static_cast<int>(output_), buffer).value_or(0);
}

size_t ChildProcess::read_at_least(size_t least, std::span<char> buffer) const {
    return read_up_to(static_cast<int>(output_), buffer, least).value_or(0);
}

std::string ChildProcess::read_to_end() const {
    return read_all(static_cast<int>(output_)).value_or("");
}

ExitStatus ChildProcess::wait() {
    if (!status_) {
        // It waits without the lock, so that kill() can end the wait, and WNOWAIT keeps the id taken until then.
        siginfo_t info{};
        while (waitid(P_PID, static_cast<id_t>(process_), &info, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
        }
        const std::scoped_lock lock(mutex_);
        waitpid(static_cast<pid_t>(process_), nullptr, 0);
        status_ = status_from(info);
    }
    return *status_;
}

void ChildProcess::kill() {
    const std::scoped_lock lock(mutex_);
    if (!status_)
        ::kill(static_cast<pid_t>(process_), SIGKILL);
}

bool is_on_path(std::string_view program) {
    std::istringstream folders(environment_variable("PATH").value_or(""));
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (!folder.empty() && access(std::format("{}/{}", folder, program).c_str(), X_OK) == 0)
            return true;
    }
    return false;
}

} // namespace rigscope::os
