#pragma once

#include "import/fbx/document.h"
#include "model/clip.h"
#include "model/skeleton.h"

#include <array>

namespace rigscope::fbx {

/// The properties of a node's transform:
/// T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹.
enum class Term : uint8_t { T, Roff, Rp, Rpre, R, Rpost, Soff, Sp, S };

inline constexpr std::array<const char*, 9> term_properties{"Lcl Translation", "RotationOffset", "RotationPivot",
                                                            "PreRotation",     "Lcl Rotation",   "PostRotation",
                                                            "ScalingOffset",   "ScalingPivot",   "Lcl Scaling"};

struct TransformChain {
    explicit TransformChain(const Properties& node);

    glm::dvec3& operator[](Term term) { return terms.at(static_cast<size_t>(term)); }
    const glm::dvec3& operator[](Term term) const { return terms.at(static_cast<size_t>(term)); }

    /// For Translation, Rotation, Scale or Origin.
    glm::vec4 value_of(Channel channel) const;
    BoneTransform folded() const;

    std::array<glm::dvec3, term_properties.size()> terms{};
    bool rotation_active = false; ///< otherwise Rpre, Rpost and the order do not count
    EulerOrder order = EulerOrder::XYZ;
};

/// The terms that a channel is made of.
std::vector<Term> terms_of(Channel channel);

/// Moves a node's own mesh, and neither the node nor its children.
glm::mat4 geometric_transform(const Properties& node);

ScaleInheritance inheritance_of(const Properties& node);

} // namespace rigscope::fbx
