#pragma once

#include "inspect/texture_view.h"
#include "ui/desk.h"
#include "ui/shown.h"
#include "ui/toolkit/picture.h"

namespace rigscope::ui {

/// A dialog that shows one of the active model's textures.
class TextureViewer {
public:
    /// `texture` is `none` while it is closed.
    void draw(const Shown& shown, int& texture);

private:
    void adopt(const SharedModel& model, int texture);
    void draw_choices(const Model& model, int& texture);
    void draw_canvas(const Image& image, const glm::vec2& size);

    std::weak_ptr<const Model> model_;
    int texture_ = none;
    int channel_ = 0; ///< all, then each ColorChannel
    bool shows_uvs_ = false;
    float zoom_ = 1;         ///< 1 fits the canvas
    glm::vec2 middle_{0.5F}; ///< of the canvas, as a share of the image
    Result<Image> image_;
    std::string slots_;
    std::vector<UvEdge> edges_;

    std::optional<Picture> picture_;
    std::optional<Picture> traced_;
    std::array<glm::vec2, 3> traced_for_{};
};

} // namespace rigscope::ui
