#include "ui/panels/viewport.h"

#include "platform/window.h"
#include "ui/commands.h"
#include "ui/movement_keys.h"
#include "ui/panels/event_marks.h"
#include "ui/toolkit/drawn_icons.h"
#include "ui/toolkit/widgets.h"
#include "view/compose.h"
#include "view/pick.h"

#include <cmath>

namespace rigscope::ui {
namespace {

/// How far the pointer may move in a click.
constexpr float click_slack = 4;

/// For the last item, which is the viewport's surface.
void drag_camera(Camera& camera, float height, bool flies) {
    const ImGuiIO& io = ImGui::GetIO();
    if (!ImGui::IsItemActive() || ImGui::IsItemActivated())
        return;
    const glm::vec2 moved = vec(io.MouseDelta);
    const bool left = ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(click_slack));
    if (io.MouseDown[ImGuiMouseButton_Middle] || (left && io.KeyShift))
        camera.pan(moved / height);
    else if (io.MouseDown[ImGuiMouseButton_Right])
        camera.zoom(std::exp(-(moved.x + moved.y) / px(250)));
    else if (left && flies)
        camera.look_around(glm::vec2(-moved.x, moved.y) * 0.15F / px(1));
    else if (left)
        camera.orbit(glm::vec2(-moved.x, moved.y) * 0.4F / px(1));
}

void draw_view_switches(Controls& controls) {
    const auto drawn_button = [&](const char* id, DrawnIcon icon) {
        command_button(controls, id, "");
        draw_icon(icon);
        flow(icon_buttons_width(1), px(2));
    };
    const auto font_button = [&](const char* id, const char* icon) {
        command_button(controls, id, icon);
        flow(icon_buttons_width(1), px(2));
    };
    drawn_button("view.skeleton", DrawnIcon::Skeleton);
    font_button("view.names", icon::tag);
    drawn_button("view.trail", DrawnIcon::Trail);
    font_button("view.wireframe", icon::wireframe);
    drawn_button("view.weights", DrawnIcon::Weights);
    drawn_button("view.ruler", DrawnIcon::Ruler);
    command_button(controls, "view.frame_all", icon::frame);
}

void draw_toolbar(const Shown& shown, Controls& controls, Tools& tools, const Ruler& ruler) {
    command_buttons(controls, {{"pose.select", icon::pointer},
                               {"pose.move", icon::move},
                               {"pose.rotate", icon::rotate},
                               {"pose.scale", icon::scale},
                               {"pose.pull", icon::hand}});
    flow(px(100), px(10));
    const Command& space = command("pose.space");
    if (button(space.id, std::array{"Local", "Parent", "World"}.at(static_cast<size_t>(tools.gizmo_space)), Look::Plain,
               px(64)))
        controls.run(space);
    tooltip(tip_for(space));
    ImGui::SameLine(0, px(2));
    command_button(controls, "pose.snap", icon::magnet);
    flow(icon_buttons_width(7), px(10));
    draw_view_switches(controls);
    if (tools.measures) {
        flow(px(200), px(10));
        tools.measures = !button("ruler.stop", ruler.caption(), Look::Lit);
    }
    if (!shown.scene().display.hidden_maps.empty()) {
        flow(px(140), px(10));
        if (button("maps.show_all", std::format("{} Show all maps", icon::image), Look::Lit))
            controls.run("all-maps");
    }
    if (tools.movement != Movement::None) {
        flow(px(220), px(10));
        std::string keys = tools.movement == Movement::Fly ? "Flying:" : "Driving:";
        for (const char place : places_of_keys(tools.movement))
            keys += ' ' + Window::label_of_place(place);
        if (button("movement.stop", keys + ". Esc stops", Look::Lit))
            tools.movement = Movement::None;
    }
    if (const Command& show_all = command("view.show_all"); controls.is_enabled(show_all)) {
        flow(px(140), px(10));
        if (button(show_all.id, std::format("{} Show everything", icon::eye), Look::Lit))
            controls.run(show_all);
        tooltip(tip_for(show_all));
    }
}

/// Returns whether it did. While some other part is selected, the click lets go of that instead.
bool point_turret_at(const glm::vec2& pixel, const Projection& projection, const Shown& shown, Controls& controls) {
    const VehicleControl* const turret = first_control(shown.vehicle_controls(), VehicleControl::Kind::Turret);
    if (turret == nullptr || (shown.has_selection() && !in_subtree(shown.instance().model->bones,
                                                                   turret->hinges[0].bone, shown.selected_bone())))
        return false;
    const std::optional<glm::vec3> point = ground_at(shown.scene(), projection, pixel);
    if (point)
        controls.run("point-turret", *point);
    return point.has_value();
}

/// For tests: the middle of each mesh and the selected bone's pivot, to click on.
void mark_meshes(const Shown& shown, const Projection& projection, const glm::vec2& corner) {
    const Model& model = *shown.instance().model;
    if (shown.has_selection()) {
        if (const auto pixel = projection.to_pixel(shown.pose().world.pivots[shown.selected_bone()]))
            probe::mark("selected_joint", corner + *pixel, corner + *pixel);
    }
    for (size_t i = 0; probe::report_path() != nullptr && i < model.placements.size(); ++i) {
        const Placement& placement = model.placements[i];
        const glm::mat4 to_world = shown.pose().world.bone_to_world[placement.bone] * placement.mesh_to_bone;
        if (const auto pixel =
                projection.to_pixel(transform_point(to_world, model.meshes[placement.mesh].bounds.center())))
            probe::mark(std::format("part.{}", placement.bone), corner + *pixel, corner + *pixel);
    }
}

} // namespace

void Viewport::handle_pointer(const Shown& shown, Controls& controls, Tools& tools, Attention& attention) {
    const ImGuiIO& io = ImGui::GetIO();
    const Scene& scene = shown.scene();
    const Projection projection(scene, size_);
    Camera camera = scene.camera;
    if (ImGui::IsItemHovered() && io.MouseWheel != 0)
        camera.zoom(std::pow(0.87F, io.MouseWheel));
    const bool picks_joint = tools.body.role != none && tools.body.is_in_view(ImGui::GetFrameCount());
    const bool is_on_the_gizmo =
        !tools.measures && !picks_joint && manipulator_.handle_input(shown, controls, tools, projection, corner_);
    if (!is_on_the_gizmo)
        drag_camera(camera, static_cast<float>(size_.y), tools.movement == Movement::Fly);
    if (camera != scene.camera)
        controls.run(call_for(within_limits(camera)));
    if (is_on_the_gizmo || !ImGui::IsItemHovered() || ImGui::IsItemActive())
        return;

    const bool clicked = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !io.KeyAlt &&
                         io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < px(click_slack) * px(click_slack);
    const glm::vec2 pixel = vec(io.MousePos) - glm::vec2(corner_);
    if (tools.measures)
        return ruler_.point_at(shown, projection, pixel, clicked);
    if (picks_joint)
        return source_.pick_joint(shown, controls, tools.body, attention, projection, clicked);
    for (int target = 0; target < std::ssize(scene.targets); ++target) {
        const glm::vec3 position = target_position(scene, target, scene.clock.time_seconds);
        if (projection.pixels_from_segment(pixel, position, position) > px(12))
            continue;
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        if (clicked)
            controls.take_target(target);
        return;
    }
    const std::tuple subject(pixel, scene.camera, scene.clock.playing ? 0 : scene.clock.time_seconds,
                             shown.instance().model.get(), scene.instances.size());
    if (std::exchange(picked_for_, subject) != subject || clicked)
        picked_ = pick(scene, shown.poses(), projection, pixel, px(1));
    if (picked_.bone != none && picked_.bone < std::ssize(scene.instances[picked_.instance].model->bones))
        attention.hovered = picked_;
    if (clicked && picked_.bone == none && tools.grip.kind != Grip::Kind::Instance &&
        point_turret_at(pixel, projection, shown, controls))
        return;
    if (clicked) {
        controls.select(picked_.bone != none ? picked_ : BoneRef{scene.active, none});
        vertex_card_.mark(scene, pick_vertex(scene, shown.poses(), projection, pixel, px(1)), picked_.bone);
    }
}

void Viewport::take_input(const Shown& shown, Controls& controls, Tools& tools, Attention& attention) {
    corner_ = vec(ImGui::GetWindowPos());
    size_ = glm::max(glm::ivec2(vec(ImGui::GetWindowSize())), 1);
    attention.viewport_aspect = static_cast<float>(size_.x) / static_cast<float>(size_.y);
    if (std::exchange(attention.wants_framing, false))
        controls.run("frame-all", attention.viewport_aspect);

    // ImGui gives the pointer to the first item under it, so the controls come before the surface.
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.ChannelsSplit(2);
    draw.ChannelsSetCurrent(1);
    draw_toolbar(shown, controls, tools, ruler_);
    draw_axis_widget(shown.scene().camera, glm::vec2(corner_ + size_) - px(52), controls);
    ImGui::SetCursorPos({0, 0});
    ImGui::InvisibleButton("surface", im(size_),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    probe::mark("viewport");
    handle_pointer(shown, controls, tools, attention);
}

void Viewport::draw_marks(const Shown& shown, Controls& controls, const Tools& tools, const Attention& attention) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.ChannelsSetCurrent(0);
    const Projection projection(shown.scene(), size_);
    mark_meshes(shown, projection, corner_);
    draw_bone_names(shown, attention.hovered, projection);
    source_.draw(shown, tools.body, projection);
    legend_.draw(shown, attention.hovered);
    draw_grid_scale(shown.scene(), projection);
    draw_event_banner(shown.scene());
    if (tools.measures)
        ruler_.draw(shown, projection);
    else
        ruler_ = {};
    draw.ChannelsMerge();
    comparison_.draw(shown, controls, projection);
    vertex_card_.draw(shown, controls, projection);
}

void Viewport::compose_picture(const Shown& shown, const Tools& tools, const Attention& attention, DrawList& list) {
    compose(shown.scene(), shown.poses(),
            {.size = size_,
             .display_scale = px(1),
             .show_selection = true,
             .show_selected_axes = !manipulator_.shows(shown, tools),
             .hovered = attention.hovered},
            list);
    const Projection projection(shown.scene(), size_);
    Sketch sketch(projection, px(1), list.overlay);
    onion_skins_.add_to(shown.scene(), sketch, list);
    trail_.sketch(shown.scene(), sketch);
    if (!tools.measures)
        manipulator_.sketch(shown, tools, projection, sketch);
}

} // namespace rigscope::ui
