#include "ui/panels/bone_tree.h"

#include "base/text.h"
#include "render/skin_colors.h"
#include "scene/bone_search.h"
#include "ui/panels/panels.h"
#include "ui/toolkit/cut_text.h"
#include "ui/toolkit/form.h"
#include "view/bone_shapes.h"

#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

float row_height() {
    return std::round(ImGui::GetTextLineHeight() + px(6));
}

/// As the viewport colours the bone, or its skin.
ImU32 color_of_icon(const Shown& shown, int bone) {
    const Instance& instance = shown.instance();
    if (shown.scene().display.surface == SurfaceMode::Bones)
        return packed(color_of_bone(bone));
    switch (instance.model->bones[bone].kind) {
    case BoneKind::Joint: return packed(color_of_side(instance.library->rig.sides[bone]));
    case BoneKind::Mesh: return IM_COL32(120, 204, 168, 255);
    case BoneKind::Camera:
    case BoneKind::Light: return IM_COL32(206, 160, 240, 255);
    case BoneKind::Empty: break;
    }
    return color::dim;
}

void draw_instance_choice(const Shown& shown, Controls& controls) {
    const Scene& scene = shown.scene();
    if (scene.instances.size() < 2)
        return;
    const auto name_of_instance = [&](int i) {
        return std::format("{}  {}", shown.instance_number(i), scene.instances[i].setup.name);
    };
    if (int chosen = scene.active; combo("instance", static_cast<int>(scene.instances.size()), name_of_instance, chosen,
                                         ImGui::GetContentRegionAvail().x))
        controls.select({chosen, none});
}

} // namespace

const char* icon_of(BoneKind kind) {
    switch (kind) {
    case BoneKind::Joint: return icon::joint;
    case BoneKind::Mesh: return icon::mesh;
    case BoneKind::Camera: return icon::camera;
    case BoneKind::Light: return icon::light;
    case BoneKind::Empty: break;
    }
    return icon::empty;
}

void BoneTree::adopt(const Instance& instance) {
    model_ = instance.model;
    depths_.clear();
    for (const Bone& bone : instance.model->bones)
        depths_.push_back(bone.parent == none ? 0 : depths_[bone.parent] + 1);
    collapsed_.assign(depths_.size(), false);
    search_.clear();
    idle_exception_ = none;
    list_rows(instance);
}

/// A search lists the bones that match, and their ancestors.
void BoneTree::list_rows(const Instance& instance) {
    const Skeleton& bones = instance.model->bones;
    const auto count = static_cast<int>(bones.size());
    const bool searches = !trim(search_).empty();
    matches_ = search_bones(instance, search_);
    if (!lists_idle_)
        std::erase_if(matches_,
                      [&](int bone) { return instance.library->rig.idle[bone] != 0 && bone != idle_exception_; });
    std::vector<bool> listed(bones.size());
    for (const int match : matches_) {
        for (int bone = match; bone != none && !listed[bone]; bone = bones[bone].parent)
            listed[bone] = true;
    }
    rows_.clear();
    for (int bone = 0; bone < count; bone = collapsed_[bone] && !searches ? bones[bone].subtree_end : bone + 1) {
        if (listed[bone])
            rows_.push_back(bone);
    }
}

/// It goes round at the ends.
void BoneTree::walk_results(const Shown& shown, Controls& controls, int step) {
    if (matches_.empty())
        return;
    const int from = shown.selected_bone();
    const ptrdiff_t place = step > 0 ? std::ranges::upper_bound(matches_, from) - matches_.begin()
                                     : std::ranges::lower_bound(matches_, from) - matches_.begin() - 1;
    controls.select(matches_[(place + std::ssize(matches_)) % std::ssize(matches_)]);
}

void BoneTree::draw_search(const Shown& shown, Controls& controls, Attention& attention) {
    const auto idle_count = static_cast<size_t>(std::ranges::count(shown.instance().library->rig.idle, 1));
    if (std::exchange(attention.wants_search, false))
        ImGui::SetKeyboardFocusHere();
    const bool can_clear = !search_.empty();
    const float width = share_of_line(1, (can_clear ? 1 : 0) + (idle_count > 0 ? 1 : 0));
    bool changed = text_field("tree.search", search_, "Search bones", width);
    if (ImGui::IsItemActive() && key_was_pressed(ImGuiKey_DownArrow))
        walk_results(shown, controls, 1);
    if (ImGui::IsItemActive() && key_was_pressed(ImGuiKey_UpArrow))
        walk_results(shown, controls, -1);
    if (ImGui::IsItemDeactivated() && pressed_enter() && !search_.empty() && !matches_.empty() &&
        !std::ranges::binary_search(matches_, shown.selected_bone()))
        controls.select(matches_[0]);
    if (can_clear) {
        ImGui::SameLine();
        if (icon_button("tree.clear", icon::close, "Clear the search")) {
            search_.clear();
            changed = true;
            attention.wants_selection_shown = shown.has_selection();
        }
    }
    if (idle_count > 0) {
        ImGui::SameLine();
        const std::string tip = std::format("{} the {} nothing", lists_idle_ ? "Hide" : "Show",
                                            counted(idle_count, "bone that moves", "bones that move"));
        if (icon_button("tree.idle", icon::filter, tip, lit_if(!lists_idle_, Look::Flat)))
            controls.set("display.idle_bones", !lists_idle_);
    }
    if (std::exchange(lists_idle_, shown.scene().display.idle_bones) != shown.scene().display.idle_bones) {
        idle_exception_ = none;
        changed = true;
    }
    if (changed)
        list_rows(shown.instance());
}

void BoneTree::show_selection(const Instance& instance, int bone) {
    const Skeleton& bones = instance.model->bones;
    if (!std::ranges::binary_search(rows_, bone)) {
        for (int above = bones[bone].parent; above != none; above = bones[above].parent)
            collapsed_[above] = false;
        search_.clear();
        idle_exception_ = bone;
        list_rows(instance);
    }
    const float top = static_cast<float>(std::ranges::lower_bound(rows_, bone) - rows_.begin()) * row_height();
    if (top < ImGui::GetScrollY() || top + row_height() > ImGui::GetScrollY() + ImGui::GetWindowHeight())
        ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2);
}

void BoneTree::draw_row(const Shown& shown, Controls& controls, Attention& attention, int bone, float indent) {
    const Instance& instance = shown.instance();
    const Bone& data = instance.model->bones[bone];
    const IdScope scope(bone);
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    float right = corner.x + ImGui::GetContentRegionAvail().x - px(4);
    const float y = corner.y + px(3);
    const float arrow_x = corner.x + indent;
    const bool folds = data.subtree_end > bone + 1 && search_.empty();

    const bool pressed = ImGui::Selectable("##row", bone == shown.selected_bone(),
                                           ImGuiSelectableFlags_AllowDoubleClick, {0, row_height()});
    probe::mark(std::format("bone.{}", bone));
    probe::mark(std::format("bone.{}.fold", bone), {arrow_x, corner.y}, {arrow_x + px(16), corner.y + row_height()});
    if (ImGui::IsItemHovered())
        attention.hovered = {shown.scene().active, bone};
    if (pressed && folds && std::abs(ImGui::GetMousePos().x - arrow_x - px(8)) < px(9))
        collapsed_[bone] = !collapsed_[bone];
    else if (pressed && ImGui::IsMouseDoubleClicked(0))
        controls.run("frame-selection", attention.viewport_aspect);
    else if (pressed)
        controls.select(bone);

    const auto draw_mark = [&](const std::string& mark, ImU32 mark_color) {
        draw_text({right - text_width(mark), y}, right, mark_color, mark);
        right -= text_width(mark) + px(5);
    };
    const bool edited = instance.setup.edits.contains(bone);
    const bool hidden = shown.pose().local.visible[bone] == 0 || shown.pose().concealed[bone] != 0;
    draw_mark(std::to_string(bone), color::dim);
    if (edited)
        draw_mark(icon::pencil, color::edited);
    if (hidden)
        draw_mark(icon::eye_shut, color::dim);
    if (folds)
        draw_text({arrow_x, y}, right, color::dim, collapsed_[bone] ? icon::collapsed : icon::expanded);
    const bool idle = instance.library->rig.idle[bone] != 0;
    draw_text({arrow_x + px(15), y}, right, faded(color_of_icon(shown, bone), idle ? 0.4F : 1), icon_of(data.kind));
    const bool stands_out = std::ranges::binary_search(matches_, bone) && !hidden;
    const ImU32 name_color = edited ? color::edited : faded(stands_out ? color::text : color::dim, idle ? 0.55F : 1);
    const std::string name = cut_in_the_middle(short_name(data, instance.library->rig), right - arrow_x - px(33));
    draw_text({arrow_x + px(33), y}, right, name_color, name);
    if (name != data.name || idle)
        tooltip(data.name + (idle ? " – moves nothing" : ""));
}

void BoneTree::draw(const Shown& shown, Controls& controls, Attention& attention) {
    draw_instance_choice(shown, controls);
    const SharedModel& model = shown.instance().model;
    if (model_.lock() != model)
        adopt(shown.instance());
    draw_search(shown, controls, attention);

    ImGui::BeginChild("rows");
    if (std::exchange(attention.wants_selection_shown, false) && shown.has_selection())
        show_selection(shown.instance(), shown.selected_bone());
    const std::vector<bool> was_collapsed = collapsed_;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.size()), row_height());
    while (clipper.Step()) {
        const std::span in_view(rows_.begin() + clipper.DisplayStart, rows_.begin() + clipper.DisplayEnd);
        if (in_view.empty())
            continue;
        // Depth is shown relative to the rows in view, so that names in a long chain stay readable.
        const auto [shallowest, deepest] = std::ranges::minmax(in_view, {}, [&](int bone) { return depths_[bone]; });
        const float room = std::max(ImGui::GetContentRegionAvail().x - px(180), px(20));
        const int base = px(12) * static_cast<float>(depths_[deepest]) <= room ? 0 : depths_[shallowest];
        const float step = std::min(px(12), room / static_cast<float>(std::max(depths_[deepest] - base, 1)));
        for (const int bone : in_view)
            draw_row(shown, controls, attention, bone, step * static_cast<float>(depths_[bone] - base));
    }
    ImGui::PopStyleVar();
    if (rows_.empty())
        label("No bone matches.", color::dim);
    ImGui::EndChild();
    if (collapsed_ != was_collapsed)
        list_rows(shown.instance());
}

} // namespace rigscope::ui
