#pragma once

#include "clips/library.h"

namespace rigscope {

/// Gives each clip the label that lists show. A borrowed clip whose name says nothing, such as "mixamo.com", goes by
/// its file's name, and a prefix that most clips share is left out.
void label_clips(ClipLibrary& library);

/// The clips whose label or name holds each word of the search, in any letter case.
std::vector<int> clips_matching(const ClipLibrary& library, std::string_view search);

} // namespace rigscope
