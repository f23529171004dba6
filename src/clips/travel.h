#pragma once

#include "clips/program.h"

// Root motion: finding a clip's travel, and carrying it on over loops and steps or taking it out.
namespace rigscope {

/// That of the first track which carries more than half of the largest tree of bones along the ground. Its bone is
/// `none` if the clip stays where it is. With the heading, a turn on the spot is travel too.
Travel measure_travel(const Clip& clip, const Model& model, const WorldPose& rest, bool with_heading);

// Each changes a pose that holds the clip as it was sampled for this time. The clip must travel.
/// Adds the travel of the loops that are over, so that each goes on from where the last one arrived, and as it faced.
void add_finished_runs(const Clip& clip, const Travel& travel, const Timing& timing, double time_seconds,
                       LocalPose& pose);
/// Keeps the clip in place. A straight walk loses only its even progress, and so keeps its sway.
void remove_travel(const Clip& clip, const Travel& travel, double clip_seconds, LocalPose& pose);

/// What makes each step of a sequence set out from where the one before it has arrived.
struct CarriedTravel {
    int bone = none;                ///< that of the first clip that travels; `none` if there is nothing to carry
    std::vector<glm::vec3> offsets; ///< for each step, to add to that bone's translation
    std::vector<glm::quat> turns;   ///< likewise, the change of heading that comes before that
};

/// Reuses the memory that `carried` holds.
void carry_travel(const Program& program, const ClipLibrary& library, CarriedTravel& carried);

} // namespace rigscope
