#include "scene/arrange.h"
#include "scene/timeline.h"
#include "ui/commands.h"
#include "ui/panels/panels.h"

#include <algorithm>

// Each entry calls an operation of the session, but for those that only arrange the window: a tool, a dialog, a panel.
namespace rigscope::ui {
namespace {

using In = const CommandContext&;
using Run = std::function<void(In)>;

Shortcut plain(char key) {
    return {static_cast<Key>(key)};
}

Shortcut shifted(char key) {
    return {static_cast<Key>(key), {.shift = true}};
}

Shortcut control(char key, bool shift = false) {
    return {static_cast<Key>(key), {.control = true, .shift = shift}};
}

Shortcut alt(char key, bool shift = false) {
    return {static_cast<Key>(key), {.shift = shift, .alt = true}};
}

bool has_model(In in) {
    return in.shown.is_open();
}

bool has_selection(In in) {
    return in.shown.has_selection();
}

bool has_timeline(In in) {
    return timeline_of(in.shown.scene()).duration_seconds > 0;
}

template <typename... Values>
Run calling(const char* operation, const Values&... values) {
    return [call = call_of(operation, values...)](In in) { in.controls.run(call); };
}

Run opening(bool Dialogs::* dialog) {
    return [dialog](In in) { in.desk.dialogs.*dialog = true; };
}

Command grouped(Command entry) {
    entry.starts_group = true;
    return entry;
}

Command repeating(Command entry) {
    entry.repeats = true;
    return entry;
}

/// Sets a member of the scene to `on` or, if `is_on`, to `off`.
Command scene_switch(std::string id, std::string title, std::vector<Shortcut> keys, const std::string& address,
                     const std::function<bool(const Scene&)>& is_on, const char* on = "on", const char* off = "off") {
    return {.id = std::move(id),
            .title = std::move(title),
            .shortcuts = std::move(keys),
            .run = [=](In in) { in.controls.set(address, is_on(in.shown.scene()) ? off : on); },
            .enabled = has_model,
            .checked = [=](In in) { return is_on(in.shown.scene()); }};
}

/// Flips a switch of the window's own.
Command desk_switch(std::string id, std::string title, std::vector<Shortcut> keys, bool& (*place)(Desk&)) {
    return {.id = std::move(id),
            .title = std::move(title),
            .shortcuts = std::move(keys),
            .run = [=](In in) { place(in.desk) = !place(in.desk); },
            .enabled = has_model,
            .checked = [=](In in) { return place(in.desk); }};
}

Menu file_menu() {
    const auto has_folder = [](In in) { return !in.shown.browser().folder().empty(); };
    return {"File",
            {{"file.open", "Open…", {control('O')}, calling("open")},
             {"file.folder", "Open a folder…", {}, calling("browse")},
             {"file.add", "Add a model…", {control('O', true)}, calling("add-model"), has_model},
             {"file.animation", "Add clips from a file…", {}, calling("animation"), has_model},
             {"file.compare", "Compare with a file…", {}, calling("compare-file"), has_model},
             {"file.takes", "Use a takes.def…", {}, calling("takes"), has_model},
             {"file.reload", "Reload", {{Key::F5}}, calling("reload"), has_model},
             grouped(repeating(
                 {"file.next", "Next file in the folder", {{Key::PageDown}}, calling("next-file"), has_folder})),
             repeating({"file.previous", "Previous file", {{Key::PageUp}}, calling("previous-file"), has_folder}),
             grouped({"file.save", "Save the scene", {control('S')}, calling("save"), has_model}),
             {"file.save_as", "Save the scene as…", {control('S', true)}, calling("save-as"), has_model},
             {"file.export", "Export…", {control('E')}, opening(&Dialogs::shows_export), has_model},
             {"file.screenshot", "Screenshot", {{Key::F12}}, [](In in) { in.desk.wants_screenshot = true; }, has_model},
             grouped({"file.close", "Close", {control('W')}, calling("close"), has_model}),
             {"file.quit", "Quit", {control('Q')}, calling("quit")}}};
}

Run selecting_next(int step) {
    return [step](In in) {
        const int last = static_cast<int>(in.shown.instance().model->bones.size()) - 1;
        in.controls.select(std::clamp(in.shown.selected_bone() + step, 0, last));
    };
}

void duplicate(In in) {
    in.controls.run("duplicate");
    in.desk.tools.grip = {Grip::Kind::Instance};
}

bool has_selected_keys(In in) {
    return !selected_keys(in.shown.scene(), in.desk.timeline.keys).empty();
}

void delete_selection(In in) {
    in.controls.run(has_selected_keys(in) ? call_on_keys("delete-keys", *in.desk.timeline.keys)
                                          : Call{"remove-instance"});
}

void let_go(In in) {
    if (has_selected_keys(in))
        in.desk.timeline.keys.reset();
    else if (in.desk.tools.measures)
        in.desk.tools.measures = false;
    else if (in.desk.tools.movement != Movement::None)
        in.desk.tools.movement = Movement::None;
    else
        in.controls.select(none);
}

Menu edit_menu() {
    const auto can_undo = [](In in) { return in.shown.can_undo(); };
    const auto can_redo = [](In in) { return in.shown.can_redo(); };
    const auto has_room = [](In in) { return has_model(in) && in.shown.document().instances.size() < most_instances; };
    const auto may_delete = [](In in) { return has_selected_keys(in) || in.shown.scene().instances.size() > 1; };
    const auto copy = [](In in) { copy_world_matrix(in.shown, in.controls, in.desk.settings.syntax); };
    const auto search = [](In in) { in.desk.attention.wants_search = true; };
    return {
        "Edit",
        {repeating({"edit.undo", "Undo", {control('Z')}, calling("undo"), can_undo}),
         repeating({"edit.redo", "Redo", {control('Z', true), control('Y')}, calling("redo"), can_redo}),
         grouped({"edit.palette", "Find an operation…", {control('P')}, opening(&Dialogs::shows_palette)}),
         desk_switch("edit.script", "Show what I did as a script", {control('P', true)},
                     [](Desk& desk) -> bool& { return desk.dialogs.shows_script; }),
         grouped({"edit.copy", "Copy the bone's world matrix", {control('C')}, copy, has_selection}),
         grouped({"edit.search", "Find a bone", {control('F')}, search, has_model}),
         repeating(
             {"edit.previous", "Select the previous bone", {{Key::Up, {.alt = true}}}, selecting_next(-1), has_model}),
         repeating({"edit.next", "Select the next bone", {{Key::Down, {.alt = true}}}, selecting_next(1), has_model}),
         {"edit.deselect", "Select nothing", {{Key::Escape}}, let_go, has_model},
         grouped({"edit.duplicate", "Duplicate the instance", {control('D')}, duplicate, has_room}),
         {"edit.delete", "Delete the selected keys, or the instance", {{Key::Delete}}, delete_selection, may_delete}}};
}

Command tool_choice(std::string id, std::string title, char key, Tool tool) {
    return {.id = std::move(id),
            .title = std::move(title),
            .shortcuts = {plain(key)},
            .run = [tool](In in) { in.desk.tools.tool = tool; },
            .enabled = has_model,
            .checked = [tool](In in) { return in.desk.tools.tool == tool; }};
}

Command pull_tool_choice() {
    Command entry = tool_choice("pose.pull", "Pull a hand or a foot", 'D', Tool::Pull);
    entry.run = [](In in) {
        in.desk.tools.tool = Tool::Pull;
        in.controls.set_status("Drag a hand or a foot, or select any bone that has two joints above it");
    };
    return entry;
}

void next_space(In in) {
    in.desk.tools.set_space(all_spaces.at((static_cast<size_t>(in.desk.tools.gizmo_space) + 1) % all_spaces.size()));
}

std::string selected_word(In in) {
    return in.shown.bone_word(in.shown.selected_bone());
}

Menu pose_menu() {
    const auto reset = [](In in) { in.controls.run("reset", selected_word(in)); };
    const auto mirror = [](In in) { in.controls.run("mirror-pose", selected_word(in)); };
    const auto has_edits = [](In in) {
        return has_model(in) &&
               !(in.shown.instance().setup.edits.empty() && in.shown.instance().setup.morph_weights.empty());
    };
    const auto is_edited = [](In in) {
        return has_model(in) && in.shown.instance().setup.edits.contains(in.shown.selected_bone());
    };
    return {
        "Pose",
        {tool_choice("pose.select", "Select", 'Q', Tool::Select),
         tool_choice("pose.move", "Move", 'W', Tool::Move),
         tool_choice("pose.rotate", "Rotate", 'E', Tool::Rotate),
         tool_choice("pose.scale", "Scale", 'R', Tool::Scale),
         pull_tool_choice(),
         grouped({"pose.space", "Local, parent or world space", {plain('X')}, next_space, has_model}),
         desk_switch("pose.snap", "Snap", {plain('S')}, [](Desk& desk) -> bool& { return desk.tools.snaps; }),
         grouped({"pose.mirror", "Mirror the pose", {alt('M')}, calling("mirror-pose"), has_edits}),
         {"pose.mirror_subtree", "Mirror the subtree", {alt('M', true)}, mirror, has_selection},
         grouped({"pose.reset", "Reset the selected bone", {alt('R')}, reset, is_edited}),
         Command{"pose.reset_all", "Reset all bones and morphs", {alt('R', true)}, calling("reset-all"), has_model}}};
}

bool is_following(In in) {
    return in.shown.scene().followed.instance != none;
}

void move_by(In in, Movement movement) {
    if (is_following(in))
        in.controls.run("unfollow");
    in.desk.tools.movement = movement;
}

void toggle_flying(In in) {
    move_by(in, in.desk.tools.movement == Movement::Fly ? Movement::None : Movement::Fly);
}

bool keeps_up(In in) {
    return in.shown.keeps_up();
}

void toggle_keeping_up(In in) {
    in.controls.run("keep-up", !keeps_up(in));
}

bool plays_mirrored(In in) {
    const int clip = in.shown.is_open() ? in.shown.instance().setup.program.clip : none;
    return clip != none && in.shown.instance().library->clips[clip].origin == ClipOrigin::Mirrored;
}

void toggle_mirror(In in) {
    in.controls.run(plays_mirrored(in) ? "remove-mirror" : "mirror",
                    in.shown.clip_word(in.shown.instance().setup.program.clip));
}

void toggle_following(In in) {
    const Scene& scene = in.shown.scene();
    if (scene.followed == BoneRef{scene.active, scene.selected_bone})
        in.controls.run("unfollow");
    else
        in.controls.run_with_optional("follow", selected_word(in));
    if (in.desk.tools.movement == Movement::Fly)
        in.desk.tools.movement = Movement::None;
}

void toggle_driving(In in) {
    Movement& movement = in.desk.tools.movement;
    movement = movement == Movement::Drive ? Movement::None : Movement::Drive;
    if (movement == Movement::Drive)
        in.controls.run("follow");
}

/// The yaw counts from the first model's own front.
Run looking_from(float yaw_degrees, float pitch_degrees) {
    return [=](In in) {
        in.controls.run("yaw", yaw_degrees + front_yaw_degrees(*in.shown.scene().instances[0].model));
        in.controls.run("pitch", pitch_degrees);
    };
}

void frame_what_is_edited(In in) {
    const Grip& grip = in.desk.tools.grip;
    const float aspect = in.desk.attention.viewport_aspect;
    if (grip.kind == Grip::Kind::Target && grip.target < std::ssize(in.shown.scene().targets))
        in.controls.run("frame-target", grip.target, aspect);
    else
        in.controls.run(grip.kind == Grip::Kind::Instance ? "frame-instance" : "frame-selection", aspect);
}

Menu camera_menu() {
    const auto framing = [](const char* operation) -> Run {
        return [operation](In in) { in.controls.run(operation, in.desk.attention.viewport_aspect); };
    };
    const auto moves_by = [](Movement movement) {
        return [movement](In in) { return in.desk.tools.movement == movement; };
    };
    const auto orbit = [](In in) { move_by(in, Movement::None); };
    const auto orbits = [](In in) { return in.desk.tools.movement == Movement::None && !is_following(in); };
    return {
        "Camera",
        {{"view.frame_all", "Frame everything", {plain('A')}, framing("frame-all"), has_model},
         {"view.frame_selection", "Frame the selection", {plain('F')}, frame_what_is_edited, has_model},
         grouped({"view.orbit", "Orbit", {}, orbit, has_model, orbits}),
         {"view.fly", "Fly with W, A, S, D, Q, E", {shifted('V')}, toggle_flying, has_model, moves_by(Movement::Fly)},
         {"view.follow", "Follow the selection", {shifted('F')}, toggle_following, has_model, is_following},
         {"view.drive", "Drive with W, A, S, D", {plain('M')}, toggle_driving, has_model, moves_by(Movement::Drive)},
         {"view.keep_up", "Keep up with a travelling model", {}, toggle_keeping_up, has_model, keeps_up},
         grouped({"view.front", "Front", {plain('1')}, looking_from(0, 0), has_model}),
         {"view.right", "Right", {plain('3')}, looking_from(90, 0), has_model},
         {"view.top", "Top", {plain('7')}, calling("view", "top"), has_model},
         {"view.quarter",
          "Three-quarter",
          {plain('0')},
          looking_from(Camera{}.yaw_degrees, Camera{}.pitch_degrees),
          has_model},
         scene_switch("view.orthographic", "Orthographic", {plain('5')}, "camera.orthographic",
                      [](const Scene& scene) { return scene.camera.orthographic; })}};
}

Command display_switch(std::string id, std::string title, std::vector<Shortcut> keys, std::string_view name,
                       bool Display::* member) {
    return scene_switch(std::move(id), std::move(title), std::move(keys), std::format("display.{}", name),
                        [member](const Scene& scene) { return scene.display.*member; });
}

Command surface_choice(const char* name, std::string title, std::vector<Shortcut> keys, SurfaceMode mode) {
    return scene_switch(
        std::format("view.{}", name), std::move(title), std::move(keys), "display.surface",
        [mode](const Scene& scene) { return scene.display.surface == mode; }, name, "lit");
}

Command channel_choice(const char* name, std::string title, SurfaceMode mode) {
    Command entry = surface_choice(name, std::move(title), {}, mode);
    entry.submenu = "One channel";
    return entry;
}

bool is_hidden(In in) {
    return has_model(in) && in.shown.instance().setup.hidden.contains(in.shown.selected_bone());
}

bool is_isolated(In in) {
    return has_selection(in) && in.shown.instance().setup.isolated == in.shown.selected_bone();
}

Menu view_menu() {
    const auto hide = [](In in) { in.controls.run("hide", selected_word(in), !is_hidden(in)); };
    const auto isolate = [](In in) {
        in.controls.run_with_optional("isolate", is_isolated(in) ? "" : selected_word(in));
    };
    const auto hides_any = [](In in) {
        return has_model(in) &&
               (!in.shown.instance().setup.hidden.empty() || in.shown.instance().setup.isolated != none);
    };
    return {
        "View",
        {display_switch("view.skeleton", "Skeleton", {plain('B')}, "skeleton", &Display::skeleton),
         display_switch("view.names", "Bone names", {plain('N')}, "names", &Display::names),
         display_switch("view.trail", "Motion trail", {plain('T')}, "trail", &Display::trail),
         display_switch("view.onion", "Onion skins", {shifted('T')}, "onion_skins", &Display::onion_skins),
         display_switch("view.bind", "Bind skeleton", {shifted('B')}, "bind_skeleton", &Display::bind_skeleton),
         display_switch("view.idle", "Bones that move nothing", {}, "idle_bones", &Display::idle_bones),
         desk_switch("view.ruler", "Ruler", {shifted('M')}, [](Desk& desk) -> bool& { return desk.tools.measures; }),
         grouped(display_switch("view.wireframe", "Wireframe", {plain('Z')}, "wireframe", &Display::wireframe)),
         surface_choice("weights", "Weights of the selected bone", {plain('V')}, SurfaceMode::Weights),
         surface_choice("bones", "Colour by bone", {alt('V')}, SurfaceMode::Bones),
         surface_choice("influences", "Colour by number of bones", {}, SurfaceMode::Influences),
         surface_choice("normals", "Normals", {}, SurfaceMode::Normals),
         surface_choice("checker", "UV checker", {plain('U')}, SurfaceMode::Checker),
         channel_choice("base-color", "Base colour", SurfaceMode::BaseColor),
         channel_choice("metal", "Metal", SurfaceMode::Metal),
         channel_choice("roughness", "Roughness", SurfaceMode::Roughness),
         channel_choice("occlusion", "Occlusion", SurfaceMode::Occlusion),
         channel_choice("emission", "Emission", SurfaceMode::Emission),
         channel_choice("normal-map", "Normal map", SurfaceMode::NormalMap),
         channel_choice("vertex-color", "Vertex colour", SurfaceMode::VertexColor),
         display_switch("view.cull", "Hide back faces", {}, "cull_back_faces", &Display::cull_back_faces),
         grouped(scene_switch(
             "view.grid", "Ground grid", {plain('G')}, "ground",
             [](const Scene& scene) { return scene.ground == GroundKind::Grid; }, "grid", "none")),
         display_switch("view.shadow", "Ground shadow", {}, "shadow", &Display::shadow),
         desk_switch("view.statistics", "Frame time and memory", {{Key::F3}},
                     [](Desk& desk) -> bool& { return desk.statistics.are_shown; }),
         grouped({"view.hide", "Hide the subtree", {plain('H')}, hide, has_selection, is_hidden}),
         {"view.isolate", "Isolate the subtree", {shifted('H')}, isolate, has_selection, is_isolated},
         {"view.show_all", "Show everything", {alt('H')}, calling("show-all"), hides_any}}};
}

Command on_timeline(std::string id, std::string title, std::vector<Shortcut> keys, Run run) {
    return {std::move(id), std::move(title), std::move(keys), std::move(run), has_timeline};
}

Run going_to(double TimeRange::* end) {
    return [end](In in) {
        in.controls.run("time", played_range(in.shown.scene().play, timeline_of(in.shown.scene())).*end);
    };
}

Menu play_menu() {
    const auto toggle = [](In in) { in.controls.run("play", !in.shown.scene().clock.playing); };
    const auto loops = [](LoopMode mode) { return [mode](const Scene& scene) { return scene.play.loop == mode; }; };
    const auto has_range = [](In in) { return in.shown.scene().play.range.has_value(); };
    const auto cut = [](In in) { in.desk.dialogs.cut = form_for_new_cut(in.shown.scene()); };
    const auto has_clip = [](In in) { return has_model(in) && in.shown.instance().clip() != nullptr; };
    const auto has_clips = [](In in) { return has_model(in) && !in.shown.instance().library->clips.empty(); };
    return {
        "Play",
        {on_timeline("play.toggle", "Play or pause", {{Key::Space}}, toggle),
         repeating(on_timeline("play.previous", "Previous frame", {plain(',')}, calling("step-frame", "back"))),
         repeating(on_timeline("play.next", "Next frame", {plain('.')}, calling("step-frame", "on"))),
         repeating(
             on_timeline("play.previous_key", "Previous key", {plain('<'), shifted(',')}, calling("step-key", "back"))),
         repeating(on_timeline("play.next_key", "Next key", {plain('>'), shifted('.')}, calling("step-key", "on"))),
         on_timeline("play.first", "Go to the start", {{Key::Home}}, going_to(&TimeRange::first_seconds)),
         on_timeline("play.last", "Go to the end", {{Key::End}}, going_to(&TimeRange::last_seconds)),
         grouped({"play.next_clip", "Next clip", {plain('J')}, calling("step-clip", "on"), has_clips}),
         {"play.previous_clip", "Previous clip", {shifted('J')}, calling("step-clip", "back"), has_clips},
         grouped(
             scene_switch("play.loop", "Loop", {plain('L')}, "timeline.loop", loops(LoopMode::Loop), "loop", "once")),
         scene_switch("play.ping_pong", "Ping-pong", {plain('P')}, "timeline.loop", loops(LoopMode::PingPong),
                      "ping-pong", "loop"),
         scene_switch("play.reverse", "Play in reverse", {}, "timeline.reverse",
                      [](const Scene& scene) { return scene.play.reverse; }),
         grouped(on_timeline("play.range_first", "Start the range here", {plain('I')}, calling("range-here", "first"))),
         on_timeline("play.range_last", "End the range here", {plain('O')}, calling("range-here", "last")),
         {"play.range_clear", "Clear the range", {alt('O')}, calling("clear-range"), has_range},
         {"play.cut", "Cut a clip from the range…", {plain('K')}, cut, has_clip},
         {"play.mirror", "Mirror the clip", {}, toggle_mirror, has_clip, plays_mirrored},
         grouped(desk_switch("play.curves", "Curves of the selected bone", {plain('C')},
                             [](Desk& desk) -> bool& { return desk.timeline.shows_curves; }))}};
}

Menu help_menu() {
    return {"Help", {{"help.keys", "Keys and mouse", {{Key::F1}}, opening(&Dialogs::shows_help)}}};
}

} // namespace

const std::vector<Menu>& menus() {
    static const std::vector<Menu> table{file_menu(),   edit_menu(), pose_menu(), view_menu(),
                                         camera_menu(), play_menu(), keys_menu(), help_menu()};
    return table;
}

} // namespace rigscope::ui
