#pragma once

#include "ui/panels/comparison_card.h"
#include "ui/panels/manipulator.h"
#include "ui/panels/ruler.h"
#include "ui/panels/skin_legend.h"
#include "ui/panels/source_skeleton.h"
#include "ui/panels/vertex_card.h"
#include "ui/panels/viewport_marks.h"
#include "view/onion_skins.h"
#include "view/trail.h"

namespace rigscope::ui {

/// The part of the window that the renderer fills: its mouse handling, and the controls over it.
class Viewport {
public:
    void take_input(const Shown& shown, Controls& controls, Tools& tools, Attention& attention);
    /// It follows `take_input`, once the calls of that have been made, so that names lie on the picture as it now is.
    void draw_marks(const Shown& shown, Controls& controls, const Tools& tools, const Attention& attention);
    /// The scene with the selection, the trail and the gizmo.
    void compose_picture(const Shown& shown, const Tools& tools, const Attention& attention, DrawList& list);

    /// From the window's top left, in pixels.
    const glm::ivec2& corner() const { return corner_; }

private:
    void handle_pointer(const Shown& shown, Controls& controls, Tools& tools, Attention& attention);

    glm::ivec2 corner_{0};
    glm::ivec2 size_{1};
    Manipulator manipulator_;
    Trail trail_;
    OnionSkins onion_skins_;
    SkinLegend legend_;
    VertexCard vertex_card_;
    Ruler ruler_;
    SourceSkeleton source_;
    ComparisonCard comparison_;

    // Picking a large mesh is slow, so it is done again only when the pointer or the picture has moved.
    BoneRef picked_;
    std::tuple<glm::vec2, Camera, double, const Model*, size_t> picked_for_;
};

} // namespace rigscope::ui
