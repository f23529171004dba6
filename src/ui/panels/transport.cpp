#include "ui/panels/transport.h"

#include "scene/timeline.h"
#include "ui/panels/clip_picker.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

void draw_buttons(Controls& controls, std::initializer_list<std::pair<const char*, const char*>> buttons) {
    flow(icon_buttons_width(static_cast<int>(buttons.size())), px(12));
    command_buttons(controls, buttons);
}

void draw_position(const Clock& clock, const Clip& timeline, Controls& controls) {
    const double now = std::clamp(clock.time_seconds, 0.0, timeline.duration_seconds);
    flow(px(160), px(14));
    ImGui::AlignTextToFramePadding();
    label("Frame", color::dim);
    ImGui::SameLine();
    if (double frame = std::round(timeline.frame_at(now) * 100) / 100; number_field("frame", frame, px(64)))
        controls.run("frame", std::clamp(frame, timeline.first_frame, timeline.last_frame()));
    ImGui::SameLine();
    label("of " + compact_number(std::round(timeline.last_frame() * 100) / 100), color::dim);

    flow(px(240), px(14));
    ImGui::AlignTextToFramePadding();
    label("Time", color::dim);
    ImGui::SameLine();
    if (double seconds = std::round(now * 1000) / 1000; number_field("seconds", seconds, px(72), " s"))
        controls.run("time", std::clamp(seconds, 0.0, timeline.duration_seconds));
    ImGui::SameLine();
    label(std::format("of {:.4g} s, {:.4g} fps", timeline.duration_seconds, timeline.frame_rate), color::dim);
}

} // namespace

void draw_transport(const Shown& shown, Controls& controls) {
    const Scene& scene = shown.scene();
    const Instance& instance = shown.instance();
    if (int clip = instance.setup.program.clip; clip_combo("clip", *instance.library, clip, "Rest pose", px(170)))
        controls.run_with_optional("clip", shown.clip_word(clip));
    ImGui::SameLine(0, px(2));
    command_buttons(controls, {{"play.previous_clip", icon::up}, {"play.next_clip", icon::down}});
    const Clip timeline = timeline_of(scene);
    if (timeline.duration_seconds == 0)
        return;
    draw_buttons(controls, {{"play.first", icon::first},
                            {"play.previous_key", icon::previous_key},
                            {"play.previous", icon::previous},
                            {"play.toggle", scene.clock.playing ? icon::pause : icon::play},
                            {"play.next", icon::next},
                            {"play.next_key", icon::next_key},
                            {"play.last", icon::last}});
    draw_buttons(controls,
                 {{"play.loop", icon::loop}, {"play.ping_pong", icon::ping_pong}, {"play.reverse", icon::reverse}});
    flow(px(100), px(10));
    ImGui::AlignTextToFramePadding();
    label("Speed", color::dim);
    ImGui::SameLine();
    if (double speed = scene.play.speed; number_field("speed", speed, px(52), "×"))
        controls.set("timeline.speed", std::clamp(speed, 0.01, 100.0));

    flow(icon_buttons_width(3), px(12));
    if (icon_button("range", icon::range, "Play only a range. Ctrl+drag on the ruler marks one; I and O set its ends.",
                    lit_if(scene.play.range.has_value()))) {
        const auto frame_at = [&](double share) {
            return timeline.time_of(std::round(timeline.frame_at(share * timeline.duration_seconds)));
        };
        controls.run(scene.play.range ? Call{"clear-range"} : call_of("range", frame_at(0.25), frame_at(0.75)));
    }
    ImGui::SameLine(0, px(2));
    command_buttons(controls, {{"play.cut", icon::scissors}, {"play.curves", icon::graph}});
    draw_buttons(controls, {{"keys.set", icon::key}, {"keys.auto", icon::record}});
    draw_position(scene.clock, timeline, controls);
}

} // namespace rigscope::ui
