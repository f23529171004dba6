#include "base/text.h"
#include "inspect/measure.h"
#include "ui/panels/panels.h"
#include "ui/toolkit/widgets.h"

namespace rigscope::ui {

void draw_status_bar(const Shown& shown, Controls& controls, const std::string& status, Findings& checker) {
    const glm::vec2 start = vec(ImGui::GetWindowPos()) + glm::vec2(px(10), px(3));
    float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth() - px(10);
    if (const Instance* instance = shown.scene().active_instance()) {
        const Model& model = *instance->model;
        const std::span<const Finding> findings = checker.of(*instance);
        const std::string summary =
            std::format("{}  ·  {} tall  ·  {}  ·  {}", trim(model.source.format + ' ' + model.source.format_version),
                        meters_text(size_of_model(*instance).height), counted(model.bones.size(), "bone"),
                        counted(triangle_count(model), "triangle"));
        draw_text({right - text_width(summary), start.y}, right, color::dim, summary);
        probe::mark("summary." + summary, start, start);
        right -= text_width(summary) + px(18);
        for (const Severity severity : {Severity::Warning, Severity::Error}) {
            const auto count = static_cast<size_t>(std::ranges::count(findings, severity, &Finding::severity));
            if (count == 0)
                continue;
            const std::string text = counted(count, name_of(severity));
            const std::string marked = std::format("{} {}", icon::warning, text);
            right -= text_width(marked);
            ImGui::SetCursorScreenPos({right, start.y});
            label(marked, severity == Severity::Error ? color::error : color::edited);
            probe::mark("status." + text);
            tooltip("Show the findings");
            if (ImGui::IsItemClicked())
                controls.show_tab("Model");
            right -= px(18);
        }
        if (const Gait* const gait = checker.gait_of(*instance, instance->setup.program.clip);
            gait != nullptr && (gait->root_speed > 0 || gait->ground_speed > 0.0)) {
            const std::string speeds = describe_speeds(*gait);
            right -= text_width(speeds);
            ImGui::SetCursorScreenPos({right, start.y});
            label(speeds, color::dim);
            probe::mark("speeds." + speeds);
            tooltip("Move the model at the ground speed, and its planted feet stay put. The root speed is how fast "
                    "the clip itself carries it.");
            right -= px(18);
        }
    }
    draw_text(start, right, color::dim, status);
}

} // namespace rigscope::ui
