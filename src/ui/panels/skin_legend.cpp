#include "ui/panels/skin_legend.h"

#include "base/text.h"
#include "inspect/weights.h"
#include "render/skin_colors.h"
#include "ui/toolkit/cut_text.h"
#include "ui/toolkit/widgets.h"

namespace rigscope::ui {
namespace {

struct LegendLine {
    std::string text;
    std::optional<Color> swatch;
};

/// In the bottom left corner, on a plate with `room_below` to spare. It gives the corner of that room.
glm::vec2 draw_legend_lines(std::span<const LegendLine> lines, float room_below = 0) {
    const float step = ImGui::GetTextLineHeight() + px(2);
    float width = room_below > 0 ? px(200) : 0;
    for (const LegendLine& line : lines)
        width = std::max(width, text_width(line.text) + (line.swatch ? px(18) : 0));
    width = std::min(width, ImGui::GetWindowWidth() - px(124));
    const glm::vec2 size(width, step * static_cast<float>(lines.size()) + room_below);
    glm::vec2 corner = vec(ImGui::GetWindowPos()) + glm::vec2(px(16), ImGui::GetWindowHeight() - px(14) - size.y);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(im(corner - px(7)), im(corner + size + glm::vec2(px(7), px(5))), faded(color::well, 0.8F),
                       px(5));
    for (const LegendLine& line : lines) {
        if (line.swatch)
            draw.AddRectFilled(im(corner + glm::vec2(0, step / 2 - px(7))),
                               im(corner + glm::vec2(px(12), step / 2 + px(5))), packed(*line.swatch), px(2));
        draw_text(corner + glm::vec2(line.swatch ? px(18) : 0, 0), corner.x + width, color::text, line.text);
        probe::mark("legend." + line.text, corner, corner);
        corner.y += step;
    }
    return corner;
}

void draw_heat_ramp(const glm::vec2& corner) {
    constexpr std::array<ImU32, 5> ramp{IM_COL32(0, 0, 255, 255), IM_COL32(0, 255, 255, 255), IM_COL32(0, 255, 0, 255),
                                        IM_COL32(255, 255, 0, 255), IM_COL32(255, 0, 0, 255)};
    glm::vec2 low = corner + glm::vec2(px(14), px(5));
    draw_text(corner, FLT_MAX, color::dim, "0");
    for (size_t i = 1; i < ramp.size(); ++i, low.x += px(36))
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor(im(low), im(low + glm::vec2(px(36), px(8))), ramp.at(i - 1),
                                                            ramp.at(i), ramp.at(i), ramp.at(i - 1));
    draw_text({low.x + px(6), corner.y}, FLT_MAX, color::dim, "100%");
}

std::string summary_of_share(const Instance& instance, int bone) {
    if (bone == none)
        return "Select a bone to see its weights.";
    const BoneShare share = share_of_bone(*instance.model, bone);
    return std::format("{} moves {}{}", short_name(instance.model->bones[bone], instance.library->rig),
                       counted(share.points, "vertex", "vertices"),
                       share.points > 0 ? ", by up to " + percent_text(share.largest_weight) : "");
}

std::vector<LegendLine> influence_lines(const std::array<size_t, 6>& counts) {
    constexpr std::array titles{"No weights", "1 bone", "2 bones", "3 bones", "4 bones", "5 or more"};
    std::vector<LegendLine> lines;
    for (size_t i = 0; i < counts.size(); ++i) {
        if (counts.at(i) > 0)
            lines.push_back({std::format("{}: {}", titles.at(i), counted(counts.at(i), "vertex", "vertices")),
                             influence_colors.at(i)});
    }
    return lines;
}

std::vector<LegendLine> bone_lines(const Shown& shown, int hovered) {
    const Instance& instance = shown.instance();
    std::vector<LegendLine> lines;
    for (const int bone : {hovered == shown.selected_bone() ? none : hovered, shown.selected_bone()}) {
        if (bone != none)
            lines.push_back(
                {std::string(short_name(instance.model->bones[bone], instance.library->rig)), color_of_bone(bone)});
    }
    lines.push_back({"Each bone has its colour in the tree."});
    return lines;
}

/// Null if the mode is no channel of the materials.
const char* title_of_channel(SurfaceMode mode) {
    switch (mode) {
    case SurfaceMode::BaseColor: return "base colour";
    case SurfaceMode::Metal: return "metal";
    case SurfaceMode::Roughness: return "roughness";
    case SurfaceMode::Occlusion: return "occlusion";
    case SurfaceMode::Emission: return "emission";
    case SurfaceMode::NormalMap: return "normal map";
    case SurfaceMode::VertexColor: return "vertex colour";
    default: return nullptr;
    }
}

} // namespace

void SkinLegend::draw(const Shown& shown, BoneRef hovered) {
    const SurfaceMode mode = shown.scene().display.surface;
    const SharedModel& model = shown.instance().model;
    const std::pair subject(mode, mode == SurfaceMode::Weights ? shown.selected_bone() : none);
    const bool is_stale = std::exchange(subject_, subject) != subject || model_.lock() != model;
    model_ = model;
    if (mode == SurfaceMode::Weights) {
        if (is_stale)
            summary_ = summary_of_share(shown.instance(), shown.selected_bone());
        draw_heat_ramp(draw_legend_lines(std::array{LegendLine{summary_}}, ImGui::GetTextLineHeight()));
    } else if (mode == SurfaceMode::Influences && !model->placements.empty()) {
        if (is_stale)
            influence_counts_ = count_influences(*model);
        draw_legend_lines(influence_lines(influence_counts_));
    } else if (mode == SurfaceMode::Bones) {
        draw_legend_lines(bone_lines(shown, hovered.instance == shown.scene().active ? hovered.bone : none));
    } else if (const char* const channel = title_of_channel(mode)) {
        draw_legend_lines(std::array{LegendLine{std::format("Only the {} is shown. See the View menu.", channel)}});
    }
}

} // namespace rigscope::ui
