#pragma once

#include "document/instance_files.h"
#include "document/references.h"
#include "document/shared.h"

// The user's work, as values that hold no index into any model. Each entry is the twin of a struct of the Scene, which
// explains its members. A member is saved, checked, scriptable and resolved once members.cpp lists it.
namespace rigscope {

class Names;

struct StepEntry {
    ClipName clip;
    Timing timing;
    Transition transition = Step{}.transition;
    double transition_frames = Step{}.transition_frames;

    bool operator==(const StepEntry&) const = default;
};

struct LayerEntry {
    ClipName clip;
    Timing timing;
    float weight = 1;
    bool additive = false;
    bool muted = false;
    bool solo = false;
    bool masked = false;
    std::set<BonePath> mask;

    bool operator==(const LayerEntry&) const = default;
};

struct SpinEntry {
    BonePath bone;
    int axis = 0;
    float degrees_per_second = Spin{}.degrees_per_second;

    bool operator==(const SpinEntry&) const = default;
};

struct SwingEntry {
    BonePath bone;
    int axis = 0;
    float amplitude_degrees = Swing{}.amplitude_degrees;
    float frequency_hertz = Swing{}.frequency_hertz;
    float phase_degrees = 0;

    bool operator==(const SwingEntry&) const = default;
};

struct AimEntry {
    BonePath yaw_bone;
    BonePath pitch_bone;
    TargetId target{0};
    SignedAxis forward = Aim{}.forward;
    SignedAxis up = Aim{}.up;
    glm::vec3 barrel{0};

    bool operator==(const AimEntry&) const = default;
};

struct LookAtEntry {
    BonePath bone;
    TargetId target{0};
    SignedAxis forward = LookAt{}.forward;
    float weight = 1;
    float cone_degrees = LookAt{}.cone_degrees;

    bool operator==(const LookAtEntry&) const = default;
};

struct ReachEntry {
    BonePath bone;
    TargetId target{0};
    TargetId pole;

    bool operator==(const ReachEntry&) const = default;
};

struct SpringEntry {
    BonePath bone;
    float stiffness = Spring{}.stiffness;
    float damping = Spring{}.damping;
    float gravity = Spring{}.gravity;
    bool meets_ground = true;

    bool operator==(const SpringEntry&) const = default;
};

struct BindingEntry {
    BonePath bone;
    int axis = DriveBinding{}.axis;
    bool reversed = false;

    bool operator==(const BindingEntry&) const = default;
};

struct PinEntry {
    std::string label;
    BonePath bone;
    Space space = Space::Local;
    int axis = 0;
    float low_degrees = Pin{}.low_degrees;
    float high_degrees = Pin{}.high_degrees;

    bool operator==(const PinEntry&) const = default;
};

struct PoseEntry {
    std::string name;
    std::map<BonePath, BoneEdit> edits;
    std::map<MorphName, float> morph_weights;

    bool operator==(const PoseEntry&) const = default;
};

struct RepairEntry {
    RepairKind kind = RepairKind::Smooth;
    FrameRange frames;
    BonePath bone;

    bool operator==(const RepairEntry&) const = default;
};

struct RevisionEntry {
    ClipName clip;
    std::vector<RepairEntry> repairs;
    std::map<BonePath, std::vector<BoneKey>> bone_keys;
    std::map<MorphName, std::vector<MorphKey>> morph_keys;
    std::vector<MarkedEvent> events;
    bool replaces_events = false;
    Retiming retiming;

    bool operator==(const RevisionEntry&) const = default;
};

struct InstanceEntry {
    InstanceId id;
    InstanceFiles files;
    std::string name;

    glm::vec3 position{0};
    glm::vec3 rotation_degrees{0};
    glm::vec3 scale{1};
    BoneOfInstance attachment;
    bool leans = true;
    Compared compared = Compared::No;

    ClipName clip;
    Timing timing;
    bool in_place = false;
    bool carries_heading = false;    ///< as in a scene of the first release; see `entry_for_new`
    std::vector<StepEntry> sequence; ///< in order of time
    std::vector<LayerEntry> layers;
    bool shows_bind_pose = false;
    int detail_level = 0;

    std::map<BonePath, BoneEdit> edits;
    std::map<MorphName, float> morph_weights;

    std::vector<SpinEntry> spins;
    std::vector<SwingEntry> swings;
    std::vector<AimEntry> aims;
    std::vector<LookAtEntry> look_ats;
    std::vector<ReachEntry> reaches;
    std::map<BonePath, Limit> limits;
    std::vector<SpringEntry> springs;

    std::array<std::optional<BindingEntry>, 2> arrow_keys; ///< by KeyPair; without one, the model's usual bone
    std::vector<PinEntry> pins;
    std::vector<PoseEntry> poses;
    std::set<BonePath> hidden;
    BonePath isolated;
    std::string variant;
    std::vector<RevisionEntry> revisions;

    bool operator==(const InstanceEntry&) const = default;
};

struct World {
    UpAxis up = UpAxis::PlusY;
    double meters_per_unit = 1;

    bool operator==(const World&) const = default;
};

/// What the user made. Every change to it is an undo step, and unsaved work.
struct Document {
    std::vector<Shared<InstanceEntry>> instances;
    std::vector<Target> targets;
    std::optional<World> world; ///< without it, the first model's axes and units
    GroundKind ground = GroundKind::Grid;
    std::optional<TerrainSettings> terrain; ///< set if it is the ground
    double length_seconds = 0;

    bool operator==(const Document&) const = default;

    /// Its place in the list, or `none`.
    int index_of(InstanceId id) const;
};

/// How the document is looked at. It is saved with the scene, but changing it is no undo step.
struct View {
    InstanceId active{0};
    BonePath selected_bone; ///< of the active instance
    BoneOfInstance followed;
    Camera camera; ///< but for its up axis, which is the world's
    bool camera_is_set = false;
    Display display;
    std::filesystem::path environment;
    PlaySettings play;
    Clock clock;

    bool operator==(const View&) const = default;
};

/// All that a scene file holds.
struct Work {
    Document document;
    View view;

    bool operator==(const Work&) const = default;
};

/// Each once.
std::vector<ModelFile> models_needed(const Document& document);

void visit_references(InstanceEntry& entry, const ReferenceVisitor& visitor);
/// Of every instance, the terrain and the view.
void visit_references(Work& work, const ReferenceVisitor& visitor);

/// With the ids that a scene file gives, which are places in the lists.
Work renumbered(Work work);

/// A revision of the clips that these names are of, as a document holds it.
RevisionEntry stored_revision(const Revision& revision, const Names& names);

/// An instance's rotation as a document holds it: Euler angles, to a ten-thousandth of a degree.
glm::vec3 stored_degrees(const glm::quat& rotation);
void set_transform(InstanceEntry& entry, const BoneTransform& transform);

} // namespace rigscope
