#include "ui/panels/viewport_marks.h"

#include "ui/toolkit/cut_text.h"
#include "ui/toolkit/widgets.h"
#include "view/bone_shapes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rigscope::ui {

void draw_bone_names(const Shown& shown, BoneRef hovered_bone, const Projection& projection) {
    constexpr size_t most_names = 80;
    const Instance& instance = shown.instance();
    const Skeleton& bones = instance.model->bones;
    const int hovered = hovered_bone.instance == shown.scene().active ? hovered_bone.bone : none;
    std::vector<int> order(shown.scene().display.names ? bones.size() : 0);
    std::iota(order.begin(), order.end(), 0);
    if (order.empty() && hovered != none)
        order.push_back(hovered);
    std::ranges::stable_sort(order, std::greater(), [&](int bone) {
        return std::tuple(bone == hovered, bone == shown.selected_bone(), instance.setup.edits.contains(bone),
                          bones[bone].subtree_end - bone);
    });

    const glm::vec2 corner = vec(ImGui::GetWindowPos());
    std::vector<std::pair<glm::vec2, glm::vec2>> taken;
    for (size_t i = 0; i < order.size() && taken.size() < most_names; ++i) {
        const int bone = order[i];
        const std::optional<glm::vec2> pixel = projection.to_pixel(shown.pose().world.pivots[bone]);
        if (!pixel || *pixel != glm::clamp(*pixel, glm::vec2(0), projection.size) ||
            !is_bone_drawn(instance, shown.pose(), shown.scene().display, bone))
            continue;
        const std::string name = cut_in_the_middle(short_name(bones[bone], instance.library->rig), px(220));
        const glm::vec2 size(text_width(name) + px(8), ImGui::GetTextLineHeight() + px(2));
        for (const float side : {px(8), -px(8) - size.x}) {
            const glm::vec2 low = corner + *pixel + glm::vec2(side, -size.y / 2);
            if (std::ranges::any_of(taken, [&](const auto& other) {
                    return glm::all(glm::lessThan(low, other.second + px(3)) &&
                                    glm::lessThan(other.first, low + size + px(3)));
                }))
                continue;
            taken.emplace_back(low, low + size);
            ImGui::GetWindowDrawList()->AddCircleFilled(im(corner + *pixel), px(2), color::text);
            ImGui::GetWindowDrawList()->AddRectFilled(im(low), im(low + size), faded(color::well, 0.72F), px(3));
            draw_text(low + glm::vec2(px(4), px(1)), low.x + size.x - px(3),
                      bone == shown.selected_bone() ? color::selected : color::text, name);
            probe::mark(std::format("name.{}", bone), low, low + size);
            break;
        }
    }
}

void draw_axis_widget(const Camera& camera, const glm::vec2& center, Controls& controls) {
    const glm::mat3 to_view = glm::transpose(camera.axes());
    const auto direction_of = [](int end) { return glm::mat3(1)[end % 3] * (end < 3 ? 1.0F : -1.0F); };
    std::array<int, 6> ends{0, 1, 2, 3, 4, 5};
    std::ranges::sort(ends, {}, [&](int end) { return (to_view * direction_of(end)).z; });
    const auto place_of = [&](int end) {
        return center + glm::vec2(to_view * direction_of(end)) * glm::vec2(px(30), -px(30));
    };
    const float radius = px(9);

    int hot = none;
    std::for_each(ends.rbegin(), ends.rend(), [&](int end) { // the nearest takes the pointer
        const std::string id = std::format("axis.{}{}", end < 3 ? '+' : '-', "xyz"[end % 3]);
        ImGui::SetCursorScreenPos(im(place_of(end) - radius));
        if (ImGui::InvisibleButton(id.c_str(), {2 * radius, 2 * radius})) {
            const glm::vec3 upright = direction_of(end) * upright_axes(camera.up);
            controls.run("yaw", upright.y == 0 ? glm::degrees(std::atan2(upright.x, upright.z)) : 0);
            controls.run("pitch", 90 * upright.y);
        }
        probe::mark(id);
        hot = ImGui::IsItemHovered() ? end : hot;
        tooltip(std::format("Look from {}", id.substr(5)));
    });
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (const int end : ends) {
        const ImU32 tint = end == hot ? color::text : packed(axis_colors.at(end % 3));
        const std::string letter(1, "XYZ"[end % 3]);
        if (end >= 3) {
            draw.AddCircleFilled(im(place_of(end)), 0.65F * radius, faded(tint, 0.4F));
            continue;
        }
        draw.AddLine(im(center), im(place_of(end)), tint, px(2));
        draw.AddCircleFilled(im(place_of(end)), radius, tint);
        draw_text(place_of(end) - glm::vec2(text_width(letter) - 1, ImGui::GetTextLineHeight() - 1) / 2.0F, FLT_MAX,
                  color::well, letter);
    }
}

} // namespace rigscope::ui
