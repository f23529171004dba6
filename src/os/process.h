#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope::os {

/// The words that `main` was given, in UTF-8. The first names the program.
std::vector<std::string> program_arguments(int argc, char** argv);

/// Names this process, and no later one that is given its id. It is fit for a file's name.
std::string process_token();
/// False too for text that is no token.
bool process_is_running(std::string_view token);

/// The running program's own file.
std::filesystem::path program_path();
/// A command's first word that starts this very program, even if its file has been replaced since.
std::string this_program();

} // namespace rigscope::os
