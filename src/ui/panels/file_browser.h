#pragma once

#include "load/summaries.h"
#include "ui/controls.h"
#include "ui/toolkit/picture.h"

namespace rigscope::ui {

/// The models of the browsed folder: a list beside an open model, and a grid in its place. Only the files in view are
/// laid out and hold a texture, and nothing is read until it is first drawn.
class FileBrowser {
public:
    void draw(const Shown& shown, Controls& controls);
    /// After each frame's panels. If it was not among them, the work in the background stops.
    void end_frame();

private:
    struct Thumbnail {
        SharedSummary summary;
        std::unique_ptr<Picture> texture;
        bool is_in_view = false;
    };

    void draw_header(const Shown& shown, Controls& controls) const;
    void draw_files(const Shown& shown, Controls& controls);
    void draw_file(const Shown& shown, Controls& controls, const Browser::File& file, const glm::vec2& size);
    void want_around(std::span<const Browser::File> files, size_t first, size_t end);

    std::optional<Summaries> summaries_;
    std::map<std::filesystem::path, Thumbnail> thumbnails_;
    bool was_drawn_ = false;
    int revision_ = 0;
    // What the scrolling last followed.
    std::filesystem::path current_;
    std::string search_;
    float width_ = 0;
};

} // namespace rigscope::ui
