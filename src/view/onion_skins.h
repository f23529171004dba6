#pragma once

#include "scene/evaluate.h"
#include "view/sketch.h"

namespace rigscope {

struct OnionSkin {
    double time_seconds = 0;
    Color tint{255};
};

/// The nearest first. They lie whole frames apart, and within the played range. Empty unless the scene shows them.
std::vector<OnionSkin> onion_skins_of(const Scene& scene);

/// Ghosts of the active instance: red for earlier, and green for later.
class OnionSkins {
public:
    void add_to(const Scene& scene, Sketch& sketch, DrawList& list);

private:
    Evaluator evaluator_;
    Pose pose_;
};

} // namespace rigscope
