#include "base/files.h"
#include "base/text.h"
#include "pose/deform.h"
#include "scene/lookup.h"
#include "scene/moved_vertices.h"
#include "scene/staging.h"
#include "session/operations/groups.h"

#include <format>

namespace rigscope::operations {
namespace {

constexpr double usual_aspect = 16.0 / 9;

void select_bone_at(Task& task, int bone) {
    task.view().active = task.instance().id;
    task.view().selected_bone = task.names().bone(bone);
}

Result<> select_bone(Task& task, const std::optional<std::string>& name) {
    return (name ? task.bone(*name) : none).transform([&](int bone) { select_bone_at(task, bone); });
}

void place_camera(Task& task, const glm::vec3& target, double distance, double yaw, double pitch) {
    store_camera(task, {.target = target,
                        .distance = static_cast<float>(distance),
                        .yaw_degrees = static_cast<float>(yaw),
                        .pitch_degrees = static_cast<float>(pitch),
                        .orthographic = task.view().camera.orthographic});
}

void look_from(Task& task, int side) {
    constexpr int top = 4;
    Camera& camera = task.view().camera;
    camera.yaw_degrees = side < top ? 90 * static_cast<float>(side) : 0;
    camera.pitch_degrees = side < top ? 0.0F : side == top ? 90.0F : -90.0F;
}

void frame_bone(Task& task, int bone, double aspect) {
    const std::span<const Pose> poses = task.state().poses();
    Scene scene = task.scene();
    scene.selected_bone = bone;
    frame_selection(scene, poses, static_cast<float>(aspect));
    store_camera(task, scene.camera);
}

void frame_all(Task& task, const std::optional<double>& aspect) {
    frame_bone(task, none, aspect.value_or(usual_aspect));
    const bool strides = task.state().choices.keeps_up && is_travelling(task.scene());
    if (!strides && !task.view().clock.playing)
        return;
    constexpr float room_to_stride = 1.25F;
    constexpr float room_to_sway = 1.12F;
    Camera camera = task.view().camera;
    camera.zoom(strides ? room_to_stride : room_to_sway);
    store_camera(task, camera);
    task.record_as({call_for(task.view().camera)});
}

/// Joints that end a chain may lie far outside the skin, so they count only where nothing else is moved.
void frame_selected(Task& task, const std::optional<double>& given_aspect) {
    const double aspect = given_aspect.value_or(usual_aspect);
    const int bone = task.scene().selected_bone;
    const Pose& pose = task.state().poses()[task.scene().active];
    std::vector<glm::vec3> points;
    if (bone != none)
        points = vertices_moved_by(*task.instance().model, pose, bone);
    if (points.empty())
        return frame_bone(task, bone, aspect);
    points.push_back(pose.world.pivots[bone]);
    Camera camera = task.view().camera;
    camera.frame(points, static_cast<float>(aspect), placed_rest_bounds(task.instance()).diagonal() / 10);
    store_camera(task, camera);
}

void frame_active_instance(Task& task, const std::optional<double>& aspect) {
    Camera camera = task.scene().camera;
    camera.frame(outline_points(*task.instance().model, task.pose()),
                 static_cast<float>(aspect.value_or(usual_aspect)));
    store_camera(task, camera);
}

/// Far enough to see the instance that follows it.
Result<> frame_one_target(Task& task, int target, const std::optional<double>& aspect) {
    if (target >= std::ssize(task.scene().targets))
        return fail("there is no target {}: there are {}, and they count from 0", target, task.scene().targets.size());
    const glm::vec3 middle = target_position(task.scene(), target, task.view().clock.time_seconds);
    std::vector<glm::vec3> points = task.pose().world.pivots;
    for (const glm::vec3& pivot : task.pose().world.pivots)
        points.push_back(2.0F * middle - pivot);
    Camera camera = task.scene().camera;
    camera.frame(points, static_cast<float>(aspect.value_or(usual_aspect)));
    camera.target = middle;
    store_camera(task, camera);
    return {};
}

Result<> focus_on(Task& task, const std::string& name) {
    return task.bone(name).transform([&](int bone) {
        select_bone_at(task, bone);
        frame_bone(task, bone, 1);
    });
}

Result<> follow_bone(Task& task, const std::optional<std::string>& name) {
    return (name ? task.bone(*name) : none).transform([&](int bone) {
        task.view().followed = {task.instance().id, task.names().bone(bone)};
    });
}

void stop_following(Task& task) {
    task.state().poses(); // which moves the camera to what it follows
    task.view().camera.target = within_limits(task.scene().camera).target;
    task.view().followed = {};
}

void keep_up(Task& task, bool on) {
    task.state().choices.keeps_up = on;
    task.record_as({}); // the script is told the cameras that come of it
}

Result<> show_weights(Task& task, const std::string& name) {
    return select_bone(task, name).transform([&] { task.view().display.surface = SurfaceMode::Weights; });
}

void set_surface(Task& task, int mode) {
    task.view().display.surface = static_cast<SurfaceMode>(mode == 0 ? 0 : mode + 1); // `weights` is apart
}

Result<> choose_variant(Task& task, const std::optional<std::string>& name) {
    const std::vector<std::string>& variants = task.instance().model->variants;
    const int variant = name ? index_with_key(variants, *name) : none;
    if (name && variant == none)
        return fail(task.about_the_model(
            {std::format("no variant is named '{}'; it has {}", printable(*name),
                         variants.empty() ? "none" : printable(std::format("'{}'", join(variants, "', '"))))}));
    task.entry().variant = name ? variants[variant] : "";
    return {};
}

Result<> choose_detail_level(Task& task, int level) {
    if (const int count = detail_level_count(task.instance().model->bones); level >= count)
        return fail(task.about_the_model(
            {count == 1 ? std::string("it has no LOD group")
                        : std::format("it has no level of detail {}, only 0 to {}", level, count - 1)}));
    task.entry().detail_level = level;
    return {};
}

Operation camera_angle(std::string_view name, std::string_view help, float Camera::* angle, double most) {
    const auto set = [angle](Task& task, double degrees) { task.view().camera.*angle = static_cast<float>(degrees); };
    return operation(name, help, set, number("DEGREES", -most, most));
}

Operation display_switch(std::string_view name, std::string_view help, bool Display::* member) {
    return operation(name, help, [member](Task& task, bool on) { task.view().display.*member = on; }, on_or_off());
}

} // namespace

Result<> use_environment(Task& task, const OptionalFile& given) {
    const Result<std::filesystem::path> path = task.file_or_ask(
        given, beside_the_model(task, {.title = "Light the scene by an image", .extensions = {".hdr"}}));
    if (!path)
        return fail(path.error());
    task.view().environment = full_path(*path);
    return task.state().assets.environment(full_path(*path)).transform([](const SharedLightImage&) {});
}

void store_camera(Task& task, const Camera& camera) {
    task.view().camera = within_limits(camera);
    task.view().camera.up = Camera{}.up;
    task.view().camera_is_set = true;
}

std::vector<Operation> view_operations() {
    const auto aspect = maybe(number("ASPECT", 1e-4, 1e4));
    return {
        operation("select", "Select a bone; without one, nothing", select_bone, maybe(word("BONE")))
            .overriding(Overrides::Any),
        operation("camera", "Look at a point, from this far and these angles", place_camera, point(),
                  number("DISTANCE", 0, 1e30), number("YAW", -1e30, 1e30), number("PITCH", -90, 90))
            .overriding(Overrides::Any),
        operation("view", "Look from that side", look_from,
                  choice({"front", "right", "back", "left", "top", "bottom"})),
        camera_angle("yaw", "The camera's angle from the front", &Camera::yaw_degrees, 3600),
        camera_angle("pitch", "The camera's angle above the ground", &Camera::pitch_degrees, 90),
        operation(
            "orthographic", "Draw without perspective",
            [](Task& task, bool on) { task.view().camera.orthographic = on; }, on_or_off()),
        operation("frame-all", "Fit everything into a view of this width over height", frame_all, aspect),
        operation("frame-selection", "The same, for what the selected bone moves", frame_selected, aspect),
        operation("frame-instance", "The same, for the active instance", frame_active_instance, aspect),
        operation("frame-target", "The same, with a target in the middle", frame_one_target, whole_number("TARGET", 0),
                  aspect),
        operation("focus", "Select a bone, and frame what it moves", focus_on, word("BONE")),
        operation("follow", "Keep the camera on a bone, or else on the instance", follow_bone, maybe(word("BONE"))),
        operation("keep-up", "Move the camera along with a model that travels", keep_up, on_or_off()),
        operation("unfollow", "Leave the camera where it is", stop_following),
        display_switch("skeleton", "Draw the skeleton over the model", &Display::skeleton),
        display_switch("wireframe", "Draw the triangles' edges", &Display::wireframe),
        display_switch("onion-skins", "Draw the model's ghosts, a little earlier and later", &Display::onion_skins),
        operation("weights", "Colour the model by this bone's weights", show_weights, word("BONE")),
        operation("surface", "Colour it by this", set_surface,
                  choice({"lit", "normals", "checker", "base-color", "metal", "roughness", "occlusion", "emission",
                          "normal-map", "vertex-color", "bones", "influences"})),
        operation("variant", "Use this set of the model's materials; without one, its own", choose_variant,
                  maybe(word("NAME"))),
        operation("lod", "Show this level of each LOD group; 0 is the finest", choose_detail_level,
                  whole_number("LEVEL", 0)),
        operation("environment", "Light everything by this equirectangular .hdr alone", use_environment, maybe(file())),
        operation("studio", "Go back to the built-in lights", [](Task& task) { task.view().environment.clear(); }),
        operation(
            "exposure", "Multiply all light by this",
            [](Task& task, double factor) { task.view().display.exposure = static_cast<float>(factor); },
            number("FACTOR", 0.001, 1000))
            .overriding(Overrides::Any),
    };
}

} // namespace rigscope::operations
