#include "fixes/pivot.h"

#include "fixes/refresh.h"
#include "pose/sample.h"
#include "pose/unbaked.h"
#include "pose/world.h"

#include <algorithm>
#include <set>

namespace rigscope {
namespace {

/// Where one clip takes a point of a bone, in the space of the bone's parent.
class PointPath {
public:
    PointPath(const Clip& clip, int bone, const BoneTransform& rest, const glm::vec3& point)
        : rest_(rest), point_(point) {
        for (const Track& track : clip.tracks) {
            if (track.target == bone && track.channel < Channel::Visibility)
                tracks_.push_back(baked(track));
        }
    }

    /// Without samples if the clip does not move the bone.
    Track as_track(int bone) const {
        std::set<double> times;
        std::set<float> key_times;
        for (const Track& track : tracks_) {
            times.insert(track.times_seconds.begin(), track.times_seconds.end());
            key_times.insert(track.key_times_seconds.begin(), track.key_times_seconds.end());
        }
        Track path{.target = bone, .key_times_seconds = {key_times.begin(), key_times.end()}};
        for (const double time : times) {
            if (!path.values.empty())
                add_between(path, path.times_seconds.back(), time, most_halvings);
            add_sample(path, time);
        }
        return path;
    }

private:
    static constexpr int most_halvings = 8;

    BoneTransform transform_at(double time) const {
        BoneTransform transform = rest_;
        for (const Track& track : tracks_)
            set_channel(transform, track.channel, sample_track(track, time));
        return transform;
    }
    glm::vec3 at(double time) const { return transform_point(to_matrix(transform_at(time)), point_); }
    /// The part of that which may curve.
    glm::vec3 lever_at(double time) const {
        BoneTransform transform = transform_at(time);
        transform.translation = glm::vec3(0);
        return transform_point(to_matrix(transform), point_);
    }

    void add_sample(Track& path, double time) const {
        path.times_seconds.push_back(time);
        path.values.emplace_back(at(time), 0);
    }

    /// The point swings along an arc, which straight lines must follow.
    void add_between(Track& path, double from, double to, int halvings) const {
        const double middle = (from + to) / 2;
        const glm::vec3 first = lever_at(from);
        const glm::vec3 last = lever_at(to);
        const auto strays = [&](float share) {
            return glm::distance(lever_at(from + (to - from) * share), glm::mix(first, last, share)) >
                   1e-4F * std::max(glm::length(first), glm::length(last));
        };
        if (halvings == 0 || to - from < 1e-5 || !(strays(0.5F) || strays(0.25F)))
            return;
        add_between(path, from, middle, halvings - 1);
        add_sample(path, middle);
        add_between(path, middle, to, halvings - 1);
    }

    std::vector<Track> tracks_;
    BoneTransform rest_;
    glm::vec3 point_;
};

void move_pivot_in(Clip& clip, const Skeleton& bones, int bone, const glm::vec3& point) {
    Track path = PointPath(clip, bone, bones[bone].rest, point).as_track(bone);
    std::erase_if(clip.tracks, [&](const Track& track) {
        return track.target == bone && (track.channel == Channel::Translation || track.channel == Channel::Origin);
    });
    if (!path.values.empty())
        clip.tracks.insert(std::ranges::lower_bound(clip.tracks, bone, {}, &Track::target), std::move(path));
    for (Track& track : clip.tracks) {
        if (track.channel != Channel::Translation || bones[track.target].parent != bone)
            continue;
        for (glm::vec4& value : track.values)
            value -= glm::vec4(point, 0);
    }
}

} // namespace

bool can_move_pivot(const Model& model, int bone) {
    if (model.bones[bone].inheritance == ScaleInheritance::Product)
        return true;
    // Its axes must be those of the product all the same, as they are while nothing above it is scaled.
    const glm::mat4 by_product = to_matrix(model.bones[bone].rest);
    const glm::mat4 actual = bone_to_parent(model.bones, rest_pose(model), {}, bone);
    for (int axis = 0; axis < 3; ++axis) {
        if (glm::distance(actual[axis], by_product[axis]) > 1e-4F * glm::length(by_product[axis]))
            return false;
    }
    const auto scales_from_above = [&](const Track& track) {
        return track.channel == Channel::Scale && track.target != bone && in_subtree(model.bones, track.target, bone) &&
               std::ranges::any_of(track.values, [&](const glm::vec4& scale) {
                   return glm::distance(glm::vec3(scale), model.bones[track.target].rest.scale) > 1e-4F;
               });
    };
    return std::ranges::none_of(model.clips,
                                [&](const Clip& clip) { return std::ranges::any_of(clip.tracks, scales_from_above); });
}

Model with_pivot(Model model, int bone, const glm::vec3& point) {
    for (Clip& clip : model.clips)
        move_pivot_in(clip, model.bones, bone, point);
    BoneTransform& rest = model.bones[bone].rest;
    rest.translation = transform_point(to_matrix(rest), point);
    rest.origin = glm::vec3(0);
    for (Bone& child : model.bones) {
        if (child.parent == bone)
            child.rest.translation -= point;
    }
    for (Placement& placement : model.placements) {
        if (placement.bone == bone)
            placement.mesh_to_bone[3] -= glm::vec4(point, 0);
    }
    for (Mesh& mesh : model.meshes) {
        for (Joint& joint : mesh.skin.joints) {
            if (joint.bone == bone)
                joint.mesh_to_bone[3] -= glm::vec4(point, 0);
        }
    }
    refresh_bounds(model);
    return model;
}

} // namespace rigscope
