#pragma once

#include "model/model.h"

#include <functional>
#include <optional>
#include <span>
#include <string_view>

namespace rigscope {

// A model as a stream of bytes, between two processes of one build. It is no file format: nothing is versioned.

using ByteSink = std::function<void(std::string_view)>;
/// Fills the whole buffer, or returns false.
using ByteSource = std::function<bool(std::span<char>)>;

void send_model(const Model& model, const ByteSink& sink);

/// Nothing if the stream ends early.
std::optional<Model> receive_model(const ByteSource& source);

} // namespace rigscope
