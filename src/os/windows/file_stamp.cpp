#include "os/file_stamp.h"

#include "os/windows/system.h"

#include <algorithm>

namespace rigscope::os {

FileStamp stamp_of(const std::filesystem::path& path) {
    const Handle file(CreateFileW(path.c_str(), FILE_READ_ATTRIBUTES,
                                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                                  FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    BY_HANDLE_FILE_INFORMATION facts{};
    FILE_BASIC_INFO times{};
    if (!file || GetFileInformationByHandle(file.get(), &facts) == FALSE ||
        GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof(times)) == FALSE)
        return {};
    using Clock = std::chrono::system_clock;
    using Ticks = std::chrono::duration<int64_t, std::ratio<1, 10'000'000>>;
    constexpr std::chrono::seconds from_1601_to_1970(11'644'473'600);
    // FAT keeps no time of change.
    const Ticks changed(times.ChangeTime.QuadPart != 0 ? times.ChangeTime.QuadPart : times.LastWriteTime.QuadPart);
    return {.identity = joined(facts.nFileIndexHigh, facts.nFileIndexLow),
            .size_bytes = joined(facts.nFileSizeHigh, facts.nFileSizeLow),
            .written = Clock::time_point(
                std::chrono::duration_cast<Clock::duration>(std::max(changed - from_1601_to_1970, Ticks(0))))};
}

} // namespace rigscope::os
