#include "support/arbitrary.h"

#include "support/models.h"

namespace rigscope {
namespace {

Clip any_clip(const std::string& name, size_t bone_count) {
    Clip clip{.name = name, .duration_seconds = 2};
    for (int bone = 0; bone < static_cast<int>(bone_count); ++bone) {
        for (const Channel channel : {Channel::Translation, Channel::Rotation}) {
            Track track{bone, channel, {0, 1, 2}};
            for (size_t key = 0; key < track.times_seconds.size(); ++key)
                track.values.push_back(channel == Channel::Rotation ? to_track_value(any_rotation())
                                                                    : glm::vec4(any_vector(2), 0));
            clip.tracks.push_back(track);
        }
    }
    return clip;
}

} // namespace

int any_index(size_t end) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, static_cast<int>(end)));
}

float any_number(float low, float high) {
    constexpr int steps = 3600;
    return glm::mix(low, high, static_cast<float>(any_index(steps + 1)) / steps);
}

glm::vec3 any_vector(float reach) {
    return {any_number(-reach, reach), any_number(-reach, reach), any_number(-reach, reach)};
}

glm::quat any_rotation() {
    return {from_euler_degrees(any_vector(180))};
}

BoneTransform any_transform() {
    const glm::vec3 mirror(any_index(4) == 3 ? -1 : 1, 1, 1);
    return {any_vector(2), any_rotation(), (1.0F + any_vector(0.3F)) * mirror, any_vector(1)};
}

BoneEdit any_edit() {
    BoneEdit edit{.scale = 1.0F + any_vector(0.3F)};
    for (SpaceEdit& space : edit.spaces)
        space = {any_vector(180), any_vector(1)};
    return edit;
}

Model any_rig() {
    Skeleton bones(2 + static_cast<size_t>(any_index(7)));
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        int parent = bone - 1; // any ancestor of the last bone keeps the order depth first
        while (parent != none && any_index(4) == 3)
            parent = bones[parent].parent;
        bones[bone] = {.name = std::format("bone{}", bone),
                       .parent = parent,
                       .inheritance = static_cast<ScaleInheritance>(any_index(3)),
                       .rest = any_transform()};
    }
    Model model = model_of(bones);
    model.clips = {any_clip("first", bones.size()), any_clip("second", bones.size())};
    return model;
}

} // namespace rigscope
