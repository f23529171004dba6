#pragma once

#include "scene/instance.h"

namespace rigscope {

enum class Severity : uint8_t { Note, Warning, Error };

std::string_view name_of(Severity severity);

/// One kind of finding. A released code keeps its meaning.
struct Rule {
    std::string_view code;
    Severity severity;
    std::string_view remedy;
};

std::span<const Rule> rules();
/// A warning of import that has no rule of its own gets a general one.
const Rule& rule_for(std::string_view code);

/// Where in a clip something happens. Frames are numbered as the clip numbers them.
struct Moment {
    int clip = none; ///< in the instance's library
    std::string clip_name;
    double frame = 0;
    double last_frame = 0; ///< the same, unless it lasts
};

struct Finding {
    std::string code;
    std::string message;
    int bone = none; ///< the culprit, or the first of them
    Severity severity = rule_for(code).severity;
    std::optional<Moment> moment;
};

struct CheckOptions {
    size_t max_bones = 256;
    std::set<std::string> ignored;
    std::set<std::string> errors; ///< codes that count as errors
};

/// What will break in a game, the gravest first.
std::vector<Finding> check(const Instance& instance, const CheckOptions& options = {});
/// Drops what is ignored, raises what counts as an error, and sorts.
void apply_options(const CheckOptions& options, std::vector<Finding>& findings);

} // namespace rigscope
