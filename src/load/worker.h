#pragma once

#include "import/import.h"

#include <span>
#include <string>
#include <vector>

namespace rigscope {

/// The first argument that makes the program an import worker.
inline constexpr std::string_view worker_command = "--import-worker";

/// A worker's output is a series of messages, each beginning with one of these bytes. An error is one line; the last
/// one counts, unless a model follows it. A worker that does not crash says when it has ended, since on Windows another
/// process may have come by its pipe, and keep that open.
enum class WorkerMessage : char { Stage = 's', Model = 'm', Error = 'e', End = '.' };

/// The arguments that follow `worker_command`.
std::vector<std::string> worker_arguments(const std::filesystem::path& path, const ImportOptions& options,
                                          ImageCheck image_check);

/// Imports one file and writes the outcome to standard output. Returns the exit status.
int run_worker(std::span<const std::string> arguments);

} // namespace rigscope
