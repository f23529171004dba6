#include "ui/probe_report.h"

#include "base/files.h"
#include "os/memory.h"
#include "os/path.h"
#include "scene/lookup.h"
#include "scene/timeline.h"
#include "session/script.h"
#include "ui/layout.h"
#include "ui/toolkit/probe.h"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

namespace rigscope::ui {
namespace {

using Json = nlohmann::ordered_json;

template <typename Value>
Json numbers(const Value& value) {
    return std::vector<float>(glm::value_ptr(value), glm::value_ptr(value) + sizeof value / sizeof(float));
}

Json describe_instance(const Shown& shown, const Desk& desk) {
    const Instance& instance = shown.instance();
    Json json{{"path", path_to_text(instance.file.path)},
              {"reader", instance.model->source.reader},
              {"bones", instance.model->bones.size()},
              {"warnings", instance.warnings().size()},
              {"concealed", std::ranges::count(shown.pose().concealed, 1)},
              {"clips", clip_names(*instance.library)},
              {"morphs", shown.pose().local.morph_weights},
              {"playing", shown.scene().clock.playing},
              {"position", numbers(glm::vec3(shown.pose().world.model_to_world[3]))},
              {"edits", Json::object()}};
    const Clip timeline = timeline_of(shown.scene());
    json.update({{"clip", instance.clip() != nullptr ? instance.clip()->name : ""},
                 {"duration", timeline.duration_seconds},
                 {"frame", timeline.frame_at(shown.scene().clock.time_seconds)},
                 {"zoomed", desk.timeline.zoomed_range.has_value()}});
    if (shown.has_selection())
        json["world"] = numbers(shown.pose().world.bone_to_world[shown.scene().selected_bone]);
    for (const auto& [bone, edit] : instance.setup.edits) {
        Json& entry = json["edits"][instance.model->bones[bone].name];
        entry["scale"] = numbers(edit.scale);
        for (const Space space : all_spaces)
            entry[std::string(name_of(space))] = {{"turn", numbers(edit.in(space).turn_degrees)},
                                                  {"move", numbers(edit.in(space).move)}};
    }
    return json;
}

} // namespace

void write_probe_report(Session& session, const Desk& desk, const InputState& input) {
    if (probe::report_path() == nullptr)
        return;
    const Shown shown(session);
    static size_t frames_drawn = 0;
    const Camera& camera = shown.scene().camera;
    Json json{{"frames_drawn", ++frames_drawn},
              {"settled", input.settled},
              {"draw_calls", desk.statistics.counts.draw_calls},
              {"triangles", desk.statistics.counts.triangles},
              {"gl_objects", desk.statistics.counts.gl_objects},
              {"heap_bytes", os::heap_bytes()},
              {"pauses", input.pauses},
              {"title", window_title(session)},
              {"loading", session.progress().has_value()},
              {"error", desk.messages.error},
              {"notice", desk.messages.notice},
              {"active", shown.scene().active},
              {"status", desk.messages.status},
              {"script", script_for(session.script())},
              {"instances", shown.scene().instances.size()},
              {"selected", shown.scene().selected_bone},
              {"hovered", desk.attention.hovered.bone},
              {"camera",
               {{"yaw", camera.yaw_degrees},
                {"pitch", camera.pitch_degrees},
                {"distance", camera.distance},
                {"target", numbers(camera.target)},
                {"orthographic", camera.orthographic}}}};
    if (shown.is_open())
        json.update(describe_instance(shown, desk));
    for (const auto& [name, rectangle] : probe::take_marks())
        json["controls"][name] = numbers(rectangle);

    // Renamed into place, so that a test never reads half of it.
    const std::filesystem::path report = os::path_from_utf8(probe::report_path());
    const std::filesystem::path partial = std::filesystem::path(report) += ".part";
    std::ofstream(partial) << json.dump(-1, ' ', false, Json::error_handler_t::replace);
    std::error_code ignored;
    std::filesystem::rename(partial, report, ignored);
}

} // namespace rigscope::ui
