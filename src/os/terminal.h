#pragma once

#include "errors/result.h"

#include <cstdio>
#include <string>

namespace rigscope::os {

/// From now on standard output and error take UTF-8 byte for byte, and reach the terminal that started the program.
void set_up_standard_streams();

/// False if nobody could read it, as after a double click on Windows.
bool has_standard_error();
bool standard_error_is_terminal();

/// Blocks until the input ends.
Result<std::string> read_standard_input();

/// A binary stream to where standard output led, which the caller closes; null on failure. Whatever else the process
/// prints to standard output from now on goes to standard error.
std::FILE* take_standard_output();

} // namespace rigscope::os
