#pragma once

#include "export/formats.h"
#include "ui/controls.h"

namespace rigscope::ui {

/// The part of the export dialog that is about a model's file.
class ModelExportForm {
public:
    /// `is_still` is for the format that holds no clips. Returns whether the choices are complete.
    bool draw(const Scene& scene, bool is_still);
    void start(Controls& controls, bool is_still) const;

private:
    enum class Travel : uint8_t { AsPlayed, InPlace, Travelling };

    const EnginePreset* preset() const { return engine_ == 0 ? nullptr : &engine_presets()[engine_ - 1]; }
    void draw_format();
    void draw_clip_list();
    void draw_clips(const Scene& scene);

    int engine_ = 0; ///< 0 for none, and then the presets
    int format_ = 0; ///< among those that hold clips
    bool rest_pose_ = false;
    std::vector<std::string> offered_clips_;
    std::vector<std::string> chosen_clips_; ///< all of them again, once others are offered
    Travel travel_ = Travel::AsPlayed;
    bool file_per_clip_ = false;
    bool without_meshes_ = false;
};

} // namespace rigscope::ui
