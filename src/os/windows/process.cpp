#include "os/process.h"

#include "os/windows/system.h"

#include <shellapi.h>

#include <algorithm>
#include <charconv>

namespace rigscope::os {
namespace {

/// "PID-START"; empty if there is no such process, or it has ended.
std::string token_of(DWORD id) {
    const Handle process(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE, id));
    FILETIME started{};
    FILETIME unused{};
    if (!process || WaitForSingleObject(process.get(), 0) != WAIT_TIMEOUT ||
        GetProcessTimes(process.get(), &started, &unused, &unused, &unused) == FALSE)
        return "";
    return std::format("{}-{}", id, ticks_of(started));
}

} // namespace

std::vector<std::string> program_arguments(int /*argc*/, char** /*argv*/) {
    int count = 0;
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words(static_cast<size_t>(count));
    std::transform(wide, wide + count, words.begin(), from_wide);
    LocalFree(wide);
    return words;
}

std::string process_token() {
    return token_of(GetCurrentProcessId());
}

bool process_is_running(std::string_view token) {
    DWORD id = 0;
    std::from_chars(token.data(), token.data() + token.size(), id);
    return !token.empty() && token_of(id) == token;
}

std::filesystem::path program_path() {
    return filled_text([](wchar_t* text, DWORD room) { return GetModuleFileNameW(nullptr, text, room); });
}

std::string this_program() {
    return from_wide(program_path().native()); // Windows lets nobody write over the file of a running program
}

} // namespace rigscope::os
