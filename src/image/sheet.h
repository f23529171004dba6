#pragma once

#include "model/image.h"

#include <string>

namespace rigscope {

/// Copies a picture into a larger one, with a short ASCII caption in its corner.
void paste_with_caption(const Image& picture, std::string caption, int left, int top, Image& sheet);

} // namespace rigscope
