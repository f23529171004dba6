#include "ui/panels/event_marks.h"

#include "scene/laps.h"
#include "scene/timeline.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

constexpr ImU32 event_color = IM_COL32(120, 214, 170, 255);

std::vector<ClipEvent> events_within(const Scene& scene, const TimeRange& range) {
    const Instance& instance = *scene.active_instance();
    if (instance.setup.shows_bind_pose)
        return {};
    return events_played(program_in_lap(instance, scene.clock), *instance.library, range.first_seconds,
                         range.last_seconds);
}

/// While it plays, an event lingers long enough to be read.
TimeRange present_moment(const Scene& scene) {
    const double now = scene.clock.time_seconds;
    if (!scene.clock.playing) {
        const double half_frame = 0.5 / timeline_of(scene).frame_rate;
        return {now - half_frame, now + half_frame};
    }
    const double lingering = 0.3 * scene.play.speed;
    return scene.play.reverse ? TimeRange{now, now + lingering} : TimeRange{std::max(now - lingering, 0.0), now};
}

} // namespace

float event_lane_height(const Scene& scene, const TimeAxis& axis) {
    return events_within(scene, {0, axis.clip.duration_seconds}).empty()
               ? 0
               : std::round(ImGui::GetTextLineHeight() + px(2));
}

void draw_event_lane(const Shown& shown, Controls& controls, const TimeAxis& axis, float top) {
    const std::vector<ClipEvent> events = events_within(shown.scene(), axis.shown);
    const TimeRange now = present_moment(shown.scene());
    const float bottom = top + ImGui::GetTextLineHeight();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (size_t i = 0; i < events.size(); ++i) {
        const ClipEvent& event = events[i];
        const float x = std::min(std::floor(axis.x_of(event.time_seconds)), axis.high.x - px(9));
        const float room_ends = i + 1 < events.size() ? axis.x_of(events[i + 1].time_seconds) - px(3) : axis.high.x;
        const bool is_now = event.time_seconds >= now.first_seconds && event.time_seconds <= now.last_seconds;
        const ImU32 tint = is_now ? event_color : faded(event_color, 0.7F);
        draw.AddRectFilled({x, top}, {x + px(1.5F), bottom}, tint);
        draw.AddTriangleFilled({x, top}, {x + px(9), top + px(4.5F)}, {x, top + px(9)}, tint);
        if (room_ends - x > px(30))
            draw_text({x + px(12), top}, room_ends, tint, event.name);

        const std::string id = std::format("event.mark.{}", i);
        ImGui::SetCursorScreenPos({x - px(3), top});
        if (ImGui::InvisibleButton(id.c_str(), {px(13), bottom - top})) {
            controls.run("time", event.time_seconds);
            controls.show_tab("Keys");
        }
        probe::mark(id);
        tooltip(std::format("{}, at frame {}", event.name, compact_number(axis.clip.frame_at(event.time_seconds))));
    }
}

void draw_event_banner(const Scene& scene) {
    const glm::vec2 corner = vec(ImGui::GetWindowPos());
    const glm::vec2 size = vec(ImGui::GetWindowSize());
    const glm::vec2 padding(px(10), px(4));
    std::vector<ClipEvent> events = events_within(scene, present_moment(scene));
    events.resize(std::min<size_t>(events.size(), 4));
    float bottom = corner.y + size.y - px(14);
    for (const ClipEvent& event : events) {
        const std::string text = std::format("{} {}", icon::flag, event.name);
        const glm::vec2 extent =
            glm::vec2(std::min(text_width(text), size.x / 2), ImGui::GetTextLineHeight()) + 2.0F * padding;
        const glm::vec2 low = glm::floor(glm::vec2(corner.x + (size.x - extent.x) / 2, bottom - extent.y));
        ImGui::GetWindowDrawList()->AddRectFilled(im(low), im(low + extent), event_color, px(6));
        draw_text(low + padding, low.x + extent.x, color::well, text);
        probe::mark(std::format("event.now.{}", event.name), low, low + extent);
        bottom = low.y - px(4);
    }
}

} // namespace rigscope::ui
