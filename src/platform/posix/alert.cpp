#include "platform/alert.h"

namespace rigscope {

void show_alert(std::string_view /*message*/) {} // standard error is shown or logged here

} // namespace rigscope
