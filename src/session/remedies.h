#pragma once

#include "inspect/finding.h"
#include "session/call.h"

#include <optional>

namespace rigscope {

/// A call that does away with a finding of the active instance.
struct Remedy {
    std::string title; ///< for a button
    Call call;
};

/// Nothing if only the model's author can mend it.
std::optional<Remedy> remedy_for(const Finding& finding, const Instance& instance);

} // namespace rigscope
