#include "export/gltf/motion.h"

#include "pose/deform.h"
#include "pose/sample.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace rigscope::gltf {
namespace {

/// The keys of one of an animation's channels.
class Keys {
public:
    /// Of times that a float cannot tell apart, the later is moved on, so that a jump stays one.
    void add(double time_seconds, std::span<const float> row) {
        const auto time = static_cast<float>(time_seconds);
        times_.push_back(times_.empty() ? time : std::max(time, std::nextafter(times_.back(), HUGE_VALF)));
        numbers_.insert(numbers_.end(), row.begin(), row.end());
    }

    void write(Document& document, Json& animation, int node, const char* path, int width) const {
        animation["channels"].push_back(
            {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
        animation["samplers"].push_back({{"input", document.add_floats(times_, 1, Document::Use::Times)},
                                         {"output", document.add_floats(numbers_, width, Document::Use::Other)}});
    }

private:
    std::vector<float> times_;
    std::vector<float> numbers_;
};

/// A target's weight bends where its channel's does, and also where that passes an in-between or the base mesh.
void add_bends(const Track& track, const Mesh& mesh, std::set<double>& times) {
    times.insert(track.times_seconds.begin(), track.times_seconds.end());
    std::vector<float> corners{0};
    for (const MorphTarget& shape : mesh.morph_targets) {
        if (shape.channel == track.target)
            corners.push_back(shape.full_at);
    }
    for (size_t i = 1; corners.size() > 2 && i < track.values.size(); ++i) {
        const float from = track.values[i - 1].x;
        const float to = track.values[i].x;
        for (const float corner : corners) {
            if (std::min(from, to) < corner && corner < std::max(from, to))
                times.insert(std::lerp(track.times_seconds[i - 1], track.times_seconds[i],
                                       static_cast<double>((corner - from) / (to - from))));
        }
    }
}

void add_weights(Document& document, Json& animation, const Model& flat, std::span<const Track* const> tracks,
                 const MorphedNode& morphed, Pose& pose) {
    std::set<double> times;
    for (const Track* track : tracks)
        add_bends(*track, flat.meshes[morphed.placement->mesh], times);
    Keys keys;
    for (const double time : times) {
        for (const Track* track : tracks)
            apply_track(*track, time, pose.local);
        keys.add(time, target_weights(flat, *morphed.placement, pose));
    }
    keys.write(document, animation, morphed.node, "weights", 1);
}

} // namespace

std::vector<float> target_weights(const Model& flat, const Placement& placement, const Pose& pose) {
    Deformation deformation;
    compute_deformation(flat, placement, pose, deformation);
    return std::move(deformation.target_weights);
}

void add_animation(Document& document, const Model& flat, const Clip& clip, std::span<const MorphedNode> morphed,
                   Pose rest) {
    static const std::map<Channel, const char*> paths{
        {Channel::Translation, "translation"}, {Channel::Rotation, "rotation"}, {Channel::Scale, "scale"}};
    Json animation{{"name", clip.name},
                   {"channels", Json::array()},
                   {"samplers", Json::array()},
                   {"extras", {{"frameRate", clip.frame_rate}, {"firstFrame", clip.first_frame}}}};
    for (const ClipEvent& event : clip.events)
        animation["extras"]["events"].push_back({{"name", event.name}, {"time", event.time_seconds}});
    constexpr double longest_exact_seconds = 2048; // up to here a float is off by a ten-thousandth at most
    if (clip.duration_seconds > longest_exact_seconds)
        document.warn(std::format("clip '{}' is too long to follow exactly with glTF's 32-bit times", clip.name));
    std::map<int, std::vector<const Track*>> morph_tracks; // by mesh
    for (const Track& track : clip.tracks) {
        if (track.channel == Channel::MorphWeight)
            morph_tracks[flat.morphs[track.target].mesh].push_back(&track);
        if (!paths.contains(track.channel))
            continue;
        const int width = track.channel == Channel::Rotation ? 4 : 3;
        Keys keys;
        for (size_t i = 0; i < track.values.size(); ++i)
            keys.add(track.times_seconds[i], {&track.values[i].x, static_cast<size_t>(width)});
        keys.write(document, animation, track.target, paths.at(track.channel), width);
    }
    for (const MorphedNode& node : morphed) {
        if (const auto found = morph_tracks.find(node.placement->mesh); found != morph_tracks.end())
            add_weights(document, animation, flat, found->second, node, rest);
    }
    document.add("animations", std::move(animation));
}

} // namespace rigscope::gltf
