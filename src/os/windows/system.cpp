#include "os/windows/system.h"

#include <array>

namespace rigscope::os {

std::wstring to_wide(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    wide.resize(static_cast<size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
    return wide;
}

std::string from_wide(std::wstring_view text) {
    const auto convert = [&](char* into, int room) {
        return WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), into, room, nullptr,
                                   nullptr);
    };
    std::string narrow(static_cast<size_t>(convert(nullptr, 0)), '\0');
    convert(narrow.data(), static_cast<int>(narrow.size()));
    return narrow;
}

void end_with_this_process(HANDLE other) {
    static HANDLE job = [] {
        HANDLE made = CreateJobObjectW(nullptr, nullptr);
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        SetInformationJobObject(made, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
        return made;
    }();
    AssignProcessToJobObject(job, other);
}

Error system_error(DWORD number) {
    // The commonest causes are worded as on other systems, and in English like the rest of the sentence.
    switch (number) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return {"no such file or directory"};
    case ERROR_ACCESS_DENIED: return {"permission denied"};
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return {"no space left on device"};
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return {"another program has it open"};
    case ERROR_INVALID_NAME: return {"Windows does not allow this name"};
    default: break;
    }
    std::array<wchar_t, 512> buffer{};
    const DWORD length =
        FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                       nullptr, number, 0, buffer.data(), static_cast<DWORD>(buffer.size()), nullptr);
    CharLowerBuffW(buffer.data(), 1);
    const std::string text = from_wide({buffer.data(), length});
    return {length == 0 ? std::format("system error {}", number) : text.substr(0, text.find_last_not_of(". \r\n") + 1)};
}

} // namespace rigscope::os
