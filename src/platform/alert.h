#pragma once

#include <string_view>

namespace rigscope {

/// Says why the program must end, in a message box, on a system whose users see no terminal. It blocks until that is
/// closed. Only the first call shows anything.
void show_alert(std::string_view message);

} // namespace rigscope
