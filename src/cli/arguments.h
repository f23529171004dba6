#pragma once

#include "errors/result.h"
#include "inspect/finding.h"
#include "session/call.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace rigscope::cli {

enum class Command : uint8_t { Window, Info, Pose, Render, Thumbnail, Export, Check, Diff, Run, Print };

struct Arguments {
    Command command = Command::Window;
    std::vector<std::string> files; ///< one; two for diff; any number for info, check, export and the window
    std::vector<Call> options;      ///< those that are operations, as they were given
    bool json = false;
    bool vertices = false;
    std::string output;
    std::string format; ///< makes the output of `export` a folder
    bool strict = false;
    int thumbnail_side = 256;
    CheckOptions check;
    std::string text; ///< the help or the version, for Print
};

/// The words are those after the program's name.
Result<Arguments> parse_arguments(std::span<const std::string> words);

} // namespace rigscope::cli
