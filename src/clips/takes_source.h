#pragma once

#include "clips/library.h"
#include "errors/result.h"

namespace rigscope {

/// A takes.def that the user has named, in any encoding.
Result<TakesSource> read_takes(const std::filesystem::path& path);

/// Where a model's takes.def may be, the first choice first.
std::array<std::filesystem::path, 3> takes_places(const std::filesystem::path& model_path);

/// The one beside the model: its own, or a plain takes.def whose bones are the model's. Without either the text is
/// empty, and the path is where to save one. One that cannot be read is passed over, and noted as the problem.
TakesSource find_takes(const std::filesystem::path& model_path, const Model& model);

} // namespace rigscope
