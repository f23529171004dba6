#include "view/paint.h"

#include "view/compose.h"
#include "view/onion_skins.h"

#include <algorithm>

namespace rigscope {

Result<Image> paint(Renderer& renderer, const Scene& scene, std::span<const Pose> poses, const glm::ivec2& size,
                    bool transparent) {
    DrawList list;
    const float display_scale = std::max(1.0F, static_cast<float>(size.y) / 720);
    compose(scene, poses, {.size = size, .display_scale = display_scale}, list);
    const Projection projection(scene, size);
    Sketch sketch(projection, display_scale, list.overlay);
    OnionSkins().add_to(scene, sketch, list);
    list.transparent = transparent;
    if (transparent && !list.ground.terrain)
        list.ground.grid = list.ground.shadow = false;
    return renderer.draw(list).transform([&] { return renderer.read_pixels(); });
}

} // namespace rigscope
