#pragma once

#include "clips/library.h"

#include <set>

// What an instance plays. A pose is a function of the program and the time, and of nothing else.
namespace rigscope {

enum class LoopMode : uint8_t { Once, Loop, PingPong };

/// How the timeline's time becomes a clip's.
struct Timing {
    double start_seconds = 0;       ///< when the clip is at its beginning
    double speed = 1;               ///< more than 0
    LoopMode loop = LoopMode::Once; ///< `Once` holds both ends

    bool operator==(const Timing&) const = default;
};

enum class Transition : uint8_t {
    Cut,
    LeadIn,    ///< the bones move to the clip's first pose, and then it starts
    CrossFade, ///< both clips run
};

/// A switch to another clip. A cut clip takes over only its own bones, and any other takes them all.
struct Step {
    int clip = none;
    Timing timing; ///< its start is the moment of the switch
    Transition transition = Transition::LeadIn;
    double transition_frames = 8;

    bool operator==(const Step&) const = default;
};

struct Layer {
    int clip = 0;
    Timing timing;
    float weight = 1;
    bool additive = false; ///< adds the clip's change since its first frame
    bool muted = false;
    bool solo = false;
    bool masked = false; ///< limits the clip's own bones to those in `mask`
    std::set<int> mask;
    std::multimap<std::string, std::string> orphans; ///< bones of the mask that the model lacks for now

    bool operator==(const Layer&) const = default;
};

/// Clips are indices into a ClipLibrary.
struct Program {
    int clip = none;
    Timing timing;
    std::vector<Step> sequence; ///< in order of time
    std::vector<Layer> layers;  ///< a later one goes on top
    bool in_place = false;      ///< takes the travel out of each clip
    /// Each loop and step sets out as the last one faced. The first release did not, and so it is off unless asked for.
    bool carries_heading = false;

    bool operator==(const Program&) const = default;
};

inline const Travel& travel_in(const Program& program, const ListedClip& listed) {
    return program.carries_heading ? listed.turning_travel : listed.travel;
}

/// Whether the step takes over every bone, so that nothing before it shows once its transition is over.
inline bool takes_all_bones(const Step& step, const ClipLibrary& library) {
    return step.clip == none ||
           (library.clips[step.clip].origin != ClipOrigin::Cut && library.clips[step.clip].cut.name.empty());
}

inline bool takes_bone(const Step& step, int bone, const ClipLibrary& library) {
    return takes_all_bones(step, library) || library.clips[step.clip].own_bones[bone] != 0;
}

double transition_seconds(const Step& step, const ClipLibrary& library);
/// The timing of a step's clip, which waits for its lead-in.
Timing clip_timing(const Step& step, const ClipLibrary& library);
/// When one run of the clip ends.
double end_seconds(int clip, const Timing& timing, const ClipLibrary& library);
/// When every clip of the program has run once.
double end_seconds(const Program& program, const ClipLibrary& library);

/// Starts from the library's start pose. It allocates only until its buffers have grown.
void play(const Program& program, const ClipLibrary& library, double time_seconds, LocalPose& pose);

/// The times up to `end` at which any playing clip has a key for one of the bones in this range, rising.
std::vector<double> key_times(const Program& program, const ClipLibrary& library, int first_bone, int end_bone,
                              double end);

/// The events of all playing clips from `first` to `last` seconds, in the timeline's time and in order.
std::vector<ClipEvent> events_played(const Program& program, const ClipLibrary& library, double first, double last);

} // namespace rigscope
