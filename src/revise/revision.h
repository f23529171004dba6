#pragma once

#include "model/skeleton.h"
#include "pose/edit.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

// What the user has done to one clip. It is applied in this order: repairs, keys, trimming and retiming, the closing of
// the loop. Every frame in it is one of the clip's source, so retiming carries keys, events and repairs along.
namespace rigscope {

/// How the offset gets from a key to the next.
enum class Ease : uint8_t { Eased, Linear, Stepped };

template <typename Offset>
struct Keyframe {
    double frame = 0;
    Offset offset{};
    Ease ease = Ease::Eased;

    bool operator==(const Keyframe&) const = default;
};

/// Its world space is the model's own, wherever an instance stands.
using BoneKey = Keyframe<BoneEdit>;
/// It is added to the clip's weight.
using MorphKey = Keyframe<float>;

struct FrameRange {
    double first = 0;
    double last = 0;

    bool operator==(const FrameRange&) const = default;
};

enum class RepairKind : uint8_t { Smooth, PinFoot };

struct Repair {
    RepairKind kind = RepairKind::Smooth;
    FrameRange frames;
    int bone = none; ///< without one, all is smoothed

    bool operator==(const Repair&) const = default;
};

struct MarkedEvent {
    double frame = 0;
    std::string name;

    bool operator==(const MarkedEvent&) const = default;
};

struct Retiming {
    std::optional<FrameRange> trim; ///< beyond the source's ends, those are held
    double stretch = 1;             ///< 2 takes twice as long
    bool reversed = false;
    double loop_frames = 0; ///< of the retimed clip: over its last so many, it comes round to its first pose

    bool operator==(const Retiming&) const = default;
};

struct Revision {
    int clip = none;
    std::vector<Repair> repairs;
    // Each list of keys is in order of frames.
    std::map<int, std::vector<BoneKey>> bone_keys;
    std::map<int, std::vector<MorphKey>> morph_keys;
    std::vector<MarkedEvent> events;
    bool replaces_events = false; ///< otherwise the source's own stay too
    Retiming retiming;
    std::multimap<std::string, std::string> orphans; ///< repairs and keys of what the model lacks for now

    bool operator==(const Revision&) const = default;
};

/// Frames that differ by less are the same one.
inline constexpr double same_frame = 1e-4;
inline constexpr double farthest_frame = 1e7;

} // namespace rigscope
