#include "fixes/socket.h"

#include "fixes/refresh.h"

namespace rigscope {

Model with_socket(Model model, const std::string& name, int parent, const glm::vec3& point) {
    const int place = model.bones[parent].subtree_end;
    std::vector<int> places(model.bones.size());
    for (int bone = 0; bone < std::ssize(places); ++bone)
        places[bone] = bone < place ? bone : bone + 1;
    renumber_bones(model, places);
    model.bones.insert(model.bones.begin() + place, Bone{.name = name, .parent = parent, .rest = {point}});
    close_subtrees(model.bones);
    refresh_bounds(model);
    return model;
}

} // namespace rigscope
