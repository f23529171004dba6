#include "ui/panels/time_axis.h"

#include "ui/toolkit/text.h"

#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

float margin() {
    return px(20);
}

/// The least of 1, 2, 5, 10, 20... that is at least this large.
double round_step(double least) {
    const double decade = std::pow(10.0, std::floor(std::log10(std::max(least, 1.0))));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (multiple * decade >= least)
            return multiple * decade;
    }
    return 10 * decade;
}

} // namespace

float TimeAxis::x_of(double time_seconds) const {
    const double length = shown.last_seconds - shown.first_seconds;
    const double share = length > 0 ? (time_seconds - shown.first_seconds) / length : 0;
    return low.x + margin() + static_cast<float>(share) * (high.x - low.x - 2 * margin());
}

double TimeAxis::time_at(float x) const {
    const double share = (x - low.x - margin()) / std::max(high.x - low.x - 2 * margin(), 1.0F);
    return std::lerp(shown.first_seconds, shown.last_seconds, share);
}

double TimeAxis::pointed_time(bool on_a_frame) const {
    const double time = time_at(ImGui::GetMousePos().x);
    const bool inside = time > 0 && time < clip.duration_seconds;
    return std::clamp(on_a_frame && inside ? clip.time_of(std::round(clip.frame_at(time))) : time, 0.0,
                      clip.duration_seconds);
}

float TimeAxis::strip_bottom() const {
    return low.y + ImGui::GetTextLineHeight() + px(6);
}

void TimeAxis::draw_ruler(double playhead_seconds) const {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(im(low), im(high), color::well, px(4));
    const double first = clip.frame_at(shown.first_seconds);
    const double last = clip.frame_at(shown.last_seconds);
    const double frames_per_pixel = (last - first) / std::max(high.x - low.x - 2 * margin(), 1.0F);
    const double numbered = round_step(frames_per_pixel * px(64));
    const double ticked = std::fmod(numbered, 5) == 0 && numbered > 10 ? numbered / 5 : 1;
    for (auto tick = static_cast<int64_t>(std::ceil(first / ticked - 1e-6));
         static_cast<double>(tick) * ticked <= last + 1e-6; ++tick) {
        const double frame = static_cast<double>(tick) * ticked + 0.0;
        const float x = std::floor(x_of(clip.time_of(frame)));
        const bool major = std::fmod(frame, numbered) == 0;
        draw.AddLine({x, strip_bottom()}, {x, major ? high.y : strip_bottom() + px(5)},
                     major ? color::faint : color::control);
        if (const std::string number = compact_number(frame);
            major && std::abs(x - x_of(playhead_seconds)) > text_width(number) + px(10))
            draw_text({x - text_width(number) / 2, low.y + px(3)}, high.x, color::dim, number);
    }
}

void TimeAxis::draw_playhead(double time_seconds) const {
    const float x = std::floor(x_of(std::clamp(time_seconds, 0.0, clip.duration_seconds)));
    if (x < low.x || x > high.x)
        return;
    const std::string number =
        compact_number(std::round(clip.frame_at(std::clamp(time_seconds, 0.0, clip.duration_seconds))));
    const float half = text_width(number) / 2 + px(6);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddLine({x, strip_bottom() - px(2)}, {x, high.y}, color::accent, px(2));
    draw.AddRectFilled({x - half, low.y + px(1)}, {x + half + 1, strip_bottom() - px(1)}, color::accent, px(4));
    draw_text({x - half + px(6), low.y + px(3)}, x + half, IM_COL32_WHITE, number);
}

} // namespace rigscope::ui
