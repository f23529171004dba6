#include "os/terminal.h"

#include "os/posix/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

namespace rigscope::os {

void set_up_standard_streams() {} // they are so from the start

bool has_standard_error() {
    return fcntl(STDERR_FILENO, F_GETFD) >= 0;
}

bool standard_error_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

Result<std::string> read_standard_input() {
    return read_all(STDIN_FILENO).transform_error([](const Error& cause) {
        return Error{"cannot read standard input: " + cause.message};
    });
}

std::FILE* take_standard_output() {
    std::FILE* const output = fdopen(dup(STDOUT_FILENO), "wb");
    if (output != nullptr && dup2(STDERR_FILENO, STDOUT_FILENO) < 0) {
        std::fclose(output);
        return nullptr;
    }
    return output;
}

} // namespace rigscope::os
