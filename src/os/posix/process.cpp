#include "os/process.h"

#include <unistd.h>

#include <format>
#include <fstream>
#include <iterator>
#include <sstream>
#include <vector>

namespace rigscope::os {
namespace {

/// "PID-START"; empty if there is no such process, or it has ended.
std::string token_of(std::string_view id) {
    std::string line;
    std::getline(std::ifstream(std::format("/proc/{}/stat", id)), line, '\0');
    // The program's name stands in brackets and may hold anything, so fields are counted from its end.
    std::istringstream after_name(line.substr(line.rfind(')') + 1));
    const std::vector<std::string> fields(std::istream_iterator<std::string>(after_name), {});
    constexpr size_t state = 0;
    constexpr size_t start_time = 19;
    if (fields.size() <= start_time || fields[state] == "Z")
        return "";
    return std::format("{}-{}", id, fields[start_time]);
}

} // namespace

std::vector<std::string> program_arguments(int argc, char** argv) {
    return {argv, argv + argc};
}

std::string process_token() {
    return token_of(std::to_string(getpid()));
}

bool process_is_running(std::string_view token) {
    return !token.empty() && token_of(token.substr(0, token.find('-'))) == token;
}

std::filesystem::path program_path() {
    std::error_code error;
    return std::filesystem::read_symlink(this_program(), error);
}

std::string this_program() {
    return "/proc/self/exe";
}

} // namespace rigscope::os
