#include "platform/alert.h"

#include "os/windows/system.h"

namespace rigscope {

void show_alert(std::string_view message) {
    static bool has_been_shown = false;
    if (!std::exchange(has_been_shown, true))
        MessageBoxW(nullptr, os::to_wide(message).c_str(), L"Rigscope", MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
}

} // namespace rigscope
