#pragma once

#include "cli/arguments.h"

#include <span>

namespace CLI {
class App;
}

// An option is a call of the operation that has its name, and takes its help from the table of operations.
namespace rigscope::cli {

/// In the order in which they are carried out.
enum class OptionGroup : uint8_t { Import, Fix, Pose, Time, Look, Picture, Export };

/// Parsing appends a call for each one that is given.
void add_options(CLI::App& app, OptionGroup group, std::vector<Call>& given);
void add_check_options(CLI::App& app, CheckOptions& check);

/// The calls of one group, in the order that makes the result the same wherever each option was given.
std::vector<Call> calls_of(OptionGroup group, std::span<const Call> given);

/// All that a command does before its own work: the import options, `open`, and the other options, with only the
/// first of several times.
std::vector<Call> calls_to_prepare(const Arguments& arguments);

/// A file's name from the command line, as a word of a call.
std::string word_for_file(const std::string& argument);

} // namespace rigscope::cli
