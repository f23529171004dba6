#include "os/terminal.h"

#include "os/windows/stream.h"

#include <fcntl.h>
#include <io.h>

#include <cstdlib>

namespace rigscope::os {
namespace {

bool leads_somewhere(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

UINT code_page_of_the_shell = 0;

} // namespace

void set_up_standard_streams() {
    const bool has_output = leads_somewhere(STD_OUTPUT_HANDLE);
    const bool has_errors = leads_somewhere(STD_ERROR_HANDLE);
    // A program that opens no console of its own must ask for that of the shell which started it.
    if (AttachConsole(ATTACH_PARENT_PROCESS) != FALSE) {
        if (!has_output)
            std::freopen("CONOUT$", "w", stdout);
        if (!has_errors)
            std::freopen("CONOUT$", "w", stderr);
        code_page_of_the_shell = GetConsoleOutputCP();
        if (code_page_of_the_shell != CP_UTF8 && SetConsoleOutputCP(CP_UTF8) != FALSE) {
            std::atexit([] {
                std::fflush(nullptr);
                SetConsoleOutputCP(code_page_of_the_shell);
            });
        }
    }
    for (std::FILE* const stream : {stdout, stderr}) {
        if (_fileno(stream) >= 0)
            _setmode(_fileno(stream), _O_BINARY);
    }
}

bool has_standard_error() {
    return leads_somewhere(STD_ERROR_HANDLE);
}

bool standard_error_is_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != FALSE;
}

Result<std::string> read_standard_input() {
    Result<std::string> text = read_all(GetStdHandle(STD_INPUT_HANDLE));
    return text ? text : fail("cannot read standard input: {}", text.error().message);
}

std::FILE* take_standard_output() {
    const int taken = _dup(_fileno(stdout));
    if (taken < 0 || _dup2(_fileno(stderr), _fileno(stdout)) != 0)
        return nullptr;
    _setmode(taken, _O_BINARY);
    return _fdopen(taken, "wb");
}

} // namespace rigscope::os
