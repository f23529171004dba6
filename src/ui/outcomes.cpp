#include "ui/outcomes.h"

#include <algorithm>
#include <cstdio>

namespace rigscope::ui {
namespace {

std::string as_sentences(std::span<const Outcome::Warning> warnings) {
    std::string text;
    for (const Outcome::Warning& warning : warnings) {
        const size_t start = text.size();
        text += warning.message + ". ";
        if (text[start] >= 'a' && text[start] <= 'z')
            text[start] += 'A' - 'a';
    }
    return text;
}

void show_failure(const Outcome& outcome, Messages& messages) {
    const std::string& message = outcome.result.error().message;
    if (outcome.unprompted) {
        messages.notice = "The model stays as it was until its files can be read. " + message;
        return;
    }
    messages.error = message;
    std::fputs(std::format("rigscope: {}\n", message).c_str(), stderr);
}

void begin_afresh(const Shown& shown, Desk& desk) {
    desk.tools.grip = {};
    desk.tools.movement = Movement::None;
    desk.timeline.zoomed_range.reset();
    desk.dialogs.cut.reset();
    desk.dialogs.shows_export = false;
    desk.dialogs.material = desk.dialogs.texture = none;
    desk.tools.measures = false;
    desk.messages = {};
    desk.attention.hovered = {};
    desk.attention.wants_framing = shown.is_open() && !shown.scene().camera_is_set;
    desk.attention.wants_selection_shown = shown.has_selection();
    if (shown.is_open() && !shown.vehicle_controls().empty())
        desk.attention.wanted_tab = shown.has_selection() ? "Pose" : "Bone";
    if (!shown.resolver().problems().empty())
        desk.attention.wanted_tab = "Scene";
}

/// A fix, or the undo of one, may turn the model or make it a hundred times as large.
void frame_if_resized(const Outcome& outcome, const Shown& shown, Attention& attention) {
    if (!shown.is_open())
        return;
    const Bounds& now = shown.instance().model->rest_bounds;
    const Bounds before = std::exchange(attention.measured_bounds, now);
    if (std::exchange(attention.measured, shown.instance().id) != shown.instance().id || !outcome.changed_document)
        return;
    const float shift = std::max(glm::distance(now.low, before.low), glm::distance(now.high, before.high));
    attention.wants_framing |= shift > 0.2F * std::min(now.diagonal(), before.diagonal());
}

void turn_to_result(const Outcome& outcome, const Shown& shown, Desk& desk) {
    const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::count(names, outcome.call.name) > 0;
    };
    frame_if_resized(outcome, shown, desk.attention);
    if (outcome.replaced_scene)
        return begin_afresh(shown, desk);
    desk.attention.wants_files_shown |= outcome.chose_folder;
    if (outcome.chose_folder)
        return desk.messages.error.clear();
    if (is_one_of({"show-file", "next-file", "previous-file"})) {
        desk.messages = {}; // they were about the file before
        desk.timeline.zoomed_range.reset();
    }
    if (outcome.call.name == "socket") { // the Fix tab selects it next
        desk.tools.grip = {Grip::Kind::Pivot};
        desk.attention.wants_selection_shown = true;
    }
    if (is_one_of({"animation", "takes", "drop", "cut", "recut"}))
        desk.attention.wanted_tab = "Clips";
    if (is_one_of({"add-model", "duplicate", "copies", "locate"}))
        desk.attention.wants_framing = true;
    if (is_one_of({"clip", "clip-index", "step-clip"}))
        desk.timeline.zoomed_range.reset();
}

} // namespace

void show_outcome(const Outcome& outcome, const Shown& shown, Desk& desk) {
    Messages& messages = desk.messages;
    if (outcome.cancelled)
        return;
    if (!outcome.result && desk.dialogs.palette_attempt.call == outcome.call) {
        desk.dialogs.palette_attempt = {.problem = outcome.result.error().message};
        desk.dialogs.shows_palette = true;
        return;
    }
    if (!outcome.result)
        return show_failure(outcome, messages);
    desk.dialogs.palette_attempt.call.reset();

    turn_to_result(outcome, shown, desk);
    if (outcome.reloaded || outcome.changed_document) // the user has moved on
        messages.error.clear();
    if (outcome.reloaded)
        desk.attention.hovered = {};
    if (outcome.reloaded || outcome.call.name == "locate" || !outcome.warnings.empty())
        messages.notice = as_sentences(outcome.warnings);
    if (!outcome.status.empty() || outcome.changed_document) // "Saved" or "Exported" no longer holds
        messages.status = outcome.status;
    if (outcome.reload_report) {
        messages.reload_report = *outcome.reload_report;
        messages.shows_reload_report = true;
    }
    for (const std::filesystem::path& file : outcome.files_used)
        desk.settings.add_recent(file);
}

} // namespace rigscope::ui
