#pragma once

#include "model/image.h"
#include "ui/desk.h"

namespace rigscope::ui {

/// Writes the picture under a new name, in ~/Pictures or else the working folder, and tells the user where.
void save_screenshot(const std::filesystem::path& model, const Image& picture, Messages& messages);

} // namespace rigscope::ui
