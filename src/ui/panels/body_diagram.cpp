#include "ui/panels/body_diagram.h"

#include "base/text.h"
#include "base/words.h"
#include "ui/toolkit/widgets.h"

#include <format>

namespace rigscope::ui {
namespace {

using retarget::Part;

struct DiagramJoint {
    glm::vec2 place; ///< from the top of the middle line, on the left side
    Part parent;
};

constexpr glm::vec2 diagram_size{260, 280};

/// By Part, up to the fingers.
constexpr std::array<DiagramJoint, 16> diagram_joints{{
    {{0, 146}, Part::Hips},
    {{0, 124}, Part::Hips},
    {{0, 102}, Part::Spine},
    {{0, 80}, Part::Chest},
    {{0, 56}, Part::UpperChest},
    {{0, 28}, Part::Neck},
    {{0, 0}, Part::Jaw},
    {{0, 0}, Part::Eye},
    {{19, 66}, Part::UpperChest},
    {{42, 70}, Part::Shoulder},
    {{64, 106}, Part::UpperArm},
    {{82, 144}, Part::LowerArm},
    {{19, 160}, Part::Hips},
    {{22, 206}, Part::UpperLeg},
    {{24, 252}, Part::LowerLeg},
    {{42, 268}, Part::Foot},
}};

glm::vec2 diagram_place(int role) {
    const int side = retarget::side_of_role(role);
    glm::vec2 place(0);
    if (const int index = role - retarget::finger_role(side, 0, 0); index >= 0) {
        const int finger = index / retarget::finger_joints;
        const float radians = glm::radians(96.0F - 27.0F * static_cast<float>(finger));
        const auto length = static_cast<float>(23 + 10 * (index % retarget::finger_joints));
        place = diagram_joints.at(static_cast<size_t>(Part::Hand)).place +
                glm::vec2(std::sin(radians), std::cos(radians)) * length;
    } else {
        place = diagram_joints.at(static_cast<size_t>(retarget::part_of(role))).place;
    }
    return {side == retarget::left_side ? place.x : -place.x, place.y};
}

int diagram_parent(int role) {
    const int side = retarget::side_of_role(role);
    if (const int index = role - retarget::finger_role(side, 0, 0); index >= 0)
        return index % retarget::finger_joints == 0 ? retarget::role_of(Part::Hand, side) : role - 1;
    return retarget::role_of(diagram_joints.at(static_cast<size_t>(retarget::part_of(role))).parent, side);
}

bool is_in_diagram(int role) {
    return retarget::part_of(role) != Part::Eye && retarget::part_of(role) != Part::Jaw;
}

void draw_joint_dot(const glm::vec2& at, float radius, const retarget::Humanoid& humanoid, int role, bool is_chosen) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    if (humanoid.bones.at(role) == none) {
        draw.AddCircleFilled(im(at), radius, color::well);
        draw.AddCircle(im(at), radius - px(0.5F), retarget::is_required(role) ? color::error : color::faint, 0,
                       px(1.5F));
    } else if (humanoid.doubtful.test(role)) {
        draw.AddCircleFilled(im(at), radius + px(1), color::edited);
        draw_text(at - glm::vec2(text_width("?"), ImGui::GetTextLineHeight()) / 2.0F, FLT_MAX, color::well, "?");
    } else {
        draw.AddCircleFilled(im(at), radius, is_chosen ? color::text : color::accent);
    }
}

} // namespace

std::string title_of_role(int role) {
    std::string title = join(words_of_name(retarget::role_name(role)), " ");
    title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title;
}

int body_diagram(const retarget::Humanoid& humanoid, const Skeleton& bones, const JointChoices& choices,
                 int armed_role) {
    const float width = ImGui::GetContentRegionAvail().x;
    const float scale = std::min(px(1), width / diagram_size.x);
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const glm::vec2 size(width, diagram_size.y * scale + px(4));
    const auto pixel_of = [&](int role) { return corner + glm::vec2(width / 2, 0) + diagram_place(role) * scale; };
    const auto is_finger = [](int role) { return retarget::part_of(role) == Part::Finger; };
    const bool is_clicked = ImGui::InvisibleButton("body.diagram", im(glm::max(size, 1.0F)));

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(im(corner), im(corner + size), color::well, px(4));
    draw.AddCircleFilled(im(pixel_of(retarget::role_of(Part::Head))), 18 * scale, color::control);
    draw_text(corner + px(6), FLT_MAX, color::dim, "Right");
    draw_text(corner + glm::vec2(width - text_width("Left") - px(6), px(6)), FLT_MAX, color::dim, "Left");
    int hovered = none;
    float nearest = ImGui::IsItemHovered() ? px(12) : 0;
    for (int role = 0; role < retarget::role_count; ++role) {
        if (!is_in_diagram(role))
            continue;
        draw.AddLine(im(pixel_of(role)), im(pixel_of(diagram_parent(role))), color::control,
                     (is_finger(role) ? 3 : 10) * scale);
        if (const float distance = glm::distance(pixel_of(role), vec(ImGui::GetIO().MousePos)); distance < nearest) {
            nearest = distance;
            hovered = role;
        }
    }
    for (int role = 0; role < retarget::role_count; ++role) {
        if (!is_in_diagram(role))
            continue;
        const float radius = (is_finger(role) ? 3.5F : 6.5F) * scale;
        draw_joint_dot(pixel_of(role), radius, humanoid, role, choices.contains(retarget::role_name(role)));
        if (role == armed_role || role == hovered)
            draw.AddCircle(im(pixel_of(role)), radius + px(3), role == armed_role ? color::selected : color::text, 0,
                           px(2));
        probe::mark("joint." + retarget::role_name(role), pixel_of(role), pixel_of(role));
    }
    if (hovered != none) {
        const int bone = humanoid.bones.at(hovered);
        tooltip(std::format("{}: {}", title_of_role(hovered), bone == none ? "no bone" : bones[bone].name));
    }
    return is_clicked ? hovered : none;
}

} // namespace rigscope::ui
