#pragma once

#include "retarget/humanoid.h"

#include <functional>

// Made-up humanoids, whose joints and poses are known without looking for them.
namespace rigscope {

/// How one is built. The defaults give a plain one in a T pose, with the world's axes and a leg of 1.
struct Build {
    enum class Names : uint8_t { Usual, Meaningless, SidesSwapped };

    unsigned seed = 0; ///< for whatever is random
    Names names = Names::Usual;
    bool has_random_axes = false;
    bool has_mirrored_axes = false; ///< on its right side
    bool has_twist_bones = false;
    bool has_ik_bones = false;
    bool has_fingers = true;
    bool is_flat = false; ///< every joint hangs on the root
    int spine_bones = 3;
    int hair_bones = 0;
    float arm_drop_degrees = 0; ///< at rest
    float thigh_share = 0.5F;   ///< of the leg
    float arm = 0.65F;          ///< these three in legs
    float trunk = 0.6F;
    float hip_width = 0.2F;
    float leg = 1;
    glm::quat facing = no_rotation; ///< from x left, y up and z front
    UpAxis up = UpAxis::PlusY;
};

Build random_build(unsigned seed);

/// A pose: each joint's turn against the one before it, along the axes of a T pose, and a move of the hips in legs.
struct Gesture {
    std::map<int, glm::quat> turns; ///< by role
    glm::vec3 move{0};
    bool stands_on_left_foot = false; ///< which then stays flat where it is at rest, whatever the move
};

/// Every joint within its natural range, with knees and elbows as hinges.
Gesture random_gesture(unsigned seed);

class MadeHumanoid {
public:
    explicit MadeHumanoid(const Build& its_build);

    Build build;
    Model model;
    retarget::Humanoid joints;

    /// At 30 frames a second.
    void add_clip(const std::string& name, double seconds, const std::function<Gesture(float time)>& gesture_at);

    // In a frame of a clip of this skeleton, along its own left, up and front.
    /// In legs.
    glm::vec3 place_of(int role, const Clip& clip, double time) const;
    /// The joint's turn away from the T pose.
    glm::quat attitude_of(int role, const Clip& clip, double time) const;

private:
    struct Piece {
        int role = none;
        int parent = none;
        glm::vec3 offset{0}; ///< in the T pose
        glm::quat axes = no_rotation;
        float sign = 1; ///< its scale on all axes
    };

    int add(const std::string& name, int role, int parent, const glm::vec3& offset);
    int add_limb(retarget::Part root, int side, int parent, const glm::vec3& start, const glm::vec3& span, float share);
    void add_arm(int side, int chest);
    std::vector<BoneTransform> transforms_for(const Gesture& gesture) const;

    std::vector<Piece> pieces_;
};

} // namespace rigscope
