#include "model/clip.h"

namespace rigscope {

glm::vec4 channel_value(const BoneTransform& transform, Channel channel) {
    switch (channel) {
    case Channel::Translation: return {transform.translation, 0};
    case Channel::Rotation: return to_track_value(transform.rotation);
    case Channel::Scale: return {transform.scale, 0};
    case Channel::Origin: return {transform.origin, 0};
    case Channel::Shear: return {transform.shear, 0};
    case Channel::Visibility:
    case Channel::MorphWeight: break;
    }
    return glm::vec4(0);
}

void set_channel(BoneTransform& transform, Channel channel, const glm::vec4& value) {
    switch (channel) {
    case Channel::Translation: transform.translation = value; break;
    case Channel::Rotation: transform.rotation = to_rotation(value); break;
    case Channel::Scale: transform.scale = value; break;
    case Channel::Origin: transform.origin = value; break;
    case Channel::Shear: transform.shear = value; break;
    case Channel::Visibility:
    case Channel::MorphWeight: break;
    }
}

} // namespace rigscope
