#include "scene/pose_request.h"

#include "base/files.h"
#include "base/text.h"
#include "drivers/solvers.h"
#include "scene/arrange.h"
#include "scene/lookup.h"
#include "scene/timeline.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

Result<> choose_clips(const PoseRequest& request, Scene& scene) {
    const ClipLibrary& library = *scene.active_instance()->library;
    if (request.clip_name) {
        const Result<int> clip = find_clip(library, *request.clip_name);
        if (!clip)
            return fail(clip.error());
        choose_clip(scene, *clip);
    } else if (request.clip_index) {
        if (*request.clip_index < 0 || *request.clip_index >= std::ssize(library.clips))
            return fail("there is no clip {}: the file has {}, and they count from 0", *request.clip_index,
                        counted(library.clips.size(), "clip"));
        choose_clip(scene, *request.clip_index);
    }
    for (const std::string& name : request.layers) {
        const Result<int> clip = find_clip(library, name);
        if (!clip)
            return fail(clip.error());
        scene.active_instance()->setup.program.layers.push_back({*clip});
    }
    return {};
}

Result<> make_turns(const PoseRequest& request, Instance& instance) {
    for (const TurnRequest& turn : request.turns) {
        const Result<int> bone = find_bone(instance.model->bones, turn.bone);
        if (!bone)
            return fail(bone.error());
        BoneEdit edit = instance.edit_of(*bone);
        add_turn(edit, turn.space, turn.axis, std::fmod(turn.angle_degrees, 360.0));
        instance.set_edit(*bone, edit);
    }
    return {};
}

Result<> add_drivers(const PoseRequest& request, Scene& scene) {
    const Model& model = *scene.active_instance()->model;
    Drivers& drivers = scene.active_instance()->setup.drivers;
    for (const TurnRequest& spin : request.spins) {
        const Result<int> bone = find_bone(model.bones, spin.bone);
        if (!bone)
            return fail(bone.error());
        drivers.spins.push_back({*bone, spin.axis, static_cast<float>(std::clamp(spin.angle_degrees, -1e9, 1e9))});
    }
    for (const AimRequest& asked : request.aims) {
        const Result<Aim> aim = find_aim_bones(asked, model.bones);
        if (!aim)
            return fail(aim.error());
        drivers.aims.push_back(
            {aim->yaw_bone, aim->pitch_bone, add_target(scene, asked.target), request.aim_forward,
             request.aim_up.value_or(nearest_axis(model, aim->yaw_bone, direction_of(model.source.up)))});
    }
    return {};
}

} // namespace

Result<Aim> find_aim_bones(const AimRequest& request, const Skeleton& bones) {
    Result<Aim> aim = fail("'{}' is not two bones with a comma between them", printable(request.bones));
    for (size_t comma = request.bones.find(','); !aim && comma != std::string::npos;
         comma = request.bones.find(',', comma + 1)) {
        const Result<int> yaw = find_bone(bones, trim(std::string_view(request.bones).substr(0, comma)));
        const Result<int> pitch = find_bone(bones, trim(std::string_view(request.bones).substr(comma + 1)));
        aim = yaw && pitch ? Result<Aim>(Aim{*yaw, *pitch}) : fail((yaw ? pitch : yaw).error());
    }
    if (aim && !fits(*aim, bones))
        return fail("the pitch bone '{}' is above the yaw bone '{}'", printable(bones[aim->pitch_bone].name),
                    printable(bones[aim->yaw_bone].name));
    return aim;
}

Result<AimRequest> parse_aim(std::string_view text) {
    const size_t equals = text.rfind('=');
    const std::vector<std::string_view> numbers = split(text.substr(equals + 1), ", ");
    AimRequest request{std::string(text.substr(0, equals))};
    for (int axis = 0; axis < 3; ++axis)
        request.target[axis] =
            numbers.size() == 3 ? static_cast<float>(parse_number(numbers[axis]).value_or(NAN)) : NAN;
    if (equals == std::string_view::npos || !is_finite(request.target * 1e9F))
        return fail("'{}': write YAW_BONE,PITCH_BONE=X,Y,Z, as in turret_geo,canon_geo=10,2,5", printable(text));
    return request;
}

Result<SignedAxis> parse_axis(std::string_view text) {
    const std::string name = std::format("{:+>2}", to_lower(text));
    for (int axis = 0; axis < 6; ++axis) {
        if (name == name_of(static_cast<SignedAxis>(axis)))
            return static_cast<SignedAxis>(axis);
    }
    return fail("'{}' is not one of +x, +y, +z, -x, -y and -z", printable(text));
}

Result<TurnRequest> parse_turn(std::string_view text) {
    const auto refuse = [&](std::string_view reason) {
        return fail("'{}': {}; write BONE=AXIS:DEGREES[:SPACE], as in turret_geo=y:45", printable(text), reason);
    };
    const size_t equals = text.rfind('=');
    if (equals == std::string_view::npos || equals == 0)
        return refuse("it names no bone");
    const std::string turn = to_lower(text.substr(equals + 1));
    const std::vector<std::string_view> fields = split(turn, ":");
    if (fields.size() < 2 || fields.size() > 3)
        return refuse("it needs an axis and an angle");

    const std::string_view axis = trim(fields[0]);
    if (axis != "x" && axis != "y" && axis != "z")
        return refuse("the axis must be x, y or z");
    const std::optional<double> degrees = parse_number(trim(fields[1]));
    if (!degrees)
        return refuse("the angle is not a number");
    const std::string_view space_name = fields.size() == 3 ? trim(fields[2]) : name_of(Space::Local);
    const auto* const space = std::ranges::find(all_spaces, space_name, [](Space s) { return name_of(s); });
    if (space == all_spaces.end())
        return refuse("the space must be local, parent or world");
    return TurnRequest{std::string(text.substr(0, equals)), axis[0] - 'x', *degrees, *space};
}

Result<> apply(const PoseRequest& request, Scene& scene) {
    Instance& instance = *scene.active_instance();
    const Result<> applied =
        choose_clips(request, scene).and_then([&] { return make_turns(request, instance); }).and_then([&] {
            return add_drivers(request, scene);
        });
    if (!applied)
        return fail("{}: {}", shown(instance.file.path.filename()), applied.error().message);
    if (scene.instances.size() - 1 + static_cast<size_t>(request.copies) > most_instances)
        return fail("a scene holds at most {}", counted(most_instances, "instance"));
    add_copies(scene, request.copies);
    if (!request.times.empty())
        scene.clock = {seconds_of(request.times[0], scene)};
    return {};
}

double seconds_of(const TimeRequest& time, const Scene& scene) {
    return time.is_frame ? timeline_of(scene).time_of(time.value) : time.value;
}

} // namespace rigscope
