#include "import/fbx/transform.h"

#include "import/parsing.h"

namespace rigscope::fbx {

TransformChain::TransformChain(const Properties& node)
    : rotation_active(node.number("RotationActive", 0) != 0 && node.number("RotationSpaceForLimitOnly", 0) == 0) {
    for (size_t i = 0; i < terms.size(); ++i)
        terms.at(i) = node.vector(term_properties.at(i), glm::dvec3(static_cast<Term>(i) == Term::S ? 1 : 0));
    const uint32_t stated = to_index(node.number("RotationOrder", 0));
    if (rotation_active && stated <= static_cast<uint32_t>(EulerOrder::ZYX))
        order = static_cast<EulerOrder>(stated);
}

glm::vec4 TransformChain::value_of(Channel channel) const {
    const TransformChain& c = *this;
    if (channel == Channel::Translation)
        return {c[Term::T] + c[Term::Roff] + c[Term::Rp], 0};
    if (channel == Channel::Scale)
        return {c[Term::S], 0};
    if (channel == Channel::Origin)
        return {c[Term::Soff] - c[Term::Rp] + c[Term::Sp] - c[Term::S] * c[Term::Sp], 0};
    const glm::dquat turn = from_euler_degrees(c[Term::R], order);
    return to_track_value(glm::quat(rotation_active ? from_euler_degrees(c[Term::Rpre]) * turn *
                                                          glm::conjugate(from_euler_degrees(c[Term::Rpost]))
                                                    : turn));
}

BoneTransform TransformChain::folded() const {
    BoneTransform transform;
    for (const Channel channel : {Channel::Translation, Channel::Rotation, Channel::Scale, Channel::Origin})
        set_channel(transform, channel, value_of(channel));
    return transform;
}

std::vector<Term> terms_of(Channel channel) {
    switch (channel) {
    case Channel::Translation: return {Term::T, Term::Roff, Term::Rp};
    case Channel::Rotation: return {Term::Rpre, Term::R, Term::Rpost};
    case Channel::Scale: return {Term::S};
    default: return {Term::Soff, Term::Rp, Term::Sp, Term::S};
    }
}

glm::mat4 geometric_transform(const Properties& node) {
    return to_matrix({.translation = node.vector("GeometricTranslation", glm::dvec3(0)),
                      .rotation = glm::quat(from_euler_degrees(node.vector("GeometricRotation", glm::dvec3(0)))),
                      .scale = node.vector("GeometricScaling", glm::dvec3(1))});
}

ScaleInheritance inheritance_of(const Properties& node) {
    const double type = node.number("InheritType", 1);
    return type == 0   ? ScaleInheritance::PerComponent
           : type == 2 ? ScaleInheritance::SkipParent
                       : ScaleInheritance::Product;
}

} // namespace rigscope::fbx
