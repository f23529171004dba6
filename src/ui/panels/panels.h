#pragma once

#include "ui/controls.h"
#include "ui/desk.h"
#include "ui/findings.h"

// The panels that keep no state of their own. Each fills the current ImGui window. It reads the work from `shown`, and
// changes it only by calls through `controls`.
namespace rigscope::ui {

using RecentFiles = std::span<const std::filesystem::path>;

void draw_menu_bar(Controls& controls, RecentFiles recent);
void draw_start_screen(Controls& controls, RecentFiles recent);
void draw_status_bar(const Shown& shown, Controls& controls, const std::string& status, Findings& checker);
void draw_statistics(const FrameStatistics& statistics);
/// The progress of a load and the messages, over the top of the current window. Returns whether to cancel the load.
bool draw_notices(const std::optional<Progress>& progress, Messages& messages);
/// Over the bottom of the current window.
void draw_script(std::span<const Call> calls, bool& is_shown, Controls& controls);
void draw_help(bool& is_shown);

// These need an open scene.
void draw_bone_tab(const Shown& shown, Controls& controls, Tools& tools, Syntax& syntax);
void draw_vehicle_sliders(const Shown& shown, Controls& controls);
/// Nothing, unless a driver sets this bone's rotation.
void draw_override_note(const Shown& shown, int bone);
/// `pose_name` is what has been typed for the next named pose.
void draw_pose_tab(const Shown& shown, Controls& controls, std::string& pose_name);
void draw_key_bindings(const Shown& shown, Controls& controls);
void draw_clips_tab(const Shown& shown, Controls& controls, std::optional<CutForm>& cut);
void draw_program_editor(const Shown& shown, Controls& controls);
void draw_drivers_tab(const Shown& shown, Controls& controls, const Grip& grip);
void draw_scene_tab(const Shown& shown, Controls& controls, const Grip& grip);
void draw_instance_list(const Shown& shown, Controls& controls, const Grip& grip);
void draw_missing_files(const Shown& shown, Controls& controls);
void draw_model_tab(const Shown& shown, Controls& controls, Findings& checker,
                    std::span<const Difference> reload_report, Dialogs& dialogs);
/// A material's values and maps. A click on a map's image sets `viewed_texture`.
void draw_material_card(const Shown& shown, Controls& controls, int material, int& viewed_texture);

// These need a selected bone.
void draw_bone_facts(const Shown& shown, Controls& controls);
void draw_copy_menu(const Shown& shown, Controls& controls, Syntax& syntax);
void copy_world_matrix(const Shown& shown, Controls& controls, Syntax syntax);

/// For a new clip, over the played range of the first clip.
CutForm form_for_new_cut(const Scene& scene);
void draw_cut_editor(const Shown& shown, Controls& controls, std::optional<CutForm>& form);

const char* icon_of(BoneKind kind);

} // namespace rigscope::ui
