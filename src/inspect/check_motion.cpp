#include "base/text.h"
#include "inspect/checks.h"
#include "inspect/clip_poses.h"
#include "pose/deform.h"
#include <algorithm>

namespace rigscope {
namespace {

constexpr size_t usual_influences = 4;

void check_weights(const Instance& instance, const Placement& placement, Findings& findings) {
    const Mesh& mesh = instance.model->meshes[placement.mesh];
    std::set<uint32_t> unweighted;
    std::set<uint32_t> crowded;
    for (const Vertex& vertex : mesh.vertices) {
        if (const size_t count = mesh.skin.influences.of(vertex.point).size(); count == 0 || count > usual_influences)
            (count == 0 ? unweighted : crowded).insert(vertex.point);
    }
    const auto report = [&](const char* code, size_t count, const std::string& fault) {
        findings.push_back(
            {code, std::format("mesh '{}': {} {}", mesh.name, counted(count, "vertex has", "vertices have"), fault),
             placement.bone});
    };
    if (mesh.skin.unnormalized_points > 0)
        report("weights-not-normalized", mesh.skin.unnormalized_points,
               std::format("weights that do not sum to 1; the worst sum is {:.3g}", mesh.skin.worst_weight_sum));
    if (!unweighted.empty())
        report("unweighted-vertices", unweighted.size(), "no skin weights");
    if (crowded.empty())
        return;
    const float error = error_of_four_influences(instance, placement);
    const float share = error / std::max(instance.model->rest_bounds.diagonal(), 1e-30F);
    report("too-many-influences", crowded.size(),
           std::format(
               "more than four influences; keeping four moves one by up to {:.3g} units, {:.2g}% of the model's size",
               error, 100 * share));
    if (share < 1e-3F)
        findings.back().severity = Severity::Note;
}

void check_idle_bones(const Model& model, Findings& findings) {
    std::vector<bool> weighted(model.bones.size(), false);
    std::vector<bool> keyed(model.bones.size(), false);
    for (const Mesh& mesh : model.meshes) {
        for (const Influence& influence : mesh.skin.influences.items)
            weighted[mesh.skin.joints[influence.joint].bone] = true;
    }
    for (const Clip& clip : model.clips) {
        for (const Track& track : clip.tracks) {
            if (track.channel != Channel::MorphWeight)
                keyed[track.target] = true;
        }
    }
    // Some formats do not mark their joints, and there only the weights and the hierarchy tell.
    std::vector<bool> is_joint;
    for (const Bone& bone : model.bones)
        is_joint.push_back(bone.kind == BoneKind::Joint ||
                           (bone.kind == BoneKind::Empty && bone.parent != none && is_joint[bone.parent]));
    const auto report = [&](const char* code, const char* lack, const std::vector<bool>& has) {
        std::vector<int> idle;
        for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
            if (is_joint[bone] && !has[bone])
                idle.push_back(bone);
        }
        if (!idle.empty() && std::find(has.begin(), has.end(), true) != has.end())
            findings.push_back(
                {code, std::format("some importers drop joints with no {}: {}", lack, some_bones(model.bones, idle)),
                 idle[0]});
    };
    report("unweighted-bone", "weights", weighted);
    report("unkeyed-bone", "keys", keyed);
}

struct Gap {
    float distance = 0;
    int bone = none;
};

Gap gap_between(const Instance& instance, int clip, double first_seconds, double second_seconds) {
    const Program program{.clip = clip, .in_place = true};
    Pose first;
    Pose second;
    pose_clip(instance, program, first_seconds, first);
    pose_clip(instance, program, second_seconds, second);
    Gap gap;
    for (int bone = 0; bone < std::ssize(instance.model->bones); ++bone) {
        const float distance = bone_distance(first.world.bone_to_world[bone], second.world.bone_to_world[bone],
                                             0.1F * instance.model->rest_bounds.diagonal());
        gap = distance > gap.distance ? Gap{distance, bone} : gap;
    }
    return gap;
}

bool sounds_like_a_loop(const std::string& name) {
    const auto has = [&](std::string_view word) { return contains_ignoring_case(name, word); };
    return std::ranges::any_of(std::array{"loop", "cycle", "walk", "run", "idle", "swim", "fly", "trot"}, has) &&
           std::ranges::none_of(std::array{"start", "stop", "end", "_to", " to"}, has);
}

} // namespace

float error_of_four_influences(const Instance& instance, const Placement& placement) {
    constexpr int samples = 8;
    const Model& model = *instance.model;
    const Mesh& mesh = model.meshes[placement.mesh];
    const auto clip_count = static_cast<int>(instance.library->clips.size());
    float error = 0;
    Pose pose;
    Deformation deformation;
    for (int sample = -1; sample < std::min(clip_count, 16) * samples; ++sample) {
        const int clip = sample < 0 ? none : sample / samples;
        pose_clip(instance, {clip}, end_seconds(clip, {}, *instance.library) * (sample % samples + 0.5) / samples,
                  pose);
        compute_deformation(model, placement, pose, deformation);
        for (const Vertex& vertex : mesh.vertices) {
            const auto influences = mesh.skin.influences.of(vertex.point);
            glm::vec4 four(0);
            glm::vec4 all(0);
            for (size_t i = 0; influences.size() > usual_influences && i < influences.size(); ++i) {
                all += deformation.joints[influences[i].joint].mesh_to_world * glm::vec4(vertex.position, 1) *
                       influences[i].weight;
                four = i < usual_influences ? all : four;
            }
            error = four.w > 0 ? std::max(error, glm::distance(all, four / four.w)) : error;
        }
    }
    return error;
}

void check_skins(const Instance& instance, Findings& findings) {
    for (const Placement& placement : instance.model->placements) {
        if (!instance.model->meshes[placement.mesh].skin.influences.empty())
            check_weights(instance, placement, findings);
    }
    check_idle_bones(*instance.model, findings);
}

void check_loops(const Instance& instance, Findings& findings) {
    for (int index = 0; index < std::ssize(instance.library->clips); ++index) {
        const Clip& clip = *instance.library->clips[index].clip;
        const double end = clip.duration_seconds;
        const Gap gap = gap_between(instance, index, 0, end);
        // Many loops stop a frame short of their start, so a step like those beside it is no gap.
        const double frame = std::min(std::max(1 / clip.frame_rate, 1.0 / 30), end / 8);
        const float step = std::max(gap_between(instance, index, 0, frame).distance,
                                    gap_between(instance, index, end - frame, end).distance);
        if (gap.distance <= std::max(1.5F * step, 0.005F * instance.model->rest_bounds.diagonal()))
            continue;
        float sweep = 0;
        for (const double share : {0.25, 0.5, 0.75})
            sweep = std::max(sweep, gap_between(instance, index, 0, share * end).distance);
        const bool named = sounds_like_a_loop(clip.name);
        if (named || gap.distance < 0.3F * sweep)
            findings.push_back(
                {"loop-gap",
                 std::format("clip '{}' looks like a loop, but its ends do not meet: bone '{}' jumps by {:.3g} units",
                             clip.name, instance.model->bones[gap.bone].name, gap.distance),
                 gap.bone, named ? Severity::Warning : Severity::Note,
                 moment_in(instance, index, clip.last_frame(), clip.last_frame())});
    }
}

} // namespace rigscope
