#include "os/child_process.h"

#include "errors/assert.h"
#include "os/environment.h"
#include "os/path.h"
#include "os/process.h"
#include "os/windows/command_line.h"
#include "os/windows/stream.h"

#include <array>

namespace rigscope::os {
namespace {

HANDLE handle_of(intptr_t number) {
    return reinterpret_cast<HANDLE>(number); // NOLINT(performance-no-int-to-ptr): it was one
}

ExitStatus status_from(DWORD code) {
    const auto crash = [](std::string cause) {
        return ExitStatus{.ending = Ending::Crashed, .cause = std::move(cause)};
    };
    switch (code) {
    case killed_status: return {.ending = Ending::Killed};
    case out_of_time_status: return {.ending = Ending::OutOfTime};
    case aborted_status: return crash("aborted");
    case EXCEPTION_ACCESS_VIOLATION: return crash("access violation");
    case EXCEPTION_STACK_OVERFLOW: return crash("stack overflow");
    case EXCEPTION_INT_DIVIDE_BY_ZERO: return crash("division by zero");
    default: break;
    }
    const bool is_system_error = code >> 28U == 0xC;
    return is_system_error ? crash(std::format("exception {:#x}", code)) : ExitStatus{.code = static_cast<int>(code)};
}

/// A bare name is an .exe beside this program or on PATH. The system's own search would begin in the current folder,
/// which may be a download of models. Empty if there is none.
std::wstring file_of_program(std::string_view program) {
    const std::filesystem::path given = path_from_utf8(program);
    if (given.has_parent_path())
        return given.native();
    const std::wstring folders =
        program_path().parent_path().native() + L';' + to_wide(environment_variable("PATH").value_or(""));
    return filled_text([&](wchar_t* text, DWORD room) {
        return SearchPathW(folders.c_str(), given.c_str(), L".exe", room, text, nullptr);
    });
}

/// The child inherits its streams and no other handle. With another child's pipe, it would keep that from ending.
Result<HANDLE> start_process(const std::wstring& file, std::wstring line, HANDLE output, HANDLE nowhere) {
    SIZE_T list_bytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &list_bytes);
    std::vector<std::byte> list(list_bytes);
    STARTUPINFOEXW startup{};
    startup.StartupInfo.cb = sizeof(startup);
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
    startup.StartupInfo.hStdInput = nowhere;
    startup.StartupInfo.hStdOutput = output;
    startup.StartupInfo.hStdError = nowhere;
    startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data());
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &list_bytes);
    std::array inherited{output, nowhere};
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(),
                              sizeof(inherited), nullptr, nullptr);

    PROCESS_INFORMATION started{};
    const bool has_started = CreateProcessW(file.c_str(), line.data(), nullptr, nullptr, TRUE,
                                            EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW | CREATE_SUSPENDED, nullptr,
                                            nullptr, &startup.StartupInfo, &started) != FALSE;
    const DWORD cause = GetLastError();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (!has_started)
        return fail(system_error(cause));
    end_with_this_process(started.hProcess);
    ResumeThread(Handle(started.hThread).get());
    return started.hProcess;
}

} // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(std::vector<std::string> command,
                                                          const std::function<int()>& /*same_work*/) {
    RIGSCOPE_ASSERT(!command.empty());
    const auto refuse = [&](const Error& cause) { return fail("cannot start {}: {}", command[0], cause.message); };
    const std::wstring file = file_of_program(command[0]);
    if (file.empty())
        return refuse(system_error(ERROR_FILE_NOT_FOUND));

    SECURITY_ATTRIBUTES inheritable{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
    constexpr DWORD pipe_size = 1U << 20U;
    HANDLE reading_end = nullptr;
    HANDLE writing_end = nullptr;
    if (CreatePipe(&reading_end, &writing_end, &inheritable, pipe_size) == FALSE)
        return refuse(system_error());
    Handle ours(reading_end);
    const Handle theirs(writing_end);
    const Handle nowhere(CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                     &inheritable, OPEN_EXISTING, 0, nullptr));
    const Result<HANDLE> process = start_process(file, command_line_of(command), theirs.get(), nowhere.get());
    if (!process)
        return refuse(process.error());
    return std::unique_ptr<ChildProcess>(
        new ChildProcess(reinterpret_cast<intptr_t>(*process), reinterpret_cast<intptr_t>(ours.release())));
}

ChildProcess::~ChildProcess() {
    kill();
    wait();
    CloseHandle(handle_of(process_));
    CloseHandle(handle_of(output_));
}

size_t ChildProcess::read(std::span<char> buffer) const {
    return read_up_to(handle_of(output_), buffer).value_or(0);
}

size_t ChildProcess::read_at_least(size_t least, std::span<char> buffer) const {
    return read_up_to(handle_of(output_), buffer, least).value_or(0);
}

std::string ChildProcess::read_to_end() const {
    return read_all(handle_of(output_)).value_or("");
}

ExitStatus ChildProcess::wait() {
    DWORD code = 0;
    WaitForSingleObject(handle_of(process_), INFINITE);
    GetExitCodeProcess(handle_of(process_), &code);
    return status_.emplace(status_from(code));
}

void ChildProcess::kill() { // NOLINT(readability-make-member-function-const): the process changes
    TerminateProcess(handle_of(process_), killed_status); // which leaves alone one that has ended
}

bool is_on_path(std::string_view program) {
    return !file_of_program(program).empty();
}

} // namespace rigscope::os
