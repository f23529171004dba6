#pragma once

#include "errors/result.h"
#include "render/gl.h"

namespace rigscope {

/// A multisampled sRGB picture, so that blending happens in linear light, and the plain one it resolves to.
struct SceneFramebuffer {
    gl::Framebuffer sampled;
    gl::Texture sampled_color;
    gl::Renderbuffer sampled_depth;
    gl::Framebuffer resolved;
    gl::Texture resolved_color;
    gl::Framebuffer plain; ///< the resolved colours, with a depth of their own
    gl::Renderbuffer plain_depth;
    glm::ivec2 size{0};
    glm::ivec2 plain_size{0};
    int samples;
    gl::Program resolver; ///< a software renderer would compile a blit's shader on every run, but caches this one
    gl::VertexArray no_vertices;

    SceneFramebuffer();
    Result<> resize(const glm::ivec2& wanted);
    void resolve() const;
    /// To draw straight into the plain picture, with one sample a pixel. It gets its depth buffer only now.
    void bind_plain();
    /// Binds the picture so far, with mipmaps, to this texture unit. Drawing can then go on.
    void bind_as_backdrop(int unit) const;
    void copy_to_window(const glm::ivec2& corner) const;
};

} // namespace rigscope
