#pragma once

#include "ui/exporter.h"
#include "ui/file_dialog.h"
#include "ui/findings.h"
#include "ui/palette.h"
#include "ui/panels/bone_tree.h"
#include "ui/panels/file_browser.h"
#include "ui/panels/properties.h"
#include "ui/panels/texture_viewer.h"
#include "ui/panels/timeline.h"
#include "ui/panels/viewport.h"

namespace rigscope::ui {

/// Arranges the panels in the window, hands each what it needs, and starts its calls before the next is drawn.
class Layout {
public:
    Layout(Session& session, Controls& controls, Desk& desk)
        : session_(session), shown_(session), controls_(controls), desk_(desk) {}

    void draw();

    void compose_picture(DrawList& list) { viewport_.compose_picture(shown_, desk_.tools, desk_.attention, list); }
    const glm::ivec2& viewport_corner() const { return viewport_.corner(); }

private:
    void draw_workbench(const glm::vec2& low, const glm::vec2& high);
    void draw_left_column();
    void draw_cards();
    void draw_dialogs();
    std::filesystem::path usual_folder() const;

    Session& session_;
    Shown shown_;
    Controls& controls_;
    Desk& desk_;

    BoneTree bone_tree_;
    Findings findings_;
    FileBrowser file_browser_;
    Properties properties_;
    Viewport viewport_;
    Timeline timeline_;
    TextureViewer texture_viewer_;
    Exporter exporter_;
    FileDialog file_dialog_;
    Palette palette_;
};

/// With a dot while there is unsaved work.
std::string window_title(const Session& session);

} // namespace rigscope::ui
