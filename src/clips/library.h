#pragma once

#include "clips/borrow.h"
#include "clips/takes_file.h"
#include "model/rig_summary.h"
#include "pose/packed_clip.h"
#include "retarget/humanoid.h"

#include <filesystem>

namespace rigscope {

struct TakesSource {
    std::filesystem::path path; ///< where it is, or would be saved
    bool chosen = false;        ///< by the user, and not found beside the model
    std::string text;
    std::string saved_text; ///< what the file holds
    std::string problem;    ///< why one that lies beside the model could not be read

    bool operator==(const TakesSource&) const = default;
};

struct BorrowedFile {
    std::filesystem::path path;
    BonePairs pairs;
    SharedModel model; ///< null until it is loaded
    RetargetMode retarget = RetargetMode::Off;
    JointChoices joints; ///< in its own skeleton

    bool operator==(const BorrowedFile&) const = default;
};

/// Where a model's further clips come from.
struct ClipSources {
    TakesSource takes;
    std::vector<BorrowedFile> borrowed;
    BodyFit body;
    std::vector<std::string> mirrored; ///< the names of the clips that get a mirror image
    std::vector<std::string> made;     ///< the names of the clips that begin empty, and are keyed here

    bool operator==(const ClipSources&) const = default;
};

enum class ClipOrigin : uint8_t { File, Cut, Borrowed, Mirrored, Made };

enum class FitMethod : uint8_t {
    Copied,   ///< the keys as they are, but for units
    Names,    ///< with the joints' axes corrected
    Humanoid, ///< joint by joint
};

/// How a borrowed file's clips came onto the model.
struct Fitting {
    FitMethod method = FitMethod::Copied;
    retarget::Humanoid humanoid; ///< the file's
    std::vector<int> left_out;   ///< its bones whose motion the model does not get
};

/// How far a clip carries a bone that holds most of the skeleton, along the ground and in its parent's space.
struct Travel {
    int bone = none;
    glm::vec3 distance{0};
    glm::mat3 flatten{0};   ///< gives the part of a move that runs along the ground
    bool wanders = false;   ///< far from the straight line, as captured motion does
    float turn_radians = 0; ///< how far its heading has changed by the end
    glm::vec3 up{0, 1, 0};  ///< the axis of that turn
    glm::vec3 start{0};     ///< where the bone is at first
};

struct ListedClip {
    std::shared_ptr<const Clip> clip;
    ClipOrigin origin = ClipOrigin::File;
    std::vector<uint8_t> own_bones; ///< for each bone: those that a cut lists, else those with tracks
    Travel travel;                  ///< without its turn
    Cut cut;                        ///< if that is its origin, or that of the clip that it mirrors
    std::shared_ptr<const PackedClip> packed = std::make_shared<const PackedClip>(clip);
    int borrowed_file = none;    ///< in ClipSources::borrowed, if that is its origin
    std::string name_in_file;    ///< there, for the clip's own may differ; or that of the clip that it mirrors
    std::string label;           ///< what lists show; it selects the clip too, but files and JSON hold the name
    float rise = 0;              ///< see measure_rise; 0 for a mesh that was made to stand on the ground
    Travel turning_travel;       ///< for a program that carries the heading
    int serial = none;           ///< tells it from the others, whichever of them fixes remove or rename
    int serial_of_origin = none; ///< of the clip that it was cut from, or mirrors
    std::shared_ptr<const Clip> unrevised; ///< what it was before the user's keys and repairs; null without any
};

/// Every clip that a model can play. It is read-only, so instances share one.
struct ClipLibrary {
    ClipSources sources;
    std::vector<ListedClip> clips; ///< the file's own, then those cut, borrowed, mirrored and made
    LocalPose start_pose;          ///< what bones hold while no clip moves them
    LocalPose bind_pose;
    std::vector<int> bone_of_morph;        ///< the first that places its mesh
    std::vector<std::vector<int>> matches; ///< for each borrowed file; see match_bones
    std::vector<Warning> warnings;
    Bounds body_bounds; ///< at rest, without cameras and lights
    RigSummary rig;
    std::vector<Fitting> fittings; ///< for each borrowed file

    int bone_of(const Track& track) const {
        return track.channel == Channel::MorphWeight ? bone_of_morph[track.target] : track.target;
    }
};

using SharedLibrary = std::shared_ptr<const ClipLibrary>;

/// The code of the warning for a line of a takes.def that had to be left out.
inline constexpr const char* bad_takes_line = "takes-invalid";

SharedLibrary make_library(const SharedModel& model, ClipSources sources = {});

} // namespace rigscope
