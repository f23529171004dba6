#include "view/onion_skins.h"

#include "scene/laps.h"
#include "scene/timeline.h"
#include "view/ghost.h"

#include <algorithm>
#include <cmath>

namespace rigscope {

std::vector<OnionSkin> onion_skins_of(const Scene& scene) {
    constexpr glm::u8vec3 earlier(255, 104, 96);
    constexpr glm::u8vec3 later(96, 226, 140);
    if (!scene.display.onion_skins || scene.instances.empty())
        return {};
    const Clip timeline = timeline_of(scene);
    const TimeRange range = played_range(scene.play, timeline);
    const double step =
        std::max(std::round(scene.display.onion_seconds * timeline.frame_rate), 1.0) / timeline.frame_rate;
    const int count = scene.display.onion_count;
    std::vector<OnionSkin> skins;
    for (int distance = 1; distance <= count; ++distance) {
        const int alpha = 150 - 110 * (distance - 1) / count;
        for (const int direction : {-1, 1}) {
            const double time = scene.clock.time_seconds + direction * distance * step;
            if (time > range.first_seconds - 1e-6 && time < range.last_seconds + 1e-6)
                skins.push_back({std::clamp(time, range.first_seconds, range.last_seconds),
                                 Color(direction < 0 ? earlier : later, alpha)});
        }
    }
    return skins;
}

void OnionSkins::add_to(const Scene& scene, Sketch& sketch, DrawList& list) {
    const std::vector<OnionSkin> skins = onion_skins_of(scene);
    const std::optional<Scene> lapped = skins.empty() ? std::nullopt : scene_in_lap(scene);
    for (const OnionSkin& skin : skins) {
        evaluator_.evaluate(lapped ? *lapped : scene, scene.active, skin.time_seconds, pose_);
        add_ghost(*scene.active_instance(), pose_, scene.display, skin.tint, sketch, list);
    }
}

} // namespace rigscope
