#pragma once

#include "scene/scene.h"

#include <optional>
#include <string>
#include <vector>

namespace rigscope {

struct TurnRequest {
    std::string bone;
    int axis = 0;
    double angle_degrees = 0;
    Space space = Space::Local;
};

struct AimRequest {
    std::string bones; ///< "YAW,PITCH", either of which may hold a comma
    glm::vec3 target{0};
};

struct TimeRequest {
    double value = 0;
    bool is_frame = false;
};

/// A pose asked for by name, before the model is known: the command line's pose options, for a game that holds a Scene.
struct PoseRequest {
    std::optional<std::string> clip_name;
    std::optional<int> clip_index;
    std::vector<std::string> layers;
    std::vector<TimeRequest> times;
    std::vector<TurnRequest> turns;
    std::vector<TurnRequest> spins; ///< their angles are per second
    std::vector<AimRequest> aims;
    SignedAxis aim_forward = SignedAxis::PlusZ;
    std::optional<SignedAxis> aim_up; ///< else the yaw bone's axis that is nearest to the model's up
    int copies = 1;

    bool names_a_clip() const { return clip_name || clip_index; }
};

/// Reads BONE=AXIS:DEGREES[:SPACE].
Result<TurnRequest> parse_turn(std::string_view text);
/// Reads YAW_BONE,PITCH_BONE=X,Y,Z.
Result<AimRequest> parse_aim(std::string_view text);
/// An aim with only its two bones set. They must be related as an aim needs.
Result<Aim> find_aim_bones(const AimRequest& request, const Skeleton& bones);
/// Reads "+z", "z" or "-z".
Result<SignedAxis> parse_axis(std::string_view text);

/// For the active instance: sets all that is asked for, and goes to the first time. The error names the model's
/// file.
Result<> apply(const PoseRequest& request, Scene& scene);

/// Without a clip, frames count from 0 at 30 a second.
double seconds_of(const TimeRequest& time, const Scene& scene);

} // namespace rigscope
