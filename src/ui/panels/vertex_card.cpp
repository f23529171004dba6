#include "ui/panels/vertex_card.h"

#include "inspect/weights.h"
#include "ui/toolkit/cut_text.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>

namespace rigscope::ui {
namespace {

void draw_weight_row(const Shown& shown, Controls& controls, const BoneWeight& share) {
    const Bone& bone = shown.instance().model->bones[share.bone];
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos()) + glm::vec2(0, ImGui::GetTextLineHeight() + px(1));
    const float width = ImGui::GetContentRegionAvail().x;
    const bool is_selected = share.bone == shown.selected_bone();
    const std::string name = cut_in_the_middle(short_name(bone, shown.instance().library->rig), width - px(64));
    if (row(std::format("vertex.bone.{}", share.bone), name, is_selected, percent_text(share.weight)))
        controls.select(share.bone);
    if (name != bone.name)
        tooltip(bone.name);
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner),
                                              im(corner + glm::vec2(std::max(width * share.weight, 1.0F), px(2))),
                                              is_selected ? color::selected : color::dim);
}

} // namespace

void VertexCard::mark(const Scene& scene, const std::optional<VertexRef>& vertex, int bone) {
    vertex_.reset();
    if (!vertex)
        return;
    const SharedModel& model = scene.instances[vertex->instance].model;
    if (model->meshes[model->placements[vertex->placement].mesh].skin.influences.empty())
        return;
    vertex_ = vertex;
    model_ = model;
    clicked_bone_ = bone;
}

void VertexCard::draw(const Shown& shown, Controls& controls, const Projection& projection) {
    const SharedModel& model = shown.instance().model;
    if (!vertex_ || vertex_->instance != shown.scene().active || model_.lock() != model)
        return vertex_.reset();
    const std::vector<BoneWeight> weights =
        weights_of_vertex(*model, model->placements[vertex_->placement], vertex_->vertex);
    if (shown.selected_bone() != clicked_bone_ &&
        std::ranges::count(weights, shown.selected_bone(), &BoneWeight::bone) == 0)
        return vertex_.reset();

    const glm::vec2 corner = vec(ImGui::GetWindowPos());
    if (const auto pixel = projection.to_pixel(position_of(shown.scene(), shown.poses(), *vertex_))) {
        ImGui::GetWindowDrawList()->AddRectFilled(im(corner + *pixel - px(4.5F)), im(corner + *pixel + px(4.5F)),
                                                  color::well);
        ImGui::GetWindowDrawList()->AddRectFilled(im(corner + *pixel - px(3)), im(corner + *pixel + px(3)),
                                                  color::edited);
    }
    ImGui::SetNextWindowPos(im(corner + glm::vec2(ImGui::GetWindowWidth() - px(10), px(44))), ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({px(200), 0}, {px(200), std::max(ImGui::GetWindowHeight() - px(150), px(100))});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(6)});
    ImGui::Begin("vertex", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    ImGui::AlignTextToFramePadding();
    bold_label(std::format("Vertex {}", vertex_->vertex));
    tooltip(title_of_vertex(*model, vertex_->placement, vertex_->vertex));
    probe::mark("vertex.title." + title_of_vertex(*model, vertex_->placement, vertex_->vertex));
    same_line_from_right(icon_buttons_width(1));
    if (icon_button("vertex.close", icon::close, "Close", Look::Flat))
        vertex_.reset();
    for (const BoneWeight& share : weights) {
        const IdScope scope(share.bone);
        draw_weight_row(shown, controls, share);
    }
    ImGui::Dummy({0, 0});
    ImGui::End();
}

} // namespace rigscope::ui
