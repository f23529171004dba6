#include "os/posix/descriptor.h"

#include "os/posix/wording.h"

#include <unistd.h>

#include <array>
#include <cerrno>

namespace rigscope::os {

Descriptor::~Descriptor() {
    if (number >= 0)
        close(number);
}

Result<size_t> read_up_to(int descriptor, std::span<char> buffer, size_t enough) {
    size_t done = 0;
    while (done < buffer.size() && done < enough) {
        const ssize_t count = read(descriptor, buffer.data() + done, buffer.size() - done);
        if (count == 0)
            break;
        if (count > 0)
            done += static_cast<size_t>(count);
        else if (errno != EINTR)
            return fail(system_error(errno));
    }
    return done;
}

Result<std::string> read_all(int descriptor) {
    std::string bytes;
    std::array<char, 4096> buffer{};
    while (true) {
        const Result<size_t> count = read_up_to(descriptor, buffer);
        if (!count)
            return fail(count.error());
        bytes.append(buffer.data(), *count);
        if (*count < buffer.size())
            return bytes;
    }
}

Result<> write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count >= 0)
            bytes.remove_prefix(static_cast<size_t>(count));
        else if (errno != EINTR)
            return fail(system_error(errno));
    }
    return {};
}

} // namespace rigscope::os
