#pragma once

#include "clips/library.h"

namespace rigscope {

/// For a library whose clips and start pose have been carried over to a changed model: it measures all else again.
SharedLibrary relisted(const SharedModel& model, ClipLibrary library);

} // namespace rigscope
