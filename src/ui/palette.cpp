#include "ui/palette.h"

#include "base/text.h"
#include "session/script.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

/// Lower is better; nothing if it does not match.
std::optional<int> rank_of(std::string_view query, std::string_view name, std::string_view more) {
    const std::vector<std::string_view> words = split(query, " -");
    const auto has_all = [&](std::string_view text) {
        return std::ranges::all_of(words, [&](std::string_view word) { return contains_ignoring_case(text, word); });
    };
    if (equal_ignoring_case(name, query))
        return 0;
    if (to_lower(name).starts_with(to_lower(query)))
        return 1;
    if (has_all(name))
        return 2;
    return has_all(std::format("{} {}", name, more)) ? std::optional(3) : std::nullopt;
}

/// The operation that the text begins with, if it reads as a call with words and not as a search.
const Operation* operation_called_by(const std::string& text, bool finds_something) {
    const size_t blank = text.find(' ');
    const Result<const Operation*> operation = find_operation(text.substr(0, blank));
    const bool has_words = blank != std::string::npos && !trim(std::string_view(text).substr(blank)).empty();
    if (!operation || !has_words || (*operation)->parameters.empty())
        return nullptr;
    if (!finds_something)
        return *operation;
    // "view top" is a call, though it finds the menu's entry too; "save the" is a search.
    const Result<std::optional<Call>> call = ScriptReader(text, {}).next();
    const bool takes_any_word = bind(call_of(std::string((*operation)->name), "?")).has_value();
    return call && *call && bind(**call) && !takes_any_word ? *operation : nullptr;
}

float palette_row_height() {
    return std::round(ImGui::GetTextLineHeight() + px(8));
}

/// Returns whether it was clicked.
bool draw_choice(const Palette::Choice& choice, bool highlighted, Controls& controls) {
    const auto [command, menu, operation] = choice;
    const std::string id = std::format("palette.{}", command != nullptr ? command->id : operation->name);
    const glm::vec2 start = vec(ImGui::GetCursorScreenPos()) + glm::vec2(px(8), px(4));
    const float right = start.x + ImGui::GetContentRegionAvail().x - px(16);
    const bool clicked = ImGui::Selectable(("##" + id).c_str(), highlighted, 0, {0, palette_row_height()});
    probe::mark(id);
    if (command == nullptr) {
        draw_text(start, right, color::text, operation->name);
        if (draw_text({start.x + px(130), start.y}, right, color::dim, operation->help))
            tooltip(operation->help);
        return clicked;
    }
    const std::string keys = shortcut_text(*command);
    draw_text(start, right, color::dim, menu->title + " menu");
    draw_text({start.x + px(130), start.y}, right, controls.is_enabled(*command) ? color::text : color::faint,
              command->title);
    draw_text({right - text_width(keys), start.y}, right, color::dim, keys);
    return clicked;
}

} // namespace

std::vector<Palette::Choice> choices_matching(std::string_view query) {
    std::multimap<int, Palette::Choice> ranked;
    for (const Menu& menu : menus()) {
        for (const Command& entry : menu.commands) {
            if (const std::optional<int> rank = rank_of(trim(query), entry.title, menu.title))
                ranked.emplace(*rank, Palette::Choice{.command = &entry, .menu = &menu});
        }
    }
    for (const OperationGroup& group : operation_groups()) {
        for (const Operation& operation : group.operations) {
            // An operation that needs words does something else than a menu's entry of the same name.
            const bool is_meant = operation.name == trim(query) && !bind({std::string(operation.name)});
            if (const std::optional<int> rank = rank_of(trim(query), operation.name, operation.help))
                ranked.emplace(is_meant ? -1 : *rank, Palette::Choice{.operation = &operation});
        }
    }
    std::vector<Palette::Choice> choices;
    for (const auto& [rank, choice] : ranked)
        choices.push_back(choice);
    return choices;
}

bool Palette::run_line(const std::string& line, const std::filesystem::path& folder, Controls& controls) {
    const Result<std::optional<Call>> call = ScriptReader(line, folder).next();
    const Result<BoundCall> bound = call.and_then([](const std::optional<Call>& read) { return bind(*read); });
    if (!bound) {
        problem_ = bound.error().message;
        wants_focus_ = true;
        return false;
    }
    started_ = Call{bound->call.name, (*call)->words, folder};
    controls.run(*started_);
    return true;
}

bool Palette::choose(const Choice& choice, Controls& controls) {
    wants_focus_ = true;
    if (choice.command != nullptr) {
        if (!controls.is_enabled(*choice.command))
            return false;
        controls.run(*choice.command);
        return true;
    }
    if (choice.operation->parameters.empty()) {
        controls.run(Call{std::string(choice.operation->name)});
        return true;
    }
    chosen_ = choice.operation;
    typed_.clear();
    return false;
}

void Palette::draw_usage(const Operation& operation) const {
    label(operation.usage());
    paragraph(operation.help, color::dim);
    if (problem_.empty())
        label("Enter runs it.", color::dim);
    else
        paragraph(problem_, color::error);
    probe::mark(problem_.empty() ? "palette.usage" : "palette.problem");
}

bool Palette::draw_words(const std::filesystem::path& folder, Controls& controls) {
    ImGui::AlignTextToFramePadding();
    bold_label(chosen_->name);
    ImGui::SameLine();
    if (std::exchange(wants_focus_, false))
        ImGui::SetKeyboardFocusHere();
    if (text_field("palette.words", typed_, chosen_->usage().substr(chosen_->name.size() + 1).c_str(), -1))
        problem_.clear();
    draw_usage(*chosen_);
    return pressed_enter() && run_line(std::format("{} {}", chosen_->name, typed_), folder, controls);
}

bool Palette::draw_search(const std::filesystem::path& folder, Controls& controls) {
    if (std::exchange(wants_focus_, false))
        ImGui::SetKeyboardFocusHere();
    const bool changed = text_field("palette.search", typed_, "A name, or a line of a script", -1);
    const std::vector<Choice> choices = choices_matching(typed_);
    if (changed)
        problem_.clear();
    if (const Operation* const called = operation_called_by(std::string(trim(typed_)), !choices.empty())) {
        draw_usage(*called);
        return pressed_enter() && run_line(typed_, folder, controls);
    }

    const int moved = (key_was_pressed(ImGuiKey_DownArrow) ? 1 : 0) - (key_was_pressed(ImGuiKey_UpArrow) ? 1 : 0);
    highlighted_ = changed ? 0 : std::clamp(highlighted_ + moved, 0, std::max(static_cast<int>(choices.size()) - 1, 0));
    const bool entered = pressed_enter() && !ImGui::IsWindowAppearing();
    int picked = entered && !choices.empty() ? highlighted_ : none;
    wants_focus_ |= entered;
    const float lines = std::clamp(static_cast<float>(choices.size()), 1.0F, 14.0F);
    ImGui::BeginChild("choices", {0, std::min(lines * palette_row_height(), ImGui::GetIO().DisplaySize.y - px(160))});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (int i = 0; i < std::ssize(choices); ++i) {
        if (draw_choice(choices[i], i == highlighted_, controls))
            picked = i;
        if (i == highlighted_ && (changed || moved != 0))
            ImGui::SetScrollHereY();
    }
    ImGui::PopStyleVar();
    if (choices.empty())
        label("Nothing has this name.", color::dim);
    ImGui::EndChild();
    return picked != none && choose(choices[picked], controls);
}

void Palette::draw(Dialogs& dialogs, const std::filesystem::path& folder, Controls& controls) {
    if (!dialogs.shows_palette || !begin_dialog("palette", "Find an operation", px(740), DialogPlace::Top))
        return;
    if (ImGui::IsWindowAppearing()) {
        if (dialogs.palette_attempt.problem.empty())
            *this = {};
        problem_ = std::exchange(dialogs.palette_attempt, {}).problem;
        wants_focus_ = true;
    }
    const bool done = chosen_ != nullptr ? draw_words(folder, controls) : draw_search(folder, controls);
    if (done || pressed_escape()) {
        dialogs.shows_palette = false;
        dialogs.palette_attempt.call = std::exchange(started_, std::nullopt);
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace rigscope::ui
