#include "ui/toolkit/drawn_icons.h"

#include "ui/toolkit/theme.h"

namespace rigscope::ui {
namespace {

/// Lengths are pixels at a display scale of 1, from the icon's middle.
struct IconPen {
    ImDrawList& draw;
    glm::vec2 middle;
    ImU32 ink;

    ImVec2 at(const glm::vec2& point) const { return im(middle + point * px(1)); }
    void line(const glm::vec2& from, const glm::vec2& to, float width) const {
        draw.AddLine(im(vec(at(from)) - 0.5F), im(vec(at(to)) - 0.5F), ink, px(width)); // ImGui adds half a pixel
    }
    void dot(const glm::vec2& center, float radius) const { draw.AddCircleFilled(at(center), px(radius), ink, 12); }
};

void draw_dog_bone(const IconPen& pen) {
    pen.line({-4.5F, 4.5F}, {4.5F, -4.5F}, 3.2F);
    for (const float end : {-1.0F, 1.0F}) {
        pen.dot(glm::vec2(3.1F, -5.9F) * end, 2.3F);
        pen.dot(glm::vec2(5.9F, -3.1F) * end, 2.3F);
    }
}

/// A ball at the end of its dotted flight.
void draw_flight(const IconPen& pen) {
    for (const glm::vec3 dot :
         {glm::vec3(-7.5F, 6.5F, 0.9F), glm::vec3(-6.6F, 2.8F, 1.1F), glm::vec3(-4.6F, -0.7F, 1.3F),
          glm::vec3(-1.3F, -3.3F, 1.5F), glm::vec3(4.8F, -3.6F, 3.4F)})
        pen.dot(dot, dot.z);
}

/// A weight with a ring, in the colours of the weight view.
void draw_iron_weight(const IconPen& pen) {
    constexpr std::array<ImU32, 4> bands{IM_COL32(255, 92, 80, 255), IM_COL32(250, 220, 70, 255),
                                         IM_COL32(96, 216, 110, 255), IM_COL32(110, 190, 255, 255)};
    pen.draw.AddCircle(pen.at({0, -5.4F}), px(2.3F), pen.ink, 12, px(1.4F));
    glm::vec2 top(4.4F, -3);
    for (const ImU32 band : bands) {
        const glm::vec2 bottom = top + glm::vec2(0.75F, 2.75F);
        pen.draw.AddQuadFilled(pen.at({-top.x, top.y - 0.4F}), pen.at({top.x, top.y - 0.4F}), pen.at(bottom),
                               pen.at({-bottom.x, bottom.y}), band);
        top = bottom;
    }
}

void draw_graded_ruler(const IconPen& pen) {
    const auto slanted = [](float along, float across) { return glm::vec2(along + across, across - along) * 0.707F; };
    pen.draw.AddQuad(pen.at(slanted(-8.5F, -3)), pen.at(slanted(8.5F, -3)), pen.at(slanted(8.5F, 3)),
                     pen.at(slanted(-8.5F, 3)), pen.ink, px(1.2F));
    for (const float along : {-4.25F, 0.0F, 4.25F})
        pen.line(slanted(along, -3), slanted(along, 0.6F), 1.2F);
}

} // namespace

void draw_icon(DrawnIcon icon) {
    const IconPen pen{*ImGui::GetWindowDrawList(),
                      glm::round((vec(ImGui::GetItemRectMin()) + vec(ImGui::GetItemRectMax())) / 2.0F),
                      ImGui::GetColorU32(color::text)};
    std::array{draw_dog_bone, draw_flight, draw_iron_weight, draw_graded_ruler}.at(static_cast<size_t>(icon))(pen);
}

} // namespace rigscope::ui
