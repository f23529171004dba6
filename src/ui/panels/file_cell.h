#pragma once

#include "load/summary.h"
#include "session/browser.h"
#include "ui/toolkit/picture.h"

#include <glm/glm.hpp>

// One file of the browser, drawn over a rectangle of the screen.
namespace rigscope::ui {

struct FileCell {
    const Browser::File& file;
    const FileSummary* summary; ///< null until it has come
    const Picture* thumbnail;   ///< null if there is none
    glm::vec2 low;
    glm::vec2 high;
};

/// The picture beside the text.
void draw_file_row(const FileCell& cell);
/// The picture above the text, which takes `file_tile_text_height`.
void draw_file_tile(const FileCell& cell);
float file_tile_text_height();
/// All that the cell may have cut short, for the last item.
void file_tooltip(const FileCell& cell);

} // namespace rigscope::ui
