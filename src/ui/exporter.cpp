#include "ui/exporter.h"

#include "base/files.h"
#include "base/text.h"
#include "scene/timeline.h"
#include "ui/toolkit/form.h"

namespace rigscope::ui {
namespace {

void draw_size_fields(glm::ivec2& size) {
    form_label("Width");
    bounded_field("export.width", size.x, 1, 16384, px(90), " px");
    form_label("Height");
    bounded_field("export.height", size.y, 1, 16384, px(90), " px");
}

} // namespace

PictureOptions Exporter::picture_options() const {
    using enum PictureOptions::Layout;
    PictureOptions options = picture_;
    options.layout = kind_ == Kind::Sequence ? Sequence : kind_ == Kind::Sheet ? Sheet : Single;
    options.turntable &= kind_ != Kind::Picture && kind_ != Kind::Sprites;
    options.transparent &= kind_ != Kind::Video || video_is_webm_;
    if (kind_ != Kind::Sprites)
        options.sprite_directions = 0;
    return options;
}

const char* Exporter::picture_extension() const {
    if (kind_ == Kind::Video)
        return video_is_webm_ ? ".webm" : ".mp4";
    return kind_ == Kind::Gif ? ".gif" : ".png";
}

void Exporter::start(Controls& controls) const {
    if (kind_ == Kind::Model || kind_ == Kind::Obj)
        return model_.start(controls, kind_ == Kind::Obj);
    if (kind_ == Kind::Code)
        return controls.run("export", code_is_cpp_ ? ".hpp" : ".cs");
    const PictureOptions options = picture_options();
    controls.run("sprites", options.sprite_directions);
    if (kind_ == Kind::Sprites)
        controls.run("sprite-size", std::format("{}x{}", options.sprite_size.x, options.sprite_size.y));
    else
        controls.run("resolution", std::format("{}x{}", options.size.x, options.size.y));
    controls.run("transparent", options.transparent);
    controls.run("sequence", kind_ == Kind::Sequence);
    controls.run("sheet", kind_ == Kind::Sheet);
    controls.run("turntable", options.turntable);
    controls.run("frames", options.frame_count);
    controls.run("render", picture_extension());
}

void Exporter::draw_frame_count(const Scene& scene) {
    const int usual = usual_frame_count(scene, picture_options(), picture_extension());
    form_label("Frames");
    if (int count = picture_.frame_count > 0 ? picture_.frame_count : usual;
        bounded_field("export.frames", count, 1, 1e5, px(90)))
        picture_.frame_count = count;
    if (picture_.frame_count == 0)
        return;
    ImGui::SameLine();
    if (button("export.frames.reset", std::format("Reset to {}", usual)))
        picture_.frame_count = 0;
}

void Exporter::draw_picture_options(const Scene& scene) {
    if (kind_ == Kind::Video) {
        form_label("File");
        choice_combo("export.video", {"MP4", "WebM, which can be transparent"}, video_is_webm_, share_of_line());
    }
    draw_size_fields(picture_.size);
    if (kind_ != Kind::Video || video_is_webm_) {
        ImGui::SameLine(0, px(14));
        checkbox("export.transparent", "Transparent background", picture_.transparent);
    }
    if (kind_ == Kind::Picture)
        return;
    form_label("Motion");
    choice_combo("export.motion", {"The timeline", "A turntable"}, picture_.turntable, share_of_line());
    draw_frame_count(scene);
}

void Exporter::draw_sprite_options(const Scene& scene) {
    draw_size_fields(picture_.sprite_size);
    ImGui::SameLine(0, px(14));
    label("for each sprite", color::dim);
    form_label("Views");
    bounded_field("export.directions", picture_.sprite_directions, 1, 360, px(90));
    ImGui::SameLine(0, px(14));
    label("directions around the model", color::dim);
    if (timeline_of(scene).duration_seconds > 0)
        draw_frame_count(scene);
}

bool Exporter::draw_code_options(const Shown& shown) {
    form_label("File");
    choice_combo("export.language", {"C# for XNA and MonoGame", "C++ with glm"}, code_is_cpp_, share_of_line());
    const size_t pins = shown.instance().setup.pins.size();
    const size_t ready = shown.vehicle_controls().size();
    form_label("Sliders");
    if (pins + ready == 0)
        label("None yet: pin a rotation slider first", color::dim);
    else
        label(pins > 0 ? counted(pins, "pinned slider") : counted(ready, "vehicle control"), color::dim);
    return pins + ready > 0;
}

bool Exporter::draw_options(const Shown& shown) {
    form_label("Format");
    choice_combo("export.kind",
                 {"A model, with its clips", "OBJ, the posed mesh", "A picture", "Numbered frames", "A contact sheet",
                  "An animated GIF", "A video", "A sprite sheet", "Code for the sliders"},
                 kind_, share_of_line());
    if (kind_ == Kind::Code)
        return draw_code_options(shown);
    if (kind_ == Kind::Model || kind_ == Kind::Obj)
        return model_.draw(shown.scene(), kind_ == Kind::Obj);
    if (kind_ == Kind::Sprites)
        draw_sprite_options(shown.scene());
    else
        draw_picture_options(shown.scene());
    return true;
}

void Exporter::draw(bool& is_shown, const Shown& shown, Controls& controls) {
    is_shown &= !shown.scene().instances.empty();
    if (!is_shown)
        return close_dialog("export");
    if (!begin_dialog("export", "Export", px(420)))
        return;
    const bool can_start = draw_options(shown);
    ImGui::Dummy({0, px(4)});
    ImGui::Dummy({0, 0});
    same_line_from_right(px(186));
    const bool cancelled = button("export.cancel", "Cancel", Look::Plain, px(90)) || pressed_escape();
    ImGui::SameLine();
    ImGui::BeginDisabled(!can_start);
    const bool accepted = button("export.accept", "Export…", Look::Lit, px(90));
    ImGui::EndDisabled();
    if (accepted)
        start(controls);
    if (accepted || cancelled) {
        is_shown = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

bool draw_picture_progress(const std::optional<Progress>& progress) {
    const bool is_drawing = progress && !progress->stage;
    if (!is_drawing)
        close_dialog("rendering");
    if (!is_drawing || !begin_dialog("rendering", shown(progress->file.filename()), px(340)))
        return false;
    ImGui::ProgressBar(static_cast<float>(progress->done) / static_cast<float>(progress->total), {-1, px(6)}, "");
    ImGui::AlignTextToFramePadding();
    label(progress->done < progress->total ? std::format("Frame {} of {}", progress->done + 1, progress->total)
                                           : "Encoding",
          color::dim);
    same_line_from_right(px(90));
    const bool stops = button("export.stop", "Stop", Look::Plain, px(90)) || pressed_escape();
    ImGui::EndPopup();
    return stops;
}

} // namespace rigscope::ui
