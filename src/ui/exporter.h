#pragma once

#include "session/picture_job.h"
#include "ui/controls.h"
#include "ui/model_export_form.h"
#include "ui/shown.h"

namespace rigscope::ui {

/// The export dialog. It remembers the choices that were made in it.
class Exporter {
public:
    void draw(bool& is_shown, const Shown& shown, Controls& controls);

private:
    enum class Kind : uint8_t { Model, Obj, Picture, Sequence, Sheet, Gif, Video, Sprites, Code };

    /// As they will be used.
    PictureOptions picture_options() const;
    const char* picture_extension() const;

    /// Returns whether there is anything to export.
    bool draw_options(const Shown& shown);
    bool draw_code_options(const Shown& shown);
    void draw_picture_options(const Scene& scene);
    void draw_sprite_options(const Scene& scene);
    void draw_frame_count(const Scene& scene);
    void start(Controls& controls) const;

    Kind kind_ = Kind::Model;
    ModelExportForm model_;
    PictureOptions picture_{.sprite_directions = 8};
    bool video_is_webm_ = false;
    bool code_is_cpp_ = false;
};

/// While pictures are being drawn. Returns whether to stop.
bool draw_picture_progress(const std::optional<Progress>& progress);

} // namespace rigscope::ui
