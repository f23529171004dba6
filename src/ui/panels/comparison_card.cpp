#include "ui/panels/comparison_card.h"

#include "base/files.h"
#include "scene/comparison.h"
#include "ui/toolkit/widgets.h"
#include "view/compose.h"

#include <algorithm>
#include <cmath>

namespace rigscope::ui {
namespace {

constexpr ImU32 compared_color = IM_COL32(90, 210, 255, 255);

std::string title_in_comparison(const Instance& instance, const Instance& other) {
    const int clip = instance.setup.program.clip;
    std::string title = clip == none ? "Rest pose" : instance.library->clips[clip].label;
    if (instance.file.path == other.file.path)
        return title;
    std::filesystem::path file = instance.file.path.filename();
    if (file == other.file.path.filename())
        file = instance.file.path.parent_path().filename() / file;
    return std::format("{}: {}", rigscope::shown(file), title);
}

void draw_title_over(const Bounds& bounds, const std::string& title, const Scene& scene, const Projection& projection) {
    const glm::vec3 up = direction_of(scene.camera.up);
    const glm::vec3 top = bounds.center() + up * glm::dot(bounds.high - bounds.low, glm::abs(up)) / 2.0F;
    if (const std::optional<glm::vec2> pixel = projection.to_pixel(top))
        draw_text(vec(ImGui::GetWindowPos()) + *pixel - glm::vec2(text_width(title) / 2, px(24)), FLT_MAX,
                  compared_color, title);
}

/// A text, and then one in the compared instance's colour. It leaves the cursor before controls of this width.
void draw_card_line(const std::string& text, ImU32 tint, const std::string& compared_text, float controls_width) {
    const glm::vec2 start = vec(ImGui::GetCursorScreenPos()) + glm::vec2(0, ImGui::GetStyle().FramePadding.y);
    const float room = ImGui::GetContentRegionAvail().x - controls_width - px(8);
    const float first = std::min(text_width(text) + px(5), std::max(room - text_width(compared_text), room / 2));
    bool is_cut = draw_text(start, start.x + first, tint, text);
    is_cut |=
        !compared_text.empty() && draw_text(start + glm::vec2(first, 0), start.x + room, compared_color, compared_text);
    ImGui::Dummy({room, ImGui::GetFrameHeight()});
    if (is_cut)
        tooltip(std::format("{} {}", text, compared_text));
    ImGui::SameLine(0, px(8));
}

} // namespace

void ComparisonCard::measure(const Shown& shown, int compared) {
    const std::vector<Instance>& instances = shown.scene().instances;
    const bool has_the_same_bones =
        libraries_[0].lock() == instances[compared - 1].library && libraries_[1].lock() == instances[compared].library;
    if (has_the_same_bones && (measured_ == shown.document() || ImGui::IsMouseDown(ImGuiMouseButton_Left)))
        return; // a drag is measured when it ends
    measured_ = shown.document();
    libraries_ = {instances[compared - 1].library, instances[compared].library};
    largest_ = largest_difference(shown.scene(), compared);
}

void ComparisonCard::mark_bone(const Shown& shown, int compared, const Projection& projection) const {
    const glm::vec2 corner = vec(ImGui::GetWindowPos());
    const auto own = projection.to_pixel(shown.poses()[compared - 1].world.pivots[largest_.bone]);
    const auto other = projection.to_pixel(shown.poses()[compared].world.pivots[largest_.other_bone]);
    if (!own || !other)
        return;
    const bool is_now = std::abs(shown.scene().clock.time_seconds - largest_.time_seconds) < 1e-4;
    const ImU32 tint = faded(color::error, is_now ? 1 : 0.6F);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    if (how_compared(shown.scene(), compared) == Compared::Overlaid)
        draw.AddLine(im(corner + *own), im(corner + *other), tint, px(2));
    for (const glm::vec2& pixel : {*own, *other}) {
        draw.AddCircle(im(corner + pixel), px(9), faded(color::well, 0.8F), 0, px(is_now ? 5 : 3.5F));
        draw.AddCircle(im(corner + pixel), px(9), tint, 0, px(is_now ? 3 : 1.5F));
    }
}

void ComparisonCard::draw(const Shown& shown, Controls& controls, const Projection& projection) {
    const Scene& scene = shown.scene();
    const int compared = compared_instance(scene);
    if (compared == none)
        return;
    measure(shown, compared);
    if (largest_.bone != none)
        mark_bone(shown, compared, projection);

    const std::string title = title_in_comparison(scene.instances[compared], scene.instances[compared - 1]);
    const bool is_beside = how_compared(scene, compared) == Compared::Beside;
    if (is_beside)
        draw_title_over(rough_bounds(scene.instances[compared], shown.poses()[compared]), title, scene, projection);

    // Along the bottom, where it hides least of the models; clear of the axes, and of a surface's legend.
    const float width = std::clamp(projection.size.x - px(116), px(260), px(520));
    const float lift = px(scene.display.surface == SurfaceMode::Lit ? 8 : 130);
    ImGui::SetNextWindowPos(im(vec(ImGui::GetWindowPos()) + glm::vec2(px(8), projection.size.y - lift)),
                            ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, FLT_MAX});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(5)});
    ImGui::Begin("comparison", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    const float switch_width = px(176);
    const float controls_width = switch_width + px(4) + icon_buttons_width(1);
    draw_card_line(
        std::format("{}, against", title_in_comparison(scene.instances[compared - 1], scene.instances[compared])),
        color::text, title, controls_width);
    if (int beside = is_beside ? 1 : 0;
        segmented("comparison.as", {"Overlaid", "Side by side"}, beside, switch_width)) {
        controls.run("compare-as", beside == 1 ? "beside" : "overlaid");
        controls.run("frame-all", projection.size.x / projection.size.y);
    }
    ImGui::SameLine(0, px(4));
    if (icon_button("comparison.end", icon::close, "End the comparison", Look::Flat))
        controls.run("end-comparison");

    const std::string text = describe_difference(largest_, scene, compared);
    const bool differs = largest_.bone != none;
    draw_card_line(differs ? std::format("Largest: {}", text) : text, differs ? color::error : color::dim, "", px(76));
    if (const EnabledIf enabled(differs); button("comparison.go", "Go there", Look::Plain, px(76))) {
        controls.run("largest-difference");
        controls.show_selection();
    }
    probe::mark(std::format("comparison.largest.{}", text));
    ImGui::End();
}

} // namespace rigscope::ui
