#pragma once

#include "ui/controls.h"
#include "view/pick.h"

namespace rigscope::ui {

/// The vertex of a skin that was last clicked, and a card with its bones and weights. It stays while the selected bone
/// is one of those.
class VertexCard {
public:
    /// `bone` is the one that the same click selects. A vertex without weights gets no card.
    void mark(const Scene& scene, const std::optional<VertexRef>& vertex, int bone);
    /// Over the current window, which is the viewport.
    void draw(const Shown& shown, Controls& controls, const Projection& projection);

private:
    std::optional<VertexRef> vertex_;
    std::weak_ptr<const Model> model_;
    int clicked_bone_ = none;
};

} // namespace rigscope::ui
