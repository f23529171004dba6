#pragma once

#include "model/model.h"

#include <map>

// Procedural motion, as plain settings. Axes are a bone's own, and targets are indices into the scene's.
namespace rigscope {

struct Spin {
    int bone = none;
    int axis = 0;
    float degrees_per_second = 180;

    bool operator==(const Spin&) const = default;
};

struct Swing {
    int bone = none;
    int axis = 0;
    float amplitude_degrees = 25;
    float frequency_hertz = 1;
    float phase_degrees = 0;

    bool operator==(const Swing&) const = default;
};

/// A yaw bone and a pitch bone. A pitch bone that lies beside the yaw bone, and not below it, is carried round with it.
struct Aim {
    int yaw_bone = none;
    int pitch_bone = none;
    int target = 0;
    SignedAxis forward = SignedAxis::PlusZ; ///< of the pitch bone
    SignedAxis up = SignedAxis::PlusY;      ///< of the yaw bone, which turns about it
    glm::vec3 barrel{0}; ///< a point of the barrel's line, from the pitch bone's pivot and in its space

    bool operator==(const Aim&) const = default;
};

struct LookAt {
    int bone = none;
    int target = 0;
    SignedAxis forward = SignedAxis::PlusZ;
    float weight = 1;
    float cone_degrees = 80; ///< the farthest that it turns; at most `widest_cone_degrees`

    bool operator==(const LookAt&) const = default;
};

inline constexpr float widest_cone_degrees = 150;

/// Bends the bone's parent and grandparent to bring its pivot to the target.
struct Reach {
    int bone = none;
    int target = 0;
    int pole = none; ///< the target that the middle joint points to; `none` keeps its side

    bool operator==(const Reach&) const = default;
};

/// How far a bone may turn from its rest rotation, as Euler angles about its own axes.
struct Limit {
    glm::vec3 low_degrees{-180};
    glm::vec3 high_degrees{180};

    bool operator==(const Limit&) const = default;
};

using Limits = std::map<int, Limit>;

/// Makes a bone and its descendants lag and sway.
struct Spring {
    int bone = none;
    float stiffness = 0.3F; ///< 0 to 1
    float damping = 0.2F;   ///< 0 to 1
    float gravity = 0.3F;   ///< as a share of Earth's
    bool meets_ground = true;

    bool operator==(const Spring&) const = default;
};

struct Drivers {
    std::vector<Spin> spins;
    std::vector<Swing> swings;
    std::vector<Aim> aims;
    std::vector<LookAt> look_ats;
    std::vector<Reach> reaches;
    std::vector<Spring> springs;
    Limits limits;

    bool operator==(const Drivers&) const = default;
    /// Whether any of them needs world matrices.
    bool solve_anything() const {
        return !(aims.empty() && look_ats.empty() && reaches.empty() && springs.empty() && limits.empty());
    }
};

/// Applies the spins and the swings.
void oscillate(const Drivers& drivers, double time_seconds, std::span<BoneTransform> bones);

/// The angles from `rest` to `rotation`: of those that give it, the nearest to lying within the limit.
glm::vec3 angles_within(const Limit& limit, const glm::quat& rest, const glm::quat& rotation);
glm::quat limited(const Limit& limit, const glm::quat& rest, const glm::quat& rotation);

} // namespace rigscope
