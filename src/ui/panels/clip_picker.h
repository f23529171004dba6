#pragma once

#include "clips/library.h"

// The one list of an instance's clips, with a search field and their lengths, in the places where it shows. Each
// returns whether a clip was chosen. `nothing` is what to call `none`; null does not offer it.
namespace rigscope::ui {

/// It is as tall as its rows, or else `most_height`. In the search field, the arrows walk the results.
bool clip_list(const std::string& id, const ClipLibrary& library, int& clip, const char* nothing, std::string& search,
               float most_height);
bool clip_combo(const std::string& id, const ClipLibrary& library, int& clip, const char* nothing, float width);
/// A button that drops the list down.
bool clip_menu(const std::string& id, std::string_view title, const ClipLibrary& library, int& clip, float width);

} // namespace rigscope::ui
