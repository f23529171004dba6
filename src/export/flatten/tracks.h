#pragma once

#include "pose/pose.h"

#include <span>

namespace rigscope::flat {

/// Where the bones and morphs of a sampled pose are in the flattened model.
struct Targets {
    std::vector<int> bones;
    int first_morph = 0;
};

/// Makes tracks of poses that come in the order of their times. Only the ends of a run of equal values are kept.
class TrackRecorder {
public:
    TrackRecorder(const Targets& targets, const Model& model) : targets_(targets), model_(model) {}

    void add(double time_seconds, const LocalPose& pose);
    /// Gives the clip a track for each channel that ever left the model's rest value.
    void move_tracks_to(Clip& clip) &&;

private:
    struct Recording {
        Track track;
        glm::vec4 usual;
    };

    const Targets& targets_;
    const Model& model_;
    std::vector<Recording> recordings_;
};

/// Gives the morph tracks their new numbers, drops those that have `none`, and sorts the tracks. A clip in which
/// nothing moves gets a track that holds still, since that is how files give its length. Returns whether any was
/// dropped.
bool finish_tracks(std::span<const int> new_morphs, const Model& model, Clip& clip);

} // namespace rigscope::flat
