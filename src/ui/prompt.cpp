#include "ui/prompt.h"

#include "ui/toolkit/widgets.h"

namespace rigscope::ui {

std::optional<std::string> draw_prompt(const Question* question) {
    if (question == nullptr)
        close_dialog("prompt");
    if (question == nullptr || !begin_dialog("prompt", question->title, px(480)))
        return std::nullopt;
    paragraph(question->text, color::dim);
    ImGui::Dummy({0, px(4)});
    ImGui::Dummy({0, 0});
    const float width = px(104);
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    same_line_from_right(static_cast<float>(question->answers.size()) * (width + spacing) - spacing);

    std::optional<std::string> chosen;
    const bool listens = !ImGui::IsWindowAppearing(); // not to the key that brought it up
    for (const Question::Answer& answer : question->answers) {
        const bool last = &answer == &question->answers.back();
        const bool by_key = (last && pressed_enter()) || (&answer == question->answers.data() && pressed_escape());
        if (button("prompt." + answer.id, answer.title, lit_if(last), width) || (listens && by_key))
            chosen = answer.id;
        if (!last)
            ImGui::SameLine();
    }
    if (chosen)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return chosen;
}

} // namespace rigscope::ui
