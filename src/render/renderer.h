#pragma once

#include "errors/result.h"
#include "render/draw_list.h"

#include <memory>

namespace rigscope {

/// What a window knows of a frame, by which it can be drawn sooner.
struct FrameHints {
    bool same_poses = false;    ///< its items and their poses are those of the last one drawn
    bool is_in_passing = false; ///< the user is dragging the view; a software renderer then leaves the edges jagged
};

/// Draws a draw list into a picture of its own, for the window and the command line alike.
/// An OpenGL context must be current for all of its life.
class Renderer {
public:
    using GlFunction = void (*)();
    using GlLoader = GlFunction (*)(const char*);

    static Result<Renderer> create(GlLoader loader);
    /// Of the current context, once a renderer has been made.
    static std::string driver_name();
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Fails if the picture or the scene is larger than the driver allows.
    Result<> draw(const DrawList& list);
    /// The same, but it does not wait for deferred textures: until they have been decoded, plain colours stand in.
    Result<> draw_at_once(const DrawList& list, const FrameHints& hints = {});
    bool has_textures_to_come() const;
    /// Takes in one of those, if one is ready. It returns whether it did, and so whether to draw again.
    bool fill_in_texture();
    /// Of the deferred textures that have turned out to be damaged since the last call. They keep their plain colours.
    std::vector<Error> take_texture_errors();
    FrameCounts counts() const;
    /// The last picture drawn.
    Image read_pixels() const;
    /// Clears the window and copies the last picture into it, this many pixels from its bottom left.
    void present(const glm::ivec2& corner) const;

private:
    struct Parts;
    explicit Renderer(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

} // namespace rigscope
