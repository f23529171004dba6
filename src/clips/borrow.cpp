#include "clips/borrow.h"

#include "base/text.h"
#include "errors/assert.h"
#include "pose/pose.h"
#include "pose/unbaked.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace rigscope {
namespace {

/// "mixamorig:Left Arm" and "left_arm" are alike.
std::string loose_name(const std::string& name) {
    std::string loose = to_lower(name.substr(name.find_last_of(":|") + 1));
    if (loose.starts_with("mixamorig")) // some exporters drop its colon
        loose.erase(0, loose.find_first_not_of("0123456789", 9));
    std::erase_if(loose, [](char letter) { return letter == ' ' || letter == '_'; });
    return loose;
}

/// One side of a borrowing, at rest.
struct Side {
    const Model& model;
    Pose rest = rest_pose(model);

    glm::mat4 to_world(int bone) const { return bone == none ? glm::mat4(1) : rest.world.bone_to_world[bone]; }
    float scale(int bone) const { return std::cbrt(std::abs(glm::determinant(glm::mat3(to_world(bone))))); }
    int parent(int bone) const { return model.bones[bone].parent; }
};

class Fitter {
public:
    Fitter(const Model& other, const Model& model, std::span<const int> matches)
        : from_{other}, to_{model}, matches_(matches), length_factor_(measure_lengths()) {}

    /// False if the model has nothing for it to drive.
    bool fit(Track& track) const {
        if (track.channel == Channel::MorphWeight) {
            track.target = match_morph(from_.model, to_.model, track.target);
            return track.target != none;
        }
        const int from_bone = std::exchange(track.target, matches_[track.target]);
        if (track.target == none)
            return false;
        const float above = scale_ratio(from_.parent(from_bone), to_.parent(track.target));
        const float own = scale_ratio(from_bone, track.target);
        const BoneTransform bridge = bridge_between(from_.parent(from_bone), to_.parent(track.target));
        turn_angles(track, bridge.rotation, no_rotation);
        for (glm::vec4& value : track.values) {
            if (track.channel == Channel::Translation)
                value = {bridge.translation + bridge.rotation * glm::vec3(value) * length_factor_ * above, 0};
            else if (track.channel == Channel::Rotation)
                value = to_track_value(bridge.rotation * to_rotation(value));
            else if (track.channel == Channel::Origin)
                value *= length_factor_ * above;
            else if (track.channel == Channel::Scale)
                value *= above / own;
        }
        return true;
    }

private:
    /// Whether a ratio is no more than a difference of build or of pose.
    static bool is_near_one(float ratio) {
        return !(ratio > 0) || !std::isfinite(ratio) || (ratio > 0.67F && ratio < 1.5F);
    }

    /// By the units that the files state, unless the lengths of their bones tell otherwise.
    float measure_lengths() const {
        std::vector<float> ratios;
        for (int bone = 0; bone < std::ssize(matches_); ++bone) {
            const int parent = from_.parent(bone);
            if (matches_[bone] == none || parent == none || matches_[parent] == none)
                continue;
            const float ratio =
                glm::distance(to_.rest.world.pivots[matches_[bone]], to_.rest.world.pivots[matches_[parent]]) /
                glm::distance(from_.rest.world.pivots[bone], from_.rest.world.pivots[parent]);
            if (ratio > 0 && std::isfinite(ratio))
                ratios.push_back(ratio);
        }
        std::ranges::sort(ratios);
        const auto stated = static_cast<float>(from_.model.source.meters_per_unit / to_.model.source.meters_per_unit);
        return ratios.empty() || is_near_one(ratios[ratios.size() / 2] / stated) ? stated : ratios[ratios.size() / 2];
    }

    /// Some exporters keep their unit as a scale on the root.
    float scale_ratio(int from_bone, int to_bone) const {
        const float ratio = from_.scale(from_bone) / to_.scale(to_bone);
        return is_near_one(ratio) ? 1 : ratio;
    }

    /// From one parent's space to the other's, where the parents are not a pair.
    BoneTransform bridge_between(int from_bone, int to_bone) const {
        if (from_bone != none && to_bone != none && matches_[from_bone] == to_bone)
            return {};
        const glm::mat3 upright =
            upright_axes(to_.model.source.up) * glm::transpose(upright_axes(from_.model.source.up));
        return decompose(inverse_or_identity(to_.to_world(to_bone)) * glm::mat4(upright * length_factor_) *
                         from_.to_world(from_bone));
    }

    Side from_;
    Side to_;
    std::span<const int> matches_;
    float length_factor_; ///< from the other file's world to the model's
};

/// An IQM file of clips alone may have no names, which import then numbers. Its poses stand as the model's joints do.
bool pairs_by_place(const Model& other, const Model& model) {
    if (other.source.format != "IQM" || !other.placements.empty() || other.bones.size() > model.bones.size())
        return false;
    return std::ranges::equal(other.bones, std::span(model.bones).first(other.bones.size()),
                              [](const Bone& nameless, const Bone& bone) {
                                  return nameless.name.starts_with("pose_") && nameless.parent == bone.parent;
                              });
}

} // namespace

std::vector<int> match_bones(const Model& other, const Model& model, const BonePairs& pairs) {
    std::vector<int> matches(other.bones.size(), none);
    std::vector<bool> settled(other.bones.size(), false);
    std::vector<bool> taken(model.bones.size(), false);
    const auto match_by = [&](const auto& wanted_for, const auto& name_for) {
        std::multimap<std::string, int> free_bones;
        for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
            if (!taken[bone])
                free_bones.emplace(name_for(model.bones[bone].name), bone);
        }
        for (size_t bone = 0; bone < matches.size(); ++bone) {
            const std::string wanted = wanted_for(other.bones[bone].name);
            const auto found = free_bones.lower_bound(wanted);
            if (!settled[bone] && found != free_bones.end() && found->first == wanted) {
                matches[bone] = free_bones.extract(found).mapped();
                taken[matches[bone]] = true;
            }
            settled[bone] = matches[bone] != none || pairs.contains(other.bones[bone].name);
        }
    };
    const auto as_it_is = [](const std::string& name) { return name; };
    match_by([&](const std::string& name) { return pairs.contains(name) ? pairs.at(name) : ""; }, as_it_is);
    match_by(as_it_is, as_it_is);
    match_by(loose_name, loose_name);
    for (size_t bone = pairs_by_place(other, model) ? 0 : matches.size(); bone < matches.size(); ++bone) {
        if (!settled[bone] && !taken[bone])
            matches[bone] = static_cast<int>(bone);
    }
    return matches;
}

int match_morph(const Model& other, const Model& model, int morph) {
    const auto found = std::ranges::find(model.morphs, loose_name(other.morphs[morph].name),
                                         [](const MorphChannel& own) { return loose_name(own.name); });
    return found == model.morphs.end() ? none : static_cast<int>(found - model.morphs.begin());
}

std::vector<Clip> borrow_clips(const Model& other, const Model& model, std::span<const int> matches) {
    RIGSCOPE_ASSERT(matches.size() == other.bones.size());
    const Fitter fitter(other, model, matches);
    std::vector<Clip> clips = other.clips;
    for (Clip& clip : clips) {
        for (Track& track : std::exchange(clip.tracks, {})) {
            if (fitter.fit(track))
                clip.tracks.push_back(std::move(track));
        }
        std::ranges::stable_sort(clip.tracks, {}, &Track::target);
    }
    std::erase_if(clips, [](const Clip& clip) { return clip.tracks.empty(); });
    return clips;
}

std::vector<int> unmatched_bones(const Model& other, std::span<const int> matches) {
    RIGSCOPE_ASSERT(matches.size() == other.bones.size());
    std::set<int> unmatched;
    for (const Clip& clip : other.clips) {
        for (const Track& track : clip.tracks) {
            if (track.channel != Channel::MorphWeight && matches[track.target] == none)
                unmatched.insert(track.target);
        }
    }
    return {unmatched.begin(), unmatched.end()};
}

} // namespace rigscope
