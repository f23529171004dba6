#pragma once

#include "render/draw_list.h"
#include "render/gl.h"

#include <optional>

namespace rigscope {

/// The textures that light physical materials. Nothing is worked out until one is drawn.
class Lighting {
public:
    /// Binds the list's environment, or the studio, to `first_unit`, and the BRDF's table to the next.
    void bind(const DrawList& list, const gl::Program& program, int first_unit);

private:
    void upload_probe();

    SharedLightImage environment_; ///< that the probe was made from; null for the studio
    std::optional<gl::Texture> probe_;
    std::optional<gl::Texture> table_;
    int roughest_level_ = 0;
};

} // namespace rigscope
