#pragma once

#include "export/export.h"
#include "export/flatten/tracks.h"
#include "scene/evaluate.h"

namespace rigscope::flat {

/// Takes the scene's world to the flattened model's.
struct Frame {
    glm::mat3 turn{1};
    float unit = 1; ///< the factor of all lengths
    bool keeps_shear = false;
};

/// A root of an attached instance that holds still while the instance that carries it plays a clip.
struct Rider {
    int carrying_bone = none;
    glm::mat4 root_to_socket{1};
    const Bone* root = nullptr;
};

/// From a bone's socket, which lies at its pivot, to the bone's own space.
glm::mat4 socket_to_bone(const Pose& pose, int bone);

/// Poses one instance of a scene as plain nodes. The scene must outlive it.
class Sampler {
public:
    Sampler(const Scene& scene, int instance, const Frame& frame, Evaluator& evaluator, ExportWarnings& warnings)
        : scene_(scene), index_(instance), frame_(frame), evaluator_(evaluator), warnings_(warnings) {}

    /// The riders follow the instance's own bones.
    LocalPose at(double time_seconds);
    /// Samples a stretch of time closely enough for linear interpolation. `breaks` are times that must be among them.
    void record(double duration_seconds, double frame_rate, std::vector<double> breaks, TrackRecorder& recorder);

    /// For an attached instance that is posed without its carrier.
    std::optional<glm::mat4> model_to_carrying_bone;
    std::vector<Rider> riders;

private:
    using Sample = std::pair<const double, LocalPose>;

    BoneTransform plain_node(const glm::mat4& matrix, const BoneTransform& local, const std::string& name);
    void measure_tolerances();
    bool lies_between(const LocalPose& from, const LocalPose& to, const LocalPose& middle, float share) const;
    /// The pose halfway between two samples, if interpolating them would be too far from the truth.
    std::optional<LocalPose> missing_middle(const Sample& from, const Sample& to);

    const Scene& scene_;
    int index_;
    Frame frame_;
    Evaluator& evaluator_;
    ExportWarnings& warnings_;
    Pose pose_;
    std::vector<float> length_tolerances_; ///< for each node's translation
};

/// Where a clip's tracks bend or jump: at its keys, and at samples too close together to be anything else.
std::vector<double> breaks_of(const Clip& clip);

} // namespace rigscope::flat
