#include "os/file.h"

#include "os/path.h"
#include "os/windows/stream.h"

#include <algorithm>
#include <atomic>
#include <vector>

namespace rigscope::os {
namespace {

namespace fs = std::filesystem;

/// Others may go on writing, renaming and deleting it, or a look at a model would make its exporter fail.
HANDLE open_shared(const fs::path& path, DWORD access) {
    return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                       OPEN_EXISTING, 0, nullptr);
}

/// Why the file did not open. Of a folder, Windows says only that access is denied.
Error cause_of_refusal(const fs::path& path, std::string_view of_a_folder) {
    const DWORD cause = GetLastError();
    std::error_code error;
    return fs::is_directory(path, error) ? Error{std::string(of_a_folder)} : system_error(cause);
}

/// Empty if they cannot be read.
std::vector<std::byte> permissions_of(HANDLE file) {
    DWORD size = 0;
    GetKernelObjectSecurity(file, DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<std::byte> descriptor(size);
    if (GetKernelObjectSecurity(file, DACL_SECURITY_INFORMATION, descriptor.data(), size, &size) == FALSE)
        descriptor.clear();
    return descriptor;
}

Result<> write_new_file(const fs::path& path, std::string_view bytes, std::vector<std::byte> permissions) {
    SECURITY_ATTRIBUTES security{sizeof(SECURITY_ATTRIBUTES), permissions.empty() ? nullptr : permissions.data(),
                                 FALSE};
    const Handle file(CreateFileW(path.c_str(), GENERIC_WRITE, 0, &security, CREATE_ALWAYS, 0, nullptr));
    if (!file)
        return fail(system_error());
    return write_all(file.get(), bytes).and_then([&]() -> Result<> {
        return FlushFileBuffers(file.get()) != FALSE ? Result<>() : fail(system_error());
    });
}

/// Virus scanners and indexers open a new file for a moment, and until they close it, it cannot be renamed.
Result<> rename_patiently(const fs::path& from, const fs::path& to) {
    for (DWORD pause_milliseconds = 1;; pause_milliseconds *= 2) {
        if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != FALSE)
            return {};
        const DWORD cause = GetLastError();
        if (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION)
            return fail(system_error(cause));
        if (pause_milliseconds > 512)
            return fail(system_error(ERROR_SHARING_VIOLATION));
        Sleep(pause_milliseconds);
    }
}

Result<> replace_file(const fs::path& path, std::string_view bytes, std::vector<std::byte> permissions) {
    static std::atomic<unsigned> count = 0;
    const fs::path temporary =
        path.parent_path() / to_wide(std::format(".rigscope-{}-{}.tmp", GetCurrentProcessId(), count++));
    Result<> written = write_new_file(temporary, bytes, std::move(permissions)).and_then([&] {
        return rename_patiently(temporary, path);
    });
    if (!written)
        DeleteFileW(temporary.c_str());
    return written;
}

} // namespace

Result<std::string> read_file(const fs::path& path, size_t most) {
    const Handle file(open_shared(path, GENERIC_READ));
    if (!file)
        return fail(cause_of_refusal(path, "this is a folder"));
    LARGE_INTEGER size{};
    if (GetFileType(file.get()) != FILE_TYPE_DISK || GetFileSizeEx(file.get(), &size) == FALSE)
        return fail("this is not an ordinary file");
    std::string bytes(std::min(static_cast<size_t>(size.QuadPart), most), '\0');
    return read_up_to(file.get(), bytes).transform([&](size_t count) {
        bytes.resize(count);
        return std::move(bytes);
    });
}

Result<> write_file(const fs::path& path, std::string_view bytes) {
    std::vector<std::byte> permissions;
    // Opening it to write finds out a read-only file, which a rename might replace. It is closed before the rename.
    if (const Handle old(open_shared(path, GENERIC_WRITE)); old) {
        if (GetFileType(old.get()) != FILE_TYPE_DISK)
            return write_all(old.get(), bytes);
        permissions = permissions_of(old.get());
    } else if (GetLastError() != ERROR_FILE_NOT_FOUND) {
        return fail(cause_of_refusal(path, "is a directory"));
    }
    return replace_file(follow_links(path), bytes, std::move(permissions));
}

Result<> overwrite_file(const fs::path& path, std::string_view bytes) {
    const Handle file(CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                  nullptr, CREATE_ALWAYS, 0, nullptr));
    return file ? write_all(file.get(), bytes) : fail(cause_of_refusal(path, "is a directory"));
}

} // namespace rigscope::os
