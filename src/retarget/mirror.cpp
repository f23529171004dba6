#include "retarget/mirror.h"

#include "base/words.h"
#include "model/side.h"
#include "pose/unbaked.h"
#include "retarget/geometry.h"
#include "retarget/joint_axes.h"
#include "retarget/stance.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace rigscope::retarget {
namespace {

/// What twins have in common: "arm" for LeftArm, arm_r and larm.
std::string sideless(const std::string& name) {
    std::string rest;
    bool has_side = false;
    for (std::string& word : words_of_name(name)) {
        if (side_of_name(word) != BodySide::Middle) {
            has_side = true;
            const size_t spelled = word.starts_with("left") ? 4 : word.starts_with("right") ? 5 : 0;
            const bool has_an_end = word.size() == 2; // as fl for front left
            word = spelled > 0 ? word.substr(spelled) : has_an_end && word.contains('f') ? "f" : "";
        }
        rest += word + ' ';
    }
    return has_side || rest.empty() ? rest : rest.substr(1);
}

/// Rounded, so that an axis that was not turned reads as 0.
glm::vec3 tidy_degrees(const glm::quat& turn) {
    return glm::round(to_euler_degrees(turn) * 1e3) / 1e3 + 0.0;
}

glm::vec3 tidy_move(const glm::vec3& move) {
    return move * glm::step(1e-4F * glm::length(move), glm::abs(move)) + 0.0F;
}

} // namespace

Mirror::Mirror(const Model& model, const Humanoid& humanoid)
    : model_(model), even_(rest_pose(model)), left_(upright_axes(model.source.up)[0]), centre_(0),
      size_(model.rest_bounds.diagonal()), twins_(model.bones.size()) {
    std::iota(twins_.begin(), twins_.end(), 0);
    for (int role = middle_roles; role < (humanoid.is_whole() ? role_count : 0); ++role) {
        if (humanoid.bones.at(role) != none && humanoid.bones.at(twin_role(role)) != none)
            twins_[humanoid.bones.at(role)] = humanoid.bones.at(twin_role(role));
    }
    pair_by_names();
    if (humanoid.is_whole()) {
        Stance stance = stance_of(model, humanoid);
        even_ = std::move(stance.neutral);
        left_ = stance.axes * leftward;
        centre_ = stance.origin;
    } else {
        glm::vec3 spans(0);
        float count = 0;
        for (int bone = 0; bone < std::ssize(twins_); ++bone) {
            if (twins_[bone] == bone)
                continue;
            spans += glm::abs(even_.world.pivots[bone] - even_.world.pivots[twins_[bone]]);
            centre_ += (even_.world.pivots[bone] - centre_) / ++count;
        }
        left_ = spans == glm::vec3(0) ? left_ : nearest_axis(spans);
    }
    pair_by_places();
}

void Mirror::pair_by_names() {
    const std::vector<BodySide> sides = sides_of(model_.bones);
    std::multimap<std::string, int> rights;
    for (int bone = 0; bone < std::ssize(twins_); ++bone) {
        if (sides[bone] == BodySide::Right && twins_[bone] == bone)
            rights.emplace(sideless(model_.bones[bone].name), bone);
    }
    for (int bone = 0; bone < std::ssize(twins_); ++bone) {
        if (sides[bone] != BodySide::Left || twins_[bone] != bone)
            continue;
        if (const auto [first, end] = rights.equal_range(sideless(model_.bones[bone].name)); first != end)
            std::swap(twins_[bone], twins_[rights.extract(first).mapped()]);
    }
}

/// Of the children of twins, or of one bone, those that lie opposite each other.
void Mirror::pair_by_places() {
    const Skeleton& bones = model_.bones;
    const std::vector<glm::vec3>& at = even_.world.pivots;
    const float near = 0.005F * size_;
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        const int parent = bones[bone].parent;
        if (twins_[bone] != bone || parent == none)
            continue;
        // A collarbone may start in the very middle.
        const int last = bones[bone].subtree_end - 1;
        if (twins_[parent] == parent && glm::distance(reflected(at[last]), at[last]) < near &&
            glm::distance(reflected(at[bone]), at[bone]) < near)
            continue;
        const int uncle = twins_[parent];
        for (int other = uncle + 1; other < bones[uncle].subtree_end; other = bones[other].subtree_end) {
            if (other != bone && twins_[other] == other && bones[other].subtree_end - other == last + 1 - bone &&
                glm::distance(reflected(at[bone]), at[other]) < near) {
                std::swap(twins_[bone], twins_[other]);
                break;
            }
        }
    }
}

glm::vec3 Mirror::reflected(const glm::vec3& point) const {
    return centre_ + glm::reflect(point - centre_, left_);
}

int Mirror::twin_of_morph(int morph) const {
    const std::vector<MorphChannel>& morphs = model_.morphs;
    const BodySide side = side_of_name(morphs[morph].name);
    const auto twin = std::ranges::find_if(morphs, [&](const MorphChannel& other) {
        const BodySide its_side = side_of_name(other.name);
        return side != BodySide::Middle && its_side != BodySide::Middle && its_side != side &&
               other.mesh == morphs[morph].mesh && sideless(other.name) == sideless(morphs[morph].name);
    });
    return twin == morphs.end() ? morph : static_cast<int>(twin - morphs.begin());
}

Clip Mirror::mirrored(const Clip& clip) const {
    Clip image = clip;
    // What the clip leaves at rest has to be mirrored too, if the rest pose is lopsided.
    std::set<std::pair<int, Channel>> keyed;
    for (const Track& track : clip.tracks)
        keyed.emplace(track.target, track.channel);
    for (int bone = 0; bone < std::ssize(twins_); ++bone) {
        for (const Channel channel : {Channel::Translation, Channel::Rotation}) {
            const auto is_uneven = [&](int which) {
                const glm::vec4 rest = channel_value(model_.bones[which].rest, channel);
                const glm::vec4 even = channel_value(even_.local.bones[which], channel);
                return channel == Channel::Rotation ? radians_between(to_rotation(rest), to_rotation(even)) > 1e-3F
                                                    : glm::distance(rest, even) > 1e-3F * glm::length(rest);
            };
            if (!keyed.contains({bone, channel}) && (is_uneven(bone) || is_uneven(twins_[bone])))
                image.tracks.push_back({bone, channel, {0}, {channel_value(model_.bones[bone].rest, channel)}});
        }
    }

    const PosedSkeleton skeleton{model_.bones, even_};
    for (Track& track : image.tracks) {
        if (track.channel == Channel::MorphWeight)
            track.target = twin_of_morph(track.target);
        else
            carry_track(skeleton, skeleton, twins_[track.target], reflection(), track);
    }
    std::ranges::stable_sort(image.tracks, {}, &Track::target);
    return image;
}

BoneEdit Mirror::mirrored(const BoneEdit& edit, int bone, const glm::mat4& model_to_world) const {
    const int twin = twins_[bone];
    const auto above = [&](int which) {
        const int parent = model_.bones[which].parent;
        return parent == none ? glm::mat4(1) : even_.world.bone_to_world[parent];
    };
    const auto own = [&](int which) { return above(which) * glm::mat4_cast(even_.local.bones[which].rotation); };
    const auto between = [&](const glm::mat4& from, const glm::mat4& to) {
        return glm::mat3(inverse_or_identity(to)) * reflection() * glm::mat3(from);
    };
    const glm::mat4 world = inverse_or_identity(model_to_world);
    const std::array changes{between(own(bone), own(twin)), between(above(bone), above(twin)), between(world, world)};

    BoneEdit image;
    for (const Space space : all_spaces) {
        const glm::mat3& change = changes.at(static_cast<size_t>(space));
        const glm::quat axes = rotation_of(change);
        image.in(space) = {tidy_degrees(axes * edit.in(space).turn() * glm::conjugate(axes)),
                           tidy_move(change * edit.in(space).move)};
    }
    const glm::mat3 twins_axes = glm::mat3_cast(glm::conjugate(rotation_of(changes[0])));
    for (int axis = 0; edit.scale != glm::vec3(1) && axis < 3; ++axis)
        image.scale[axis] = std::round(glm::dot(twins_axes[axis] * twins_axes[axis], edit.scale) * 1e4F) / 1e4F;
    return image;
}

bool Mirror::is_lone(int bone) const {
    const glm::vec3& place = even_.world.pivots[bone];
    return twins_[bone] == bone && glm::distance(reflected(place), place) > 0.05F * size_;
}

std::vector<int> Mirror::lone_bones(const Clip& clip) const {
    std::set<int> lone;
    for (const Track& track : clip.tracks) {
        const auto differs = [&](const glm::vec4& value) { return glm::distance(value, track.values[0]) > 1e-4F; };
        if (track.channel != Channel::MorphWeight && is_lone(track.target) &&
            std::ranges::any_of(baked(track).values, differs))
            lone.insert(track.target);
    }
    return {lone.begin(), lone.end()};
}

} // namespace rigscope::retarget
