#include "inspect/bones_that_show.h"

namespace rigscope {

std::vector<bool> bones_that_show(const Model& model) {
    std::vector<bool> shows(model.bones.size(), model.placements.empty());
    for (const Placement& placement : model.placements) {
        const Skin& skin = model.meshes[placement.mesh].skin;
        shows[placement.bone] = shows[placement.bone] || skin.influences.empty();
        for (const Influence& influence : skin.influences.items)
            shows[skin.joints[influence.joint].bone] = true;
    }
    return shows;
}

} // namespace rigscope
