#pragma once

#include "ui/shown.h"
#include "view/projection.h"

namespace rigscope::ui {

/// Measures between two clicked points. A third click begins again.
class Ruler {
public:
    void point_at(const Shown& shown, const Projection& projection, const glm::vec2& pixel, bool clicked);
    /// Over the current window, which is the viewport.
    void draw(const Shown& shown, const Projection& projection);
    /// What to click next.
    std::string caption() const;

private:
    std::vector<glm::vec3> ends_;
    std::optional<glm::vec3> pointed_; ///< where a click would put the next end
    std::tuple<glm::vec2, Camera> pointed_for_;
};

/// The size of a cell of the grid behind an orthographic view, if there is one.
void draw_grid_scale(const Scene& scene, const Projection& projection);

} // namespace rigscope::ui
