#include "ui/panels/ruler.h"

#include "inspect/measure.h"
#include "ui/toolkit/widgets.h"
#include "view/backdrop.h"
#include "view/pick.h"

namespace rigscope::ui {
namespace {

/// `top_right` is on the screen.
void draw_length_tag(const char* id, const glm::vec2& top_right, ImU32 tint, const std::string& text) {
    const glm::vec2 low = top_right - glm::vec2(text_width(text) + px(12), 0);
    const glm::vec2 high = top_right + glm::vec2(0, ImGui::GetTextLineHeight() + px(4));
    ImGui::GetWindowDrawList()->AddRectFilled(im(low), im(high), faded(color::well, 0.88F), px(4));
    draw_text(low + glm::vec2(px(6), px(2)), high.x, tint, text);
    probe::mark(std::format("{}.{}", id, text), low, high);
}

} // namespace

void Ruler::point_at(const Shown& shown, const Projection& projection, const glm::vec2& pixel, bool clicked) {
    const Scene& scene = shown.scene();
    if (const std::tuple subject(pixel, scene.camera); std::exchange(pointed_for_, subject) != subject || clicked)
        pointed_ = pick_point(scene, shown.poses(), projection, pixel, px(1),
                              ends_.size() == 1 ? ends_[0] : scene.camera.target);
    if (!clicked || !pointed_)
        return;
    if (ends_.size() == 2)
        ends_.clear();
    ends_.push_back(*pointed_);
}

std::string Ruler::caption() const {
    return ends_.size() == 1 ? "Click the other end. Esc stops" : "Click two points. Esc stops";
}

void Ruler::draw(const Shown& shown, const Projection& projection) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const glm::vec2 corner = vec(ImGui::GetWindowPos());
    std::vector<glm::vec3> points = ends_;
    if (pointed_ && ImGui::IsWindowHovered())
        points.push_back(*pointed_);
    const auto line = points.size() > 1 ? projection.to_pixels(points[0], points[1]) : std::nullopt;
    if (line) {
        draw.AddLine(im(corner + (*line)[0]), im(corner + (*line)[1]), color::well, px(4));
        draw.AddLine(im(corner + (*line)[0]), im(corner + (*line)[1]), color::edited, px(2));
    }
    for (const glm::vec3& point : points) {
        if (const std::optional<glm::vec2> pixel = projection.to_pixel(point)) {
            draw.AddCircleFilled(im(corner + *pixel), px(4.5F), color::well);
            draw.AddCircleFilled(im(corner + *pixel), px(3), color::edited);
        }
    }
    if (!line)
        return;
    const std::string text = describe_length(glm::distance(points[0], points[1]), meters_per_unit(shown.scene()));
    const glm::vec2 beside = ((*line)[0] + (*line)[1]) / 2.0F + glm::vec2(text_width(text) + px(22), px(4));
    const glm::vec2 least(text_width(text) + px(16), px(44));
    draw_length_tag("length", corner + glm::max(glm::min(beside, projection.size - glm::vec2(px(4), px(28))), least),
                    color::edited, text);
}

void draw_grid_scale(const Scene& scene, const Projection& projection) {
    if (const std::optional<Ground> grid = backdrop_grid(scene, projection.size, px(1)))
        draw_length_tag("grid", vec(ImGui::GetWindowPos()) + projection.size - glm::vec2(px(100), px(32)), color::dim,
                        "Grid " + meters_text(grid->cell_size * meters_per_unit(scene)));
}

} // namespace rigscope::ui
