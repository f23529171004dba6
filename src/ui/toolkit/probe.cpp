#include "ui/toolkit/probe.h"

#include "os/environment.h"
#include "ui/toolkit/theme.h"

#include <utility>

namespace rigscope::ui::probe {
namespace {

std::map<std::string, glm::vec4>& marks() {
    static std::map<std::string, glm::vec4> current;
    return current;
}

} // namespace

const char* report_path() {
    static const std::optional<std::string> path = os::environment_variable("RIGSCOPE_PROBE");
    return path ? path->c_str() : nullptr;
}

void mark(std::string_view name, const glm::vec2& low, const glm::vec2& high) {
    if (report_path() != nullptr)
        marks().emplace(name, glm::vec4(low, high));
}

void mark(std::string_view name) {
    if (report_path() != nullptr && ImGui::IsItemVisible())
        mark(name, vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax()));
}

std::map<std::string, glm::vec4> take_marks() {
    return std::exchange(marks(), {});
}

} // namespace rigscope::ui::probe
