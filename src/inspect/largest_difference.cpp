#include "inspect/largest_difference.h"

#include "base/text.h"
#include "inspect/bones_that_show.h"
#include "inspect/clip_poses.h"
#include "inspect/measure.h"
#include "inspect/same_bones.h"
#include "scene/evaluate.h"
#include "scene/timeline.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

/// Exporters turn and add the other nodes as they please.
std::vector<int> bones_worth_comparing(const Model& model) {
    const std::vector<bool> shows = bones_that_show(model);
    std::vector<int> bones;
    for (int bone = 0; bone < std::ssize(shows); ++bone) {
        if (shows[bone])
            bones.push_back(bone);
    }
    return bones;
}

double shared_seconds(const Instance& original, const Instance& other, const Clip& timeline) {
    double seconds = timeline.duration_seconds;
    for (const Instance* instance : {&original, &other}) {
        if (const double end = end_seconds(instance->setup.program, *instance->library); end > 0)
            seconds = std::min(seconds, end);
    }
    return seconds;
}

} // namespace

bool can_be_compared(const Model& original, const Model& other) {
    const std::vector<int> twins = same_bones(original.bones, other.bones);
    return std::ranges::any_of(bones_worth_comparing(original), [&](int bone) { return twins[bone] != none; });
}

LargestDifference largest_difference(Scene scene, int compared) {
    const Instance& original = scene.instances[compared - 1];
    Instance& other = scene.instances[compared];
    other.setup.placement.translation = original.setup.placement.translation;
    const std::vector<int> twins = same_bones(original.model->bones, other.model->bones);
    std::vector<int> bones = bones_worth_comparing(*original.model);
    LargestDifference largest;
    largest.unmatched = std::erase_if(bones, [&](int bone) { return twins[bone] == none; });

    constexpr double most_samples = 20000;
    const Clip timeline = timeline_of(scene);
    const double end = shared_seconds(original, other, timeline);
    const double stride = std::max(std::ceil(end * timeline.frame_rate / most_samples), 1.0) / timeline.frame_rate;
    const float size = placed_rest_bounds(original).diagonal();
    float largest_distance = 3e-4F * size;
    Evaluator evaluator;
    Pose one;
    Pose two;
    for (int sample = 0; sample * stride < end + stride / 2; ++sample) {
        const double time = std::min(sample * stride, end);
        evaluator.evaluate(scene, compared - 1, time, one);
        evaluator.evaluate(scene, compared, time, two);
        for (const int bone : bones) {
            const glm::mat4 a = socket_of(one, bone);
            glm::mat4 b = socket_of(two, twins[bone]);
            // Files in other units scale their bones differently to the same effect.
            for (int axis = 0; original.model != other.model && axis < 3; ++axis)
                b[axis] = glm::vec4(normalize_or(b[axis], glm::vec3(0)) * glm::length(a[axis]), 0);
            const float distance = bone_distance(a, b, 0.25F * size);
            if (!(distance > largest_distance * 1.0001F))
                continue;
            largest_distance = distance;
            largest = {bone,
                       twins[bone],
                       time,
                       glm::distance(a[3], b[3]) * meters_per_unit(scene),
                       glm::degrees(radians_between(decompose(a).rotation, decompose(b).rotation)),
                       largest.unmatched};
        }
    }
    return largest;
}

std::string describe_difference(const LargestDifference& difference, const Scene& scene, int compared) {
    const Instance& original = scene.instances[compared - 1];
    const std::string lacking =
        difference.unmatched == 0
            ? ""
            : std::format("; {} no match", counted(difference.unmatched, "bone has", "bones have"));
    if (difference.bone == none)
        return std::format("No bone differs{}", lacking);
    const double frame = std::round(timeline_of(scene).frame_at(difference.time_seconds) * 100) / 100;
    return std::format("'{}' at frame {:g}: {} and {:.1f}°{}",
                       printable(short_name(original.model->bones[difference.bone], original.library->rig)), frame,
                       meters_text(std::round(difference.meters * 1e5) / 1e5), difference.degrees, lacking);
}

} // namespace rigscope
