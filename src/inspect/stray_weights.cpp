#include "base/text.h"
#include "inspect/checks.h"
#include "inspect/clip_poses.h"
#include "inspect/measure.h"
#include "inspect/weights.h"
#include "pose/deform.h"
#include "pose/world.h"

#include <algorithm>
#include <cmath>
#include <numeric>

// Distance alone says little, since a sword or a cape reaches far from its bone. A weight is stray if it lies on an
// island: a patch of the surface that is far from the bone all over, amid points that follow much nearer bones.
namespace rigscope {
namespace {

constexpr float least_stray_weight = 0.05F;
/// As a share of the model's size.
constexpr float least_stray_distance = 0.15F;
/// A light weight must be farther: at the least distance it takes this much.
constexpr float least_weight_at_that_distance = 0.25F;

/// From the line between a bone's pivot and any child's.
float distance_from_bone(const Skeleton& bones, const WorldPose& world, int bone, const glm::vec3& place) {
    const glm::vec3 offset = place - world.pivots[bone];
    float distance = glm::length(offset);
    for (int child = bone + 1; child < bones[bone].subtree_end; child = bones[child].subtree_end) {
        const glm::vec3 shaft = world.pivots[child] - world.pivots[bone];
        if (const float squared = glm::dot(shaft, shaft); squared > 0)
            distance = std::min(
                distance, glm::distance(offset, shaft * std::clamp(glm::dot(offset, shaft) / squared, 0.0F, 1.0F)));
    }
    return distance;
}

/// For each vertex, those that share an edge with it. Those in one place are chained together, across their seam.
std::vector<std::vector<uint32_t>> neighbours_in(const Mesh& mesh) {
    std::vector<std::vector<uint32_t>> neighbours(mesh.vertices.size());
    const auto join = [&](uint32_t a, uint32_t b) {
        neighbours[a].push_back(b);
        neighbours[b].push_back(a);
    };
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner)
        join(mesh.indices[corner], mesh.indices[corner / 3 * 3 + (corner + 1) % 3]);
    const auto place_of = [&](uint32_t vertex) {
        const glm::vec3& position = mesh.vertices[vertex].position;
        return std::array{position.x, position.y, position.z};
    };
    std::vector<uint32_t> order(mesh.vertices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, place_of);
    for (size_t i = 1; i < order.size(); ++i) {
        if (place_of(order[i - 1]) == place_of(order[i]))
            join(order[i - 1], order[i]);
    }
    return neighbours;
}

/// All of one mesh's stray weights to one bone, with the vertex that has the largest.
struct Stray {
    int placement = none;
    int bone = none;
    std::set<uint32_t> points;
    uint32_t vertex = 0;
    float weight = 0;
    int home = none; ///< the bone that the surface around it follows
    glm::vec3 place{0};
    float distance = 0;
};

class StrayFinder {
public:
    StrayFinder(const Model& model, int placement, const Pose& bound)
        : model_(model), placement_(placement), mesh_(model.meshes[model.placements[placement].mesh]),
          world_(bound.world), places_(posed_positions(model, model.placements[placement], bound)) {}

    void add_strays(float reach, std::vector<Stray>& strays) {
        std::map<int, std::vector<uint32_t>> suspects; // by bone
        for (uint32_t vertex = 0; vertex < mesh_.vertices.size(); ++vertex) {
            for (const Influence& influence : influences(vertex)) {
                const float share = std::min(influence.weight / least_weight_at_that_distance, 1.0F);
                if (influence.weight >= least_stray_weight && share * distance(bone_of(influence), vertex) > reach)
                    suspects[bone_of(influence)].push_back(vertex);
            }
        }
        if (suspects.empty())
            return;
        neighbours_ = neighbours_in(mesh_);
        visited_for_.assign(mesh_.vertices.size(), none);
        for (const auto& [bone, vertices] : suspects) {
            Stray stray{.placement = placement_, .bone = bone};
            for (const uint32_t vertex : vertices) {
                if (visited_for_[vertex] != bone)
                    add_if_island(vertex, reach, stray);
            }
            if (!stray.points.empty())
                strays.push_back(std::move(stray));
        }
    }

private:
    std::span<const Influence> influences(uint32_t vertex) const {
        return mesh_.skin.influences.of(mesh_.vertices[vertex].point);
    }
    int bone_of(const Influence& influence) const { return mesh_.skin.joints[influence.joint].bone; }
    float distance(int bone, uint32_t vertex) const {
        return distance_from_bone(model_.bones, world_, bone, places_[vertex]);
    }
    float weight(int bone, uint32_t vertex) const {
        float sum = 0;
        for (const Influence& influence : influences(vertex))
            sum += bone_of(influence) == bone ? influence.weight : 0;
        return sum;
    }

    void add_if_island(uint32_t start, float reach, Stray& stray) {
        const int bone = stray.bone;
        std::vector<uint32_t> patch{start};
        std::set<int> around;
        visited_for_[start] = bone;
        for (size_t i = 0; i < patch.size(); ++i) {
            for (const uint32_t next : neighbours_[patch[i]]) {
                if (weight(bone, next) < 0.1F * least_stray_weight) {
                    if (!influences(next).empty())
                        around.insert(bone_of(influences(next)[0]));
                } else if (std::exchange(visited_for_[next], bone) != bone) {
                    patch.push_back(next);
                }
            }
        }
        const uint32_t nearest = std::ranges::min(patch, {}, [&](uint32_t vertex) { return distance(bone, vertex); });
        if (around.empty() || distance(bone, nearest) <= reach)
            return;
        const int home = std::ranges::min(around, {}, [&](int other) { return distance(other, nearest); });
        if (distance(bone, nearest) < 2.5F * distance(home, nearest) || model_.bones[home].parent == bone ||
            model_.bones[bone].parent == home)
            return;
        for (const uint32_t vertex : patch) {
            stray.points.insert(mesh_.vertices[vertex].point);
            if (weight(bone, vertex) <= stray.weight)
                continue;
            stray.vertex = vertex;
            stray.weight = weight(bone, vertex);
            stray.home = home;
            stray.place = places_[vertex];
            stray.distance = distance(bone, vertex);
        }
    }

    const Model& model_;
    int placement_;
    const Mesh& mesh_;
    const WorldPose& world_;
    std::vector<glm::vec3> places_;
    std::vector<std::vector<uint32_t>> neighbours_;
    std::vector<int> visited_for_; ///< for each vertex, the last bone in whose patch it lay
};

/// For each, the sampled frame at which its bone pulls it farthest from the surface around it, if any does.
std::vector<std::optional<Moment>> worst_moments(const Instance& instance, std::span<const Stray> strays,
                                                 const WorldPose& bound) {
    constexpr int most_clips = 32;
    constexpr int samples = 24;
    std::vector<std::optional<Moment>> moments(strays.size());
    std::vector<float> pulls(strays.size(), 1e-3F * instance.model->rest_bounds.diagonal());
    Pose pose;
    const int clips = strays.empty() ? 0 : std::min(static_cast<int>(instance.library->clips.size()), most_clips);
    for (int sample = 0; sample < clips * samples; ++sample) {
        const int clip = sample / samples;
        const Clip& played = *instance.library->clips[clip].clip;
        const double frame = played.first_frame + std::floor(played.duration_seconds * played.frame_rate *
                                                             (sample % samples) / (samples - 1));
        pose_clip(instance, {clip}, played.time_of(frame), pose);
        for (size_t i = 0; i < strays.size(); ++i) {
            const auto carried_by = [&](int bone) {
                return transform_point(pose.world.bone_to_world[bone] * inverse_or_identity(bound.bone_to_world[bone]),
                                       strays[i].place);
            };
            if (const float pull = glm::distance(carried_by(strays[i].bone), carried_by(strays[i].home));
                pull > pulls[i]) {
                pulls[i] = pull;
                moments[i] = moment_in(instance, clip, frame, frame);
            }
        }
    }
    return moments;
}

std::string describe_stray(const Model& model, const Stray& stray) {
    const Mesh& mesh = model.meshes[model.placements[stray.placement].mesh];
    std::string text =
        std::format("mesh '{}': vertex {} lies by bone '{}', but {} of its weight is on bone '{}', {} away", mesh.name,
                    stray.vertex, model.bones[stray.home].name, percent_text(stray.weight),
                    model.bones[stray.bone].name, meters_text(stray.distance * model.source.meters_per_unit));
    if (stray.points.size() > 1)
        text += std::format("; {} too", counted(stray.points.size() - 1, "more vertex strays", "more vertices stray"));
    return text;
}

} // namespace

void check_stray_weights(const Instance& instance, Findings& findings) {
    const Model& model = *instance.model;
    Pose bound = rest_pose(model);
    bound.local = instance.library->bind_pose;
    compute_world(model.bones, bound.local.bones, {}, bound.world);
    std::vector<Stray> strays;
    for (int placement = 0; placement < std::ssize(model.placements); ++placement) {
        if (!model.meshes[model.placements[placement].mesh].skin.influences.empty())
            StrayFinder(model, placement, bound)
                .add_strays(least_stray_distance * model.rest_bounds.diagonal(), strays);
    }
    const std::vector<std::optional<Moment>> moments = worst_moments(instance, strays, bound.world);
    for (size_t i = 0; i < strays.size(); ++i) {
        std::string message = describe_stray(model, strays[i]);
        if (moments[i])
            message += std::format("; it shows most in clip '{}', frame {}", moments[i]->clip_name, moments[i]->frame);
        findings.push_back({.code = "stray-weight", .message = message, .bone = strays[i].bone, .moment = moments[i]});
    }
}

} // namespace rigscope
