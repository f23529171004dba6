#include "os/windows/console_twin.h"

#include "os/process.h"
#include "os/windows/system.h"

#include <cstdio>

namespace rigscope::os {

int run_windowed_twin() {
    const std::filesystem::path twin = program_path().replace_extension(L".exe");
    std::wstring line = GetCommandLineW();
    STARTUPINFOW startup{};
    startup.cb = sizeof(startup);
    startup.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
    startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
    startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
    startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    PROCESS_INFORMATION started{};
    if (CreateProcessW(twin.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr, nullptr, &startup,
                       &started) == FALSE) {
        const Error cause = system_error();
        std::fputs(std::format("rigscope: cannot start {}: {}\n", from_wide(twin.native()), cause.message).c_str(),
                   stderr);
        return 2;
    }
    const Handle process(started.hProcess);
    end_with_this_process(process.get());
    // Ctrl+C reaches the twin too, which decides whether to end.
    SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
    ResumeThread(Handle(started.hThread).get());
    DWORD status = 0;
    WaitForSingleObject(process.get(), INFINITE);
    GetExitCodeProcess(process.get(), &status);
    return static_cast<int>(status);
}

} // namespace rigscope::os
