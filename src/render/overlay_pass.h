#pragma once

#include "render/draw_list.h"
#include "render/gl.h"

namespace rigscope {

/// The flat triangles that lie over the picture, such as the skeleton's.
class OverlayPass {
public:
    OverlayPass();
    void draw(const DrawList& list) const;

private:
    gl::Program program_;
    gl::VertexArray vertex_array_;
    gl::Buffer vertices_;
};

} // namespace rigscope
