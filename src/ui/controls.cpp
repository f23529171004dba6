#include "ui/controls.h"

#include "clips/clip_runs.h"
#include "scene/timeline.h"
#include "ui/commands.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>

namespace rigscope::ui {
namespace {

struct PlaceInTime {
    double seconds = 0;
    bool is_playing = false; ///< or else that is the time once the clip has been chosen
};

PlaceInTime time_of_moment(const Shown& shown, int clip, double frame) {
    const Instance& instance = shown.instance();
    const Program& program = instance.setup.program;
    const double clip_seconds = instance.library->clips[clip].clip->time_of(frame);
    const std::vector<ClipRun> runs =
        clip_runs(program, *instance.library, timeline_of(shown.scene()).duration_seconds);
    const auto playing = std::ranges::find_if(
        runs, [&](const ClipRun& one) { return one.clip == clip && one.plays_at(one.time_of(clip_seconds)); });
    if (playing != runs.end() && !instance.setup.shows_bind_pose)
        return {playing->time_of(clip_seconds), true};
    return {program.timing.start_seconds + clip_seconds / program.timing.speed, false};
}

} // namespace

void Controls::cancel_step() {
    cancels_step_ = true;
}

void Controls::select(BoneRef bone) {
    if (bone.instance != shown_.scene().active)
        run("instance", shown_.instance_number(bone.instance));
    const Skeleton& bones = shown_.scene().instances[bone.instance].model->bones;
    run_with_optional("select", bone.bone == none ? "" : word_for_bone(bones, bone.bone));
    desk_.attention.wants_selection_shown = bone.bone != none;
    desk_.tools.grip = {};
}

void Controls::show_selection() {
    desk_.attention.wants_selection_shown = true;
}

void Controls::go_to(const Finding& finding) {
    select(finding.bone);
    if (!finding.moment)
        return;
    const auto [time, is_playing] = time_of_moment(shown_, finding.moment->clip, finding.moment->frame);
    if (!is_playing)
        run("clip", shown_.clip_word(finding.moment->clip));
    run("time", time);
    mark_frames_of(finding);
    std::optional<TimeRange>& zoomed = desk_.timeline.zoomed_range;
    if (zoomed && (time < zoomed->first_seconds || time > zoomed->last_seconds))
        zoomed.reset();
}

void Controls::mark_frames_of(const Finding& finding) {
    if (finding.code != "foot-slide")
        return;
    const double first = time_of_moment(shown_, finding.moment->clip, finding.moment->frame).seconds;
    const double last = time_of_moment(shown_, finding.moment->clip, finding.moment->last_frame).seconds;
    run("range", std::min(first, last), std::max(first, last));
}

void Controls::take_instance(int index) {
    run("instance", shown_.instance_number(index));
    desk_.tools.grip = {Grip::Kind::Instance};
    desk_.timeline.keys.reset(); // Delete is for the instance now
}

void Controls::take_target(int target) {
    desk_.tools.grip = {Grip::Kind::Target, target};
}

void Controls::show_tab(std::string title) {
    desk_.attention.wanted_tab = std::move(title);
}

void Controls::set_status(std::string text) {
    desk_.messages.status = std::move(text);
}

bool Controls::is_enabled(const Command& command) {
    return !command.enabled || command.enabled({shown_, *this, desk_});
}

bool Controls::is_checked(const Command& command) {
    return command.checked && command.checked({shown_, *this, desk_});
}

void Controls::run(const Command& command) {
    if (is_enabled(command))
        command.run({shown_, *this, desk_});
}

void Controls::flush() {
    if (!waiting_.empty())
        session_.start(std::exchange(waiting_, {}));
    if (std::exchange(cancels_step_, false))
        session_.cancel_step();
    const std::vector<Instance>& instances = shown_.scene().instances;
    if (const auto [instance, bone] = desk_.attention.hovered;
        instance >= std::ssize(instances) || (instance != none && bone >= std::ssize(instances[instance].model->bones)))
        desk_.attention.hovered = {};
    session_.poses(); // so that the scene's camera is on what it follows
}

void command_button(Controls& controls, std::string_view id, const char* icon) {
    const Command& entry = command(id);
    const EnabledIf enabled(controls.is_enabled(entry));
    if (icon_button(entry.id, icon, tip_for(entry), lit_if(controls.is_checked(entry))))
        controls.run(entry);
}

void command_buttons(Controls& controls, std::initializer_list<std::pair<const char*, const char*>> buttons) {
    for (const auto& entry : buttons) {
        if (&entry != buttons.begin())
            ImGui::SameLine(0, px(2));
        command_button(controls, entry.first, entry.second);
    }
}

} // namespace rigscope::ui
