#include "ui/panels/texture_viewer.h"

#include "image/texture_image.h"
#include "inspect/material_diff.h"
#include "inspect/material_facts.h"
#include "model/index.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

/// Behind what is transparent.
void draw_chequers(const glm::vec2& low, const glm::vec2& high) {
    const float side = std::round(px(14));
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(im(low), im(high), IM_COL32(84, 86, 92, 255));
    const glm::ivec2 count = glm::ceil((high - low) / side);
    for (int y = 0; y < count.y; ++y) {
        for (int x = y % 2; x < count.x; x += 2) {
            const glm::vec2 corner = low + glm::vec2(x, y) * side;
            draw.AddRectFilled(im(corner), im(glm::min(corner + side, high)), IM_COL32(58, 60, 66, 255));
        }
    }
}

void draw_texel_tip(const Image& image, const glm::vec2& share) {
    if (share.x < 0 || share.y < 0 || share.x >= 1 || share.y >= 1)
        return;
    const glm::ivec2 size(image.width, image.height);
    const glm::ivec2 texel = glm::min(glm::ivec2(share * glm::vec2(size)), size - 1);
    const uint8_t* const rgba = &image.pixels[(static_cast<size_t>(texel.y) * image.width + texel.x) * 4];
    tooltip(std::format("{}, {}\nR {}  G {}  B {}  A {}", texel.x, texel.y, rgba[0], rgba[1], rgba[2], rgba[3]));
}

} // namespace

void TextureViewer::adopt(const SharedModel& model, int texture) {
    model_ = model;
    texture_ = texture;
    zoom_ = 1;
    middle_ = glm::vec2(0.5F);
    image_ = image_of(model->textures[texture]);
    edges_ = uv_layout(*model, texture);
    picture_.reset();
    traced_.reset();
    slots_ = describe_slots(*model, texture);
}

void TextureViewer::draw_choices(const Model& model, int& texture) {
    if (segmented("texture.channel", {"All", "R", "G", "B", "A"}, channel_, px(190)))
        picture_.reset();
    ImGui::SameLine(0, px(14));
    checkbox("texture.uvs", "UV layout", shows_uvs_);
    ImGui::SameLine(0, px(14));
    if (button("texture.fit", "Fit")) {
        zoom_ = 1;
        middle_ = glm::vec2(0.5F);
    }
    tooltip("The wheel zooms, and a drag pans");
    same_line_from_right(icon_buttons_width(2) + px(80));
    for (const int step : {-1, 1}) {
        int other = texture_ + step;
        while (is_index_of(other, model.textures) && !model.textures[other].found())
            other += step;
        const EnabledIf enabled(is_index_of(other, model.textures));
        if (step < 0 ? icon_button("texture.previous", icon::previous, "The previous texture")
                     : icon_button("texture.next", icon::next, "The next texture"))
            texture = other;
        ImGui::SameLine();
    }
    if (button("texture.close", "Close", Look::Plain, ImGui::GetContentRegionAvail().x) || pressed_escape())
        texture = none;
}

void TextureViewer::draw_canvas(const Image& image, const glm::vec2& size) {
    const glm::vec2 low = glm::floor(vec(ImGui::GetCursorScreenPos()));
    ImGui::InvisibleButton("canvas", im(size));
    probe::mark("texture.canvas");
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 texels(image.width, image.height);
    const float fitted = std::min(size.x / texels.x, size.y / texels.y);
    const glm::vec2 pointer = vec(io.MousePos) - low - size / 2.0F;
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const float before = zoom_;
        zoom_ = std::clamp(zoom_ * std::pow(1.3F, io.MouseWheel), 0.5F, std::max(px(48) / fitted, 1.0F));
        middle_ += pointer / (texels * fitted) * (1 / before - 1 / zoom_);
    }
    const glm::vec2 extent = texels * fitted * zoom_;
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated())
        middle_ -= vec(io.MouseDelta) / extent;
    middle_ = glm::clamp(middle_, 0.0F, 1.0F);
    const glm::vec2 corner = size / 2.0F - middle_ * extent;
    draw_texel_tip(image, middle_ + pointer / extent);

    if (!picture_ && channel_ == 0)
        picture_.emplace(image);
    else if (!picture_)
        picture_.emplace(channel_as_grey(image, static_cast<ColorChannel>(channel_ - 1)));
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.PushClipRect(im(low), im(low + size), true);
    draw.AddRectFilled(im(low), im(low + size), color::well);
    draw_chequers(low + glm::max(corner, 0.0F), low + glm::min(corner + extent, size));
    picture_->draw(low + corner, low + corner + extent);
    if (shows_uvs_) {
        if (const std::array view{size, corner, extent}; std::exchange(traced_for_, view) != view || !traced_)
            traced_.emplace(trace_uv_layout(edges_, size, corner, extent));
        traced_->draw(low + 1.0F, low + size + 1.0F, IM_COL32(0, 0, 0, 110));
        traced_->draw(low, low + size, IM_COL32(130, 255, 214, 190));
    }
    draw.PopClipRect();
}

void TextureViewer::draw(const Shown& shown, int& texture) {
    const SharedModel model = shown.is_open() ? shown.instance().model : nullptr;
    if (!model || !is_index_of(texture, model->textures) || !model->textures[texture].found()) {
        texture = none;
        if (std::exchange(texture_, none) != none) {
            close_dialog("texture");
            image_ = {};
            picture_.reset();
            traced_.reset();
        }
        return;
    }
    if (model_.lock() != model || texture_ != texture)
        adopt(model, texture);
    const Image& image = model->textures[texture].levels[0];
    const float height = std::floor(std::clamp(ImGui::GetIO().DisplaySize.y - px(200), px(80), px(900)));
    const std::string title =
        std::format("{}  ·  {}×{}", texture_file_name(model->textures[texture]), image.width, image.height);
    if (!begin_dialog("texture", title, std::max(height + px(36), px(620))))
        return;
    label(slots_, color::dim);
    probe::mark("texture.slots." + slots_);
    draw_choices(*model, texture);
    if (!image_)
        label(image_.error().message, color::dim);
    else
        draw_canvas(*image_, {std::max(std::floor(ImGui::GetContentRegionAvail().x), 1.0F), height});
    ImGui::EndPopup();
}

} // namespace rigscope::ui
