#include "base/float_json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "drivers/readout.h"
#include "pose/deform.h"
#include "scene/bone_text.h"
#include "scene/evaluate.h"
#include "scene/timeline.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

namespace rigscope::cli {
namespace {

/// Where each instance's bones begin in the one list that holds them all.
std::vector<int> first_bones_of(const Scene& scene) {
    std::vector<int> first_bones{0};
    for (const Instance& instance : scene.instances)
        first_bones.push_back(first_bones.back() + static_cast<int>(instance.model->bones.size()));
    return first_bones;
}

FloatJson mesh_json(const Model& model, const Placement& placement, const Pose& pose, int first_bone) {
    const std::vector<glm::vec3> positions = posed_positions(model, placement, pose);
    FloatJson json{{"name", model.bones[placement.bone].name},
                   {"bone", first_bone + placement.bone},
                   {"visible", pose.local.visible[placement.bone] != 0}};
    json["positions"] = float_array({glm::value_ptr(positions[0]), 3 * positions.size()});
    return json;
}

FloatJson aims_json(const Scene& scene, std::span<const Pose> poses, std::span<const int> first_bones) {
    FloatJson aims = FloatJson::array();
    for (size_t i = 0; i < poses.size(); ++i) {
        const Instance& instance = scene.instances[i];
        for (size_t aim = 0; aim < poses[i].aim_degrees.size(); ++aim) {
            const auto [yaw, pitch] =
                angles_from_rest(instance.setup.drivers.aims[aim], instance.model->bones, poses[i]);
            aims.push_back({{"yaw_bone", first_bones[i] + yaw.bone},
                            {"yaw", poses[i].aim_degrees[aim].x},
                            {"pitch", poses[i].aim_degrees[aim].y},
                            {"pitch_bone", first_bones[i] + pitch.bone},
                            {"yaw_axis", std::format("{:c}", 'x' + yaw.axis)},
                            {"yaw_from_rest", yaw.degrees},
                            {"pitch_axis", std::format("{:c}", 'x' + pitch.axis)},
                            {"pitch_from_rest", pitch.degrees}});
        }
    }
    return aims;
}

/// Several instances follow each other in one list of bones, and one of meshes. The records are printed one by one,
/// since a tree of all of a crowd's vertices would take gigabytes.
void print_json(const Scene& scene, std::span<const Pose> poses, bool vertices) {
    const std::vector<int> first_bones = first_bones_of(scene);
    print(R"({"time":)" + nlohmann::json(scene.clock.time_seconds).dump());

    print(R"(,"bones":[)");
    const char* separator = "\n";
    for (int i = 0; i < std::ssize(poses); ++i) {
        for (int bone = 0; bone < std::ssize(scene.instances[i].model->bones); ++bone) {
            print(std::exchange(separator, ",\n"));
            print(bone_json(scene.instances[i], poses[i], bone, first_bones[i], poses.size() > 1 ? i : none));
        }
    }
    print("]");

    if (vertices) {
        print(R"(,"meshes":[)");
        separator = "\n";
        for (size_t i = 0; i < poses.size(); ++i) {
            const Model& model = *scene.instances[i].model;
            for (const Placement& placement : model.placements) {
                print(std::exchange(separator, ",\n"));
                print(mesh_json(model, placement, poses[i], first_bones[i]).dump());
            }
        }
        print("]");
    }

    if (const FloatJson aims = aims_json(scene, poses, first_bones); !aims.empty())
        print(R"(,"aims":)" + aims.dump());
    print("}");
}

std::string columns(const glm::dvec3& value, int width, int decimals) {
    const double unit = std::pow(10.0, decimals);
    const glm::dvec3 rounded = glm::round(value * unit) / unit + 0.0; // so that nothing reads as -0.000
    return std::format("{0:>{3}.{4}f} {1:>{3}.{4}f} {2:>{3}.{4}f}", rounded.x, rounded.y, rounded.z, width, decimals);
}

void print_text(const Scene& scene, const Instance& instance, const Pose& pose, bool vertices) {
    const Model& model = *instance.model;
    const double time = scene.clock.time_seconds;
    print(scene.instances.size() > 1 ? printable(instance.setup.name) + ": " : "");
    print(instance.clip() != nullptr ? printable(instance.clip()->name) : "Rest pose");
    const Clip timeline = timeline_of(scene);
    print(timeline.duration_seconds > 0 ? std::format(" at {:g} s (frame {:g})\n", time, timeline.frame_at(time))
                                        : "\n");
    for (const glm::vec2& aim : pose.aim_degrees)
        print(std::format("Aimed by {:.2f} degrees of yaw and {:.2f} of pitch\n", aim.x, aim.y));
    print(std::format("{:>5}  {:>35}  {:>26}  {:>23}  bone\n", "", "world position", "rotation (x, y, z degrees)",
                      "scale"));
    for (size_t bone = 0; bone < model.bones.size(); ++bone) {
        const BoneTransform world = decompose(pose.world.bone_to_world[bone]);
        print(std::format("{:>5}  {}  {}  {}  {}\n", bone, columns(world.translation, 11, 4),
                          columns(to_euler_degrees(world.rotation), 8, 2), columns(world.scale, 7, 3),
                          printable(model.bones[bone].name)));
    }
    for (size_t i = 0; vertices && i < model.placements.size(); ++i) {
        print(std::format("\nVertices of {}\n", printable(model.bones[model.placements[i].bone].name)));
        for (const glm::vec3& position : posed_positions(model, model.placements[i], pose))
            print(std::format("{:>7}{}\n", "", columns(position, 11, 4)));
    }
}

/// A scene mirrors its left-handed models. This poses them in their files' own numbers; it is empty if there are none.
std::vector<Pose> unmirrored_poses(const Scene& scene) {
    if (std::ranges::none_of(scene.instances, [](const Instance& any) { return any.model->source.left_handed; }))
        return {};
    Scene unmirrored = scene;
    for (Instance& instance : unmirrored.instances)
        instance.setup.placement.scale *= handedness_scale(instance.model->source);
    return evaluate(unmirrored);
}

} // namespace

Result<> run_pose(const Arguments& arguments) {
    Batch batch({}, {}, ImageCheck::NoPixels);
    if (Result<> prepared = prepare(batch, arguments); !prepared)
        return prepared;
    print_warnings(batch, arguments);

    const std::vector<Call> times = calls_of(OptionGroup::Time, arguments.options);
    print(arguments.json ? "{\"poses\":[" : "");
    for (size_t i = 0; i < std::max<size_t>(times.size(), 1); ++i) {
        if (i > 0) {
            print(arguments.json ? ",\n" : "\n");
            if (Result<> moved = batch.run(times[i]); !moved)
                return moved;
        }
        const Scene& scene = batch.session().scene();
        const std::vector<Pose> unmirrored = unmirrored_poses(scene);
        const std::span<const Pose> poses = unmirrored.empty() ? batch.session().poses() : std::span(unmirrored);
        if (arguments.json)
            print_json(scene, poses, arguments.vertices);
        for (size_t instance = 0; !arguments.json && instance < poses.size(); ++instance)
            print_text(scene, scene.instances[instance], poses[instance], arguments.vertices);
    }
    print(arguments.json ? "]}\n" : "");
    return {};
}

} // namespace rigscope::cli
