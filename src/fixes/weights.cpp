#include "fixes/weights.h"

#include "fixes/refresh.h"

#include <algorithm>

namespace rigscope {

Model with_four_weights(Model model) {
    for (Mesh& mesh : model.meshes) {
        if (mesh.skin.influences.empty())
            continue;
        PerPoint<Influence> kept{.starts = {0}};
        for (uint32_t point = 0; point < mesh.point_count; ++point) {
            const std::span<const Influence> all = mesh.skin.influences.of(point);
            const std::span<const Influence> strongest = all.first(std::min<size_t>(all.size(), 4));
            float sum = 0;
            for (const Influence& influence : strongest)
                sum += influence.weight;
            for (const Influence& influence : strongest)
                kept.items.push_back({influence.joint, influence.weight / sum});
            kept.starts.push_back(static_cast<uint32_t>(kept.items.size()));
        }
        mesh.skin.influences = std::move(kept);
        mesh.skin.unnormalized_points = 0;
        mesh.skin.worst_weight_sum = 1;
    }
    refresh_bounds(model);
    return model;
}

} // namespace rigscope
