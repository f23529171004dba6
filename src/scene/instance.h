#pragma once

#include "clips/program.h"
#include "drivers/drivers.h"
#include "import/import.h"
#include "pose/edit.h"
#include "revise/revision.h"
#include "scene/drive.h"
#include "scene/ids.h"

namespace rigscope {

/// Entries of a scene file whose bone or clip the model lacks for now, as JSON by the name of their member. They are
/// saved again, and come back to life with their bone.
using Orphans = std::multimap<std::string, std::string>;

/// A bone of one of the scene's instances.
struct BoneRef {
    int instance = none;
    int bone = none;

    bool operator==(const BoneRef&) const = default;
};

/// The user's weights, which replace the animated ones. By morph channel.
using MorphWeights = std::map<int, float>;

/// One of a bone's rotation sliders, kept at hand. Its limits hold however the bone is turned.
struct Pin {
    std::string label;
    int bone = none;
    Space space = Space::Local;
    int axis = 0;
    float low_degrees = -180;
    float high_degrees = 180;

    bool operator==(const Pin&) const = default;
};

struct NamedPose {
    std::string name;
    BoneEdits edits;
    MorphWeights morph_weights;
    Orphans orphans;

    bool operator==(const NamedPose&) const = default;
};

/// Whether an instance is there to be compared with the one before it in the scene, and how it is shown.
enum class Compared : uint8_t { No, Overlaid, Beside };

/// All that the user has set on one instance.
struct InstanceSetup {
    std::string name;
    BoneTransform placement; ///< above the terrain if there is one, or from the pivot of the bone that it hangs on
    BoneRef attachment;
    bool leans = true; ///< with the terrain's slope
    Program program;
    bool shows_bind_pose = false; ///< in place of the program
    BoneEdits edits;
    MorphWeights morph_weights;
    Drivers drivers;
    std::array<DriveBinding, 2> drives; ///< by KeyPair
    std::vector<Pin> pins;
    std::vector<NamedPose> poses;
    std::set<int> hidden; ///< the roots of hidden subtrees
    int isolated = none;  ///< the root of the only subtree that shows
    Orphans orphans;
    std::string variant;  ///< of the model's materials, by name; empty for their own
    int detail_level = 0; ///< that its LOD groups show; a group with fewer levels shows its last
    Compared compared = Compared::No;
    std::vector<Revision> revisions; ///< resolving a document bakes them into the instance's library

    bool operator==(const InstanceSetup&) const = default;
};

struct ModelFile {
    std::filesystem::path path;
    ImportOptions options;

    bool operator==(const ModelFile&) const = default;
};

struct AppliedFixes;

/// One posed copy of a shared model.
struct Instance {
    ModelFile file;
    SharedModel model;
    SharedLibrary library;
    InstanceSetup setup;
    InstanceId id; ///< of its entry in the document, if it came from one
    /// How the model and the library differ from what the files hold; null if they do not.
    std::shared_ptr<const AppliedFixes> fixes;

    /// The program's first clip; null for the rest pose.
    const Clip* clip() const {
        return setup.program.clip == none ? nullptr : library->clips[setup.program.clip].clip.get();
    }
    /// The model's, then the library's.
    std::vector<Warning> warnings() const;

    BoneEdit edit_of(int bone) const;
    /// Keeps it within the limits of its pins and its own. An edit that changes nothing is removed, so `setup.edits`
    /// lists just the edited bones.
    void set_edit(int bone, BoneEdit edit);
};

Instance make_instance(const ModelFile& file, const SharedModel& model, SharedLibrary library = nullptr);

/// Its placement as a matrix, after the mirror that a left-handed model needs.
glm::mat4 placement_matrix(const Instance& instance);
/// The inverse: the placement that gives the instance this matrix.
BoneTransform placement_for(const Instance& instance, const glm::mat4& matrix);

/// `none` if none is chosen, or the model lacks it.
int variant_of(const Instance& instance);

/// Turns what the keys are bound to, as holding the positive key for this long does; negative for the other key.
void drive(Instance& instance, KeyPair keys, int selected_bone, double held_seconds);

} // namespace rigscope
