#include "ui/panels/review_marks.h"

#include "clips/clip_runs.h"
#include "scene/laps.h"
#include "ui/toolkit/widgets.h"
#include "view/bone_shapes.h"

#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

std::vector<ClipRun> runs_on(const Shown& shown, const TimeAxis& axis) {
    const Instance& instance = shown.instance();
    if (instance.setup.shows_bind_pose)
        return {};
    return clip_runs(program_in_lap(instance, shown.scene().clock), *instance.library, axis.clip.duration_seconds);
}

/// It gives whether the pointer is on it.
bool draw_contact(const Contact& contact, const ClipRun& run, const TimeAxis& axis, const glm::vec2& top_and_bottom,
                  ImU32 tint) {
    const auto x_of = [&](double clip_seconds) {
        const double time = std::max(std::min(run.time_of(clip_seconds), run.until_seconds), run.from_seconds);
        return std::clamp(axis.x_of(time), axis.low.x, axis.high.x);
    };
    const auto [left, right] = std::minmax({x_of(contact.first_seconds), x_of(contact.last_seconds)});
    if (left == right)
        return false;
    const ImVec2 low(left, top_and_bottom.x);
    const ImVec2 high(std::max(right, left + 1), top_and_bottom.y);
    ImGui::GetWindowDrawList()->AddRectFilled(low, high, tint, px(2));
    return ImGui::IsMouseHoveringRect(low, high) && ImGui::IsWindowHovered();
}

void tell_of_contact(const Instance& instance, const ClipRun& run, int bone, const Contact& contact) {
    const Clip& clip = *instance.library->clips[run.clip].clip;
    ImGui::SetCursorScreenPos(ImGui::GetMousePos());
    ImGui::Dummy({1, 1}); // an item for the tooltip, which leaves the pointer to the ruler
    tooltip(std::format("{} is on the ground from frame {} to {}", instance.model->bones[bone].name,
                        compact_number(std::round(clip.frame_at(contact.first_seconds))),
                        compact_number(std::round(clip.frame_at(contact.last_seconds)))));
}

void draw_warning_sign(const glm::vec2& top, float size, ImU32 tint) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float half = 0.58F * size;
    draw.AddTriangleFilled(im(top), {top.x + half, top.y + size}, {top.x - half, top.y + size}, tint);
    const float stroke = std::max(px(0.75F), 0.5F);
    draw.AddRectFilled({top.x - stroke, top.y + 0.35F * size}, {top.x + stroke, top.y + 0.68F * size}, color::well);
    draw.AddRectFilled({top.x - stroke, top.y + 0.77F * size}, {top.x + stroke, top.y + 0.9F * size}, color::well);
}

struct FindingMark {
    const Finding* finding = nullptr;
    double time_seconds = 0;
    float x = 0;
};

std::vector<FindingMark> finding_marks(const Shown& shown, const Findings& findings, const TimeAxis& axis) {
    std::vector<FindingMark> marks;
    const Instance& instance = shown.instance();
    for (const ClipRun& run : runs_on(shown, axis)) {
        for (const Finding* finding : findings.in_clip(instance, run.clip)) {
            const double time = run.time_of(instance.library->clips[run.clip].clip->time_of(finding->moment->frame));
            if (const float x = std::floor(axis.x_of(time)); run.plays_at(time) && x >= axis.low.x && x <= axis.high.x)
                marks.push_back({finding, time, x});
        }
    }
    return marks;
}

} // namespace

void draw_contacts(const Shown& shown, const Findings& findings, const TimeAxis& axis) {
    const Instance& instance = shown.instance();
    const float top = axis.high.y - px(contacts_height + 1);
    for (const ClipRun& run : runs_on(shown, axis)) {
        const Gait* const gait = run.is_layer ? nullptr : findings.gait_of(instance, run.clip);
        const auto row_of = [&](size_t place) {
            const float height = px(contacts_height) / static_cast<float>(gait->feet.size());
            return top + height * (static_cast<float>(place) + glm::vec2(0, 0.75F));
        };
        for (size_t place = 0; gait != nullptr && place < gait->feet.size(); ++place) {
            const FootGait& foot = gait->feet[place];
            const glm::vec2 span = row_of(place);
            const ImU32 tint = faded(packed(color_of_side(instance.library->rig.sides[foot.bone])), 0.75F);
            probe::mark(std::format("contacts.{}.{}", foot.bone, foot.contacts.size()), {axis.low.x, span.x},
                        {axis.high.x, span.y});
            for (const Contact& contact : foot.contacts) {
                if (draw_contact(contact, run, axis, span, tint))
                    tell_of_contact(instance, run, foot.bone, contact);
            }
        }
        // Among many feet a row is a hairline, so a slide reaches over those above it.
        for (size_t place = 0; gait != nullptr && place < gait->feet.size(); ++place) {
            const float bottom = row_of(place).y;
            for (const Contact& slide : gait->feet[place].slides)
                draw_contact(slide, run, axis, {std::min(row_of(place).x, bottom - px(4)), bottom}, color::edited);
        }
    }
}

void draw_finding_marks(const Shown& shown, Controls& controls, const Findings& findings, const TimeAxis& axis) {
    const std::vector<FindingMark> marks = finding_marks(shown, findings, axis);
    if (marks.empty())
        return;
    const float top = axis.strip_bottom() + px(2);
    const float size = px(12);
    const auto from_pointer = [](const FindingMark& mark) { return std::abs(mark.x - ImGui::GetMousePos().x); };
    const FindingMark& nearest = *std::ranges::min_element(marks, {}, from_pointer); // of those that overlap
    ImGui::SetCursorScreenPos({nearest.x - 0.6F * size, top});
    if (ImGui::InvisibleButton("finding", {1.2F * size, size})) {
        controls.run("time", nearest.time_seconds);
        controls.select(nearest.finding->bone);
        controls.set_status(nearest.finding->message);
        controls.mark_frames_of(*nearest.finding);
    }
    const bool is_pointed_at = ImGui::IsItemHovered();
    if (is_pointed_at)
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    tooltip(std::format("{} [{}]", nearest.finding->message, nearest.finding->code));

    for (const FindingMark& mark : marks) // it clears the keys around the sign
        ImGui::GetWindowDrawList()->AddRectFilled({mark.x - 0.8F * size, top},
                                                  {mark.x + 0.8F * size, top + size + px(1)}, color::well);
    for (const FindingMark& mark : marks) {
        const ImU32 tint = mark.finding->severity == Severity::Note ? color::dim : color::error;
        draw_warning_sign({mark.x + 0.5F, top}, size, tint);
        probe::mark(std::format("mark.{}.{}", mark.finding->code, mark.finding->moment->frame),
                    {mark.x - size / 2, top}, {mark.x + size / 2, top + size});
    }
    if (is_pointed_at)
        draw_warning_sign({nearest.x + 0.5F, top}, size, color::text);
}

} // namespace rigscope::ui
