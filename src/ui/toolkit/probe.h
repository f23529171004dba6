#pragma once

#include <glm/glm.hpp>

#include <map>
#include <string>
#include <string_view>

/// Where the controls of the current frame are, by name, so that tests can drive the window without recorded
/// pixel positions. It does nothing unless RIGSCOPE_PROBE names the file to report to.
namespace rigscope::ui::probe {

/// Null unless the probe is on.
const char* report_path();

void mark(std::string_view name, const glm::vec2& low, const glm::vec2& high);
/// Marks the last item, if it is in view.
void mark(std::string_view name);

/// Each control's left, top, right and bottom. Taking them begins the next frame's list.
std::map<std::string, glm::vec4> take_marks();

} // namespace rigscope::ui::probe
