#include "ui/panels/manipulator.h"

#include "document/humanoid_of.h"
#include "scene/limb_edit.h"
#include "ui/toolkit/widgets.h"
#include "view/driver_marks.h"

namespace rigscope::ui {
namespace {

BoneEdit edit_after(const WorldEditor& editor, const GizmoDrag& drag) {
    const glm::vec3 axis = drag.gizmo().axis_of(drag.handle());
    switch (drag.gizmo().tool) {
    case Tool::Move: return editor.moved(drag.offset());
    case Tool::Scale: return editor.scaled(drag.handle() == view_handle ? glm::vec3(0) : axis, drag.factor());
    default: return drag.angle_degrees() == 0 ? editor.original() : editor.turned(axis, drag.angle_degrees());
    }
}

Call call_for_bone(const std::string& bone, const WorldEditor& editor, const GizmoDrag& drag) {
    const BoneEdit edit = edit_after(editor, drag);
    switch (drag.gizmo().tool) {
    case Tool::Move: return call_of("edit", bone, assignment("local.move", edit.in(Space::Local).move));
    case Tool::Scale: return call_of("edit", bone, assignment("scale", edit.scale));
    default: return call_of("edit", bone, assignment("local.turn", edit.in(Space::Local).turn_degrees));
    }
}

Call call_for_limb(const std::string& end, const GizmoDrag& drag) {
    return call_of("pull", end, drag.gizmo().pivot + drag.offset());
}

Call call_for_instance(BoneTransform transform, const WorldEditor& editor, const GizmoDrag& drag) {
    apply_edits({{0, edit_after(editor, drag)}}, {&transform, 1});
    switch (drag.gizmo().tool) {
    case Tool::Move: return call_of("set", assignment("position", transform.translation));
    case Tool::Scale: return call_of("set", assignment("scale", transform.scale));
    default: return call_of("set", assignment("rotation", stored_degrees(transform.rotation)));
    }
}

/// The gizmo is on the posed bone, while the call names a point of the model at rest.
std::function<Call(const GizmoDrag&)> pivot_mover(const Shown& shown) {
    const int bone = shown.selected_bone();
    const WorldPose rest = rest_pose(*shown.instance().model).world;
    const glm::mat3 to_rest(rest.bone_to_world[bone] * inverse_or_identity(shown.pose().world.bone_to_world[bone]));
    return [word = shown.bone_word(bone), start = rest.pivots[bone], to_rest](const GizmoDrag& drag) {
        return call_of("pivot", assignment(word, start + to_rest * drag.offset()));
    };
}

/// The hands and feet that can be pulled.
std::vector<int> limb_ends(const Skeleton& bones, const retarget::Humanoid& humanoid) {
    std::vector<int> ends;
    for (int side = 0; humanoid.is_whole() && side < 2; ++side)
        ends.insert(ends.end(), {humanoid(retarget::Part::Hand, side), humanoid(retarget::Part::Foot, side)});
    std::erase_if(ends, [&](int end) { return !limb_ending_at(bones, humanoid, end); });
    return ends;
}

bool pulls_bones(const Tools& tools) {
    return tools.tool == Tool::Pull && tools.grip.kind == Grip::Kind::Bone && tools.movement == Movement::None;
}

/// An aim would undo any turn of its bones, so they are turned by dragging its target.
Grip grip_of(const Shown& shown, const Tools& tools) {
    if (tools.grip.kind == Grip::Kind::Bone && tools.tool == Tool::Rotate && shown.has_selection()) {
        for (const Aim& aim : shown.instance().setup.drivers.aims) {
            if (aim.yaw_bone == shown.selected_bone() || aim.pitch_bone == shown.selected_bone())
                return {Grip::Kind::Target, aim.target};
        }
    }
    return tools.grip;
}

WorldEditor editor_for(const Shown& shown, const Tools& tools) {
    if (grip_of(shown, tools).kind == Grip::Kind::Instance)
        return {shown.instance().setup.placement,
                shown.pose().world.model_to_world *
                    to_matrix({.scale = handedness_scale(shown.instance().model->source)})};
    return {shown.instance(), shown.pose(), shown.selected_bone(), shown.scene().clock.time_seconds};
}

void draw_amount(const GizmoDrag& drag) {
    const Tool tool = drag.gizmo().tool;
    const float along = drag.handle() == view_handle ? glm::length(drag.offset())
                                                     : glm::dot(drag.offset(), drag.gizmo().axis_of(drag.handle()));
    const std::string text = tool == Tool::Rotate ? compact_number(drag.angle_degrees()) + "°"
                             : tool == Tool::Move ? compact_number(along)
                                                  : compact_number(drag.factor()) + "×";
    const glm::vec2 corner = vec(ImGui::GetMousePos()) + glm::vec2(px(18), px(14));
    const glm::vec2 size(text_width(text) + px(14), ImGui::GetFrameHeight());
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + size), faded(color::well, 0.9F), px(4));
    draw_text(corner + vec(ImGui::GetStyle().FramePadding), corner.x + size.x, color::edited, text);
    probe::mark("gizmo.amount." + text, corner, corner + size);
}

/// For the last item, which is the viewport's surface: whether the pointer is over it, and does not move the camera.
bool is_pointer_free() {
    const bool moves_camera = ImGui::GetIO().KeyAlt || (ImGui::IsItemActive() && !ImGui::IsItemActivated());
    return ImGui::IsItemHovered() && !moves_camera && !ImGui::IsItemDeactivated();
}

void sketch_limbs(const Shown& shown, const retarget::Humanoid& humanoid, int hot_end, Sketch& sketch) {
    constexpr Color outline(16, 18, 22, 220);
    constexpr Color lit(255, 214, 102, 255);
    const Skeleton& bones = shown.instance().model->bones;
    const std::vector<glm::vec3>& at = shown.pose().world.pivots;
    if (shown.has_selection()) {
        if (const Result<TwoBones> limb = limb_ending_at(bones, humanoid, shown.selected_bone())) {
            const std::array joints{at[limb->upper], at[limb->middle], at[limb->end]};
            sketch.path(joints, 4, outline);
            sketch.path(joints, 2, lit);
        }
    }
    for (const int end : limb_ends(bones, humanoid)) {
        sketch.dot(at[end], end == hot_end ? 9.5F : 7.5F, outline);
        sketch.dot(at[end], end == hot_end ? 8 : 6, end == hot_end ? Color(255) : lit);
    }
}

/// For tests: each handle, and each ring an eighth of a turn further on.
void mark_handles(const Gizmo& gizmo, const Projection& projection, const glm::vec2& corner) {
    for (int handle = 0; probe::report_path() != nullptr && handle <= view_handle; ++handle) {
        for (const int degrees : {0, 45}) {
            if (const std::optional<glm::vec2> pixel =
                    projection.to_pixel(gizmo.point_of(handle, static_cast<float>(degrees))))
                probe::mark(std::format("gizmo.{}.{}", "xyzv"[handle], degrees), corner + *pixel, corner + *pixel);
        }
    }
}

} // namespace

bool Manipulator::can_pull(const Shown& shown) const {
    return shown.has_selection() && studied_.lock() == shown.instance().library &&
           limb_ending_at(shown.instance().model->bones, humanoid_, shown.selected_bone());
}

bool Manipulator::shows(const Shown& shown, const Tools& tools) const {
    if (pulls_bones(tools))
        return can_pull(shown);
    if (grip_of(shown, tools).kind == Grip::Kind::Target)
        return grip_of(shown, tools).target < std::ssize(shown.scene().targets);
    if (tools.grip.kind == Grip::Kind::Pivot)
        return shown.has_selection();
    return tools.tool != Tool::Select && shown.is_open() && tools.movement == Movement::None &&
           (shown.has_selection() || grip_of(shown, tools).kind == Grip::Kind::Instance);
}

Gizmo Manipulator::gizmo_for(const Shown& shown, const Tools& tools, const Projection& projection) const {
    const Scene& scene = shown.scene();
    if (grip_of(shown, tools).kind == Grip::Kind::Target)
        return {Tool::Move, target_position(scene, grip_of(shown, tools).target, scene.clock.time_seconds),
                glm::mat3(1), projection, px(1)};
    if (tools.grip.kind == Grip::Kind::Pivot)
        return {Tool::Move,
                drag_ && !drag_->cancelled ? drag_->gesture.gizmo().pivot + drag_->gesture.offset()
                                           : shown.pose().world.pivots[shown.selected_bone()],
                glm::mat3(1), projection, px(1)};
    if (pulls_bones(tools))
        return {Tool::Move, shown.pose().world.pivots[shown.selected_bone()], glm::mat3(1), projection, px(1)};
    const WorldEditor editor = editor_for(shown, tools);
    // A ring must not turn away under the pointer.
    return {tools.tool == Tool::Pull ? Tool::Move : tools.tool, editor.pivot(),
            drag_ ? drag_->gesture.gizmo().axes : editor.axes_of(tools.gizmo_space), projection, px(1)};
}

void Manipulator::pull_by(const Shown& shown, int bone) {
    drag_->call_for = std::bind_front(call_for_limb, shown.bone_word(bone));
    drag_->last_call = call_for_limb(shown.bone_word(bone), drag_->gesture); // a mere click edits nothing
}

void Manipulator::begin_drag(const Shown& shown, Tools& tools, const GizmoDrag& gesture) {
    drag_ = {gesture, {}, shown.instance().model};
    const Grip grip = grip_of(shown, tools);
    if (grip.kind == Grip::Kind::Target) {
        drag_->call_for = [grip, start = shown.scene().targets[grip.target].position](const GizmoDrag& drag) {
            return call_of("set", assignment(std::format("targets.{}.position", grip.target), start + drag.offset()));
        };
    } else if (grip.kind == Grip::Kind::Pivot) {
        drag_->call_for = pivot_mover(shown);
        drag_->waits_for_release = true;
    } else if (grip.kind == Grip::Kind::Instance) {
        drag_->call_for =
            std::bind_front(call_for_instance, shown.instance().setup.placement, editor_for(shown, tools));
    } else if (pulls_bones(tools)) {
        pull_by(shown, shown.selected_bone());
    } else {
        drag_->call_for =
            std::bind_front(call_for_bone, shown.bone_word(shown.selected_bone()), editor_for(shown, tools));
        tools.slider_space = Space::Local; // which is where the gizmo's edits go
    }
}

void Manipulator::continue_drag(const Shown& shown, Controls& controls, bool snaps, const glm::vec2& pixel) {
    drag_->cancelled |= shown.instance().model != drag_->model; // a reload may have moved the bone
    if (drag_->cancelled)
        return;
    if (pressed_escape()) {
        controls.cancel_step();
        drag_->cancelled = true;
        return;
    }
    drag_->gesture.update(pixel, snaps != ImGui::GetIO().KeyCtrl);
    if (Call call = drag_->call_for(drag_->gesture); !drag_->waits_for_release && call != drag_->last_call)
        controls.run(drag_->last_call = std::move(call));
    draw_amount(drag_->gesture);
}

bool Manipulator::take_limb_end(const Shown& shown, Controls& controls, const Projection& projection,
                                const glm::vec2& corner) {
    const glm::vec2 pixel = vec(ImGui::GetMousePos()) - corner;
    float nearest = px(14);
    for (const int end : limb_ends(shown.instance().model->bones, humanoid_)) {
        const std::optional<glm::vec2> at = projection.to_pixel(shown.pose().world.pivots[end]);
        if (!at)
            continue;
        probe::mark(std::format("limb_end.{}", end), corner + *at, corner + *at);
        if (is_pointer_free() && glm::distance(*at, pixel) < nearest) {
            nearest = glm::distance(*at, pixel);
            hot_end_ = end;
        }
    }
    if (hot_end_ == shown.selected_bone()) // it has the gizmo
        hot_end_ = none;
    if (hot_end_ != none && ImGui::IsItemClicked()) {
        controls.select(hot_end_);
        const Gizmo gizmo(Tool::Move, shown.pose().world.pivots[hot_end_], glm::mat3(1), projection, px(1));
        drag_ = {{gizmo, view_handle, projection, pixel}, {}, shown.instance().model};
        pull_by(shown, hot_end_);
        hot_handle_ = view_handle;
    }
    return hot_end_ != none;
}

bool Manipulator::handle_input(const Shown& shown, Controls& controls, Tools& tools, const Projection& projection,
                               const glm::vec2& corner) {
    const glm::vec2 pixel = vec(ImGui::GetMousePos()) - corner;
    if (drag_ && ImGui::IsItemActive()) {
        continue_drag(shown, controls, tools.snaps, pixel);
        return true;
    }
    if (drag_ && drag_->waits_for_release && !drag_->cancelled && drag_->gesture.offset() != glm::vec3(0))
        controls.run(drag_->call_for(drag_->gesture));
    const bool was_dragging = std::exchange(drag_, std::nullopt).has_value();
    hot_handle_ = hot_end_ = none;
    if (pulls_bones(tools)) {
        if (std::exchange(studied_, shown.instance().library).lock() != shown.instance().library)
            humanoid_ = humanoid_of(shown.instance());
        if (take_limb_end(shown, controls, projection, corner))
            return true;
    }
    if (!shows(shown, tools))
        return was_dragging;

    const Gizmo gizmo = gizmo_for(shown, tools, projection);
    mark_handles(gizmo, projection, corner);
    if (is_pointer_free())
        hot_handle_ = gizmo.handle_at(projection, pixel);
    if (hot_handle_ != none && ImGui::IsItemClicked())
        begin_drag(shown, tools, {gizmo, hot_handle_, projection, pixel});
    return was_dragging || hot_handle_ != none;
}

void Manipulator::sketch(const Shown& shown, const Tools& tools, const Projection& projection, Sketch& sketch) const {
    if (pulls_bones(tools) && studied_.lock() == shown.instance().library)
        sketch_limbs(shown, humanoid_, hot_end_, sketch);
    if (!shows(shown, tools))
        return;
    const Gizmo gizmo = gizmo_for(shown, tools, projection);
    if (gizmo.tool == Tool::Rotate)
        sketch_limits(shown.scene(), shown.pose(), gizmo, sketch);
    sketch_gizmo(gizmo, hot_handle_, drag_ && !drag_->cancelled ? &drag_->gesture : nullptr, sketch);
}

} // namespace rigscope::ui
