#pragma once

#include "inspect/diff.h"
#include "render/renderer.h"
#include "scene/playback.h"
#include "session/call.h"
#include "ui/key_selection.h"
#include "ui/settings.h"
#include "view/gizmo.h"

// The state of the window itself. None of it is the user's work: that is the session's, and only calls change it.
namespace rigscope::ui {

/// What the gizmo holds.
struct Grip {
    enum class Kind : uint8_t { Bone, Instance, Target, Pivot };

    Kind kind = Kind::Bone; ///< the selected bone, the active instance, or the selected bone's pivot alone
    int target = none;

    bool operator==(const Grip&) const = default;
};

/// What W, A, S and D move.
enum class Movement : uint8_t { None, Fly, Drive };

/// What the Body tab shows, which the viewport follows.
struct BodyMapLook {
    int drawn_in_frame = -10; ///< by ImGui's count
    int lender = none;        ///< the borrowed file in view
    bool of_source = false;   ///< the diagram is of that file, and not of the model
    bool shows_source = true;
    int role = none; ///< the next bone that is clicked gets it

    bool is_in_view(int frame) const { return frame - drawn_in_frame <= 1; }
};

/// What the pointer and the keys do in the viewport.
struct Tools {
    Tool tool = Tool::Rotate;
    Grip grip;
    Movement movement = Movement::None;
    Space gizmo_space = Space::Local;
    Space slider_space = Space::Local;
    bool snaps = false;
    bool measures = false; ///< clicks go to the ruler
    BodyMapLook body;

    void set_space(Space space) { gizmo_space = slider_space = space; }
};

/// What one panel points out to another. Each wish is taken by the panel that can meet it.
struct Attention {
    BoneRef hovered;
    float viewport_aspect = 16.0F / 9;
    std::string wanted_tab;
    bool wants_selection_shown = false;
    bool wants_framing = false;
    bool wants_search = false;
    bool wants_files_shown = false;
    /// The active instance and its model's size after the last call, to tell when a fix has taken it out of view.
    InstanceId measured;
    Bounds measured_bounds;
};

struct TimelineLook {
    bool shows_curves = false;
    std::optional<TimeRange> zoomed_range;
    std::optional<KeySelection> keys;
};

struct Messages {
    std::string error;  ///< shown over the viewport until dismissed
    std::string notice; ///< likewise, for what is no failure
    std::string status; ///< what happened last
    std::vector<Difference> reload_report;
    bool shows_reload_report = false;
};

/// A cut, while its dialog is open.
struct CutForm {
    Cut cut;
    std::string word; ///< that names it in a call; empty for a new one
};

/// The line that the palette has run. If it fails, the palette opens again on it.
struct PaletteAttempt {
    std::optional<Call> call;
    std::string problem;
};

struct Dialogs {
    std::optional<CutForm> cut;
    int material = none; ///< that is unfolded on the Model tab
    int texture = none;  ///< in the viewer
    bool shows_export = false;
    bool shows_help = false;
    bool shows_palette = false;
    PaletteAttempt palette_attempt;
    bool shows_script = false;
};

struct FrameStatistics {
    bool are_shown = false;
    FrameCounts counts; ///< of the last picture drawn
    bool has_textures_to_come = false;
    double seconds = 0; ///< that the last frame took, without waiting for the display
};

/// Only the application, the layout and the menus see all of it. A panel is handed the parts that it needs.
struct Desk {
    Settings settings;
    Tools tools;
    Attention attention;
    TimelineLook timeline;
    Messages messages;
    Dialogs dialogs;
    FrameStatistics statistics;
    bool wants_screenshot = false;
};

} // namespace rigscope::ui
