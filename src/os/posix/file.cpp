#include "os/file.h"

#include "os/path.h"
#include "os/posix/descriptor.h"
#include "os/posix/wording.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <optional>

namespace rigscope::os {
namespace {

namespace fs = std::filesystem;

/// A name that no other thread or running process uses. It is beside the file, since a rename cannot leave a disk.
fs::path temporary_beside(const fs::path& file) {
    static std::atomic<unsigned> count = 0;
    return file.parent_path() / std::format(".rigscope-{}-{}.tmp", getpid(), count++);
}

Result<> replace_file(const fs::path& path, std::string_view bytes, std::optional<mode_t> permissions) {
    const fs::path temporary = temporary_beside(path);
    unlink(temporary.c_str()); // an earlier process with this id may have left it
    const Descriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.number < 0)
        return fail(system_error(errno));
    if (permissions)
        fchmod(file.number, *permissions);

    Result<> written = write_all(file.number, bytes);
    if (written && (fsync(file.number) != 0 || rename(temporary.c_str(), path.c_str()) != 0))
        written = fail(system_error(errno));
    if (!written)
        unlink(temporary.c_str());
    return written;
}

} // namespace

Result<std::string> read_file(const fs::path& path, size_t most) {
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status{};
    if (file.number < 0 || fstat(file.number, &status) != 0)
        return fail(system_error(errno));
    if (!S_ISREG(status.st_mode))
        return fail("this is {}", S_ISDIR(status.st_mode) ? "a folder" : "not an ordinary file");

    std::string bytes(std::min(static_cast<size_t>(status.st_size), most), '\0');
    const Result<size_t> count = read_up_to(file.number, bytes);
    if (!count)
        return fail(count.error());
    bytes.resize(*count);
    return bytes;
}

Result<> write_file(const fs::path& path, std::string_view bytes) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        if (errno != ENOENT)
            return fail(system_error(errno));
        return replace_file(follow_links(path), bytes, std::nullopt);
    }
    if (!S_ISREG(status.st_mode))
        return overwrite_file(path, bytes);
    if (access(path.c_str(), W_OK) != 0) // a rename would replace a read-only file
        return fail(system_error(errno));
    return replace_file(follow_links(path), bytes, status.st_mode & 0777U);
}

Result<> overwrite_file(const fs::path& path, std::string_view bytes) {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (file.number < 0)
        return fail(system_error(errno));
    return write_all(file.number, bytes);
}

} // namespace rigscope::os
