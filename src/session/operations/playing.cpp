#include "scene/timeline.h"
#include "session/operations/groups.h"

#include <cmath>

namespace rigscope::operations {
namespace {

void go_to_time(Task& task, double seconds) {
    task.view().clock = {seconds};
}

void go_to_frame(Task& task, double frame) {
    go_to_time(task, timeline_of(task.scene()).time_of(frame));
}

void set_playing(Task& task, bool playing) {
    if (task.view().clock.playing != playing)
        toggle_playing(task.view().clock, task.view().play, timeline_of(task.scene()));
    task.record_as({}); // the script is told the times that come of it
}

void step_by_frame(Task& task, int forwards) {
    step_frame(task.view().clock, task.view().play, timeline_of(task.scene()), forwards == 1 ? 1 : -1);
    task.record_as({call_of("time", task.view().clock.time_seconds)});
}

void step_by_key(Task& task, int forwards) {
    Scene scene = task.scene();
    step_key(scene, forwards == 1 ? 1 : -1);
    task.view().clock = scene.clock;
    task.record_as({call_of("time", task.view().clock.time_seconds)});
}

Result<> set_range(Task& task, double first_seconds, double last_seconds) {
    if (last_seconds < first_seconds)
        return fail("range: it is backwards");
    task.view().play.range = {first_seconds, last_seconds};
    return {};
}

/// The other end stays, unless it is on the wrong side.
void end_range_here(Task& task, int last) {
    const Clip timeline = timeline_of(task.scene());
    const TimeRange range = played_range(task.view().play, timeline);
    const double now = timeline.time_of(std::round(timeline.frame_at(task.view().clock.time_seconds)));
    if (last == 1)
        task.view().play.range = {range.first_seconds < now ? range.first_seconds : 0, now};
    else
        task.view().play.range = {now, range.last_seconds > now ? range.last_seconds : timeline.duration_seconds};
}

} // namespace

std::vector<Operation> time_operations() {
    const Parameter<int> direction = choice({"back", "on"});
    return {
        operation("time", "Pause so many seconds from the start", go_to_time, number("SECONDS"))
            .overriding(Overrides::Any),
        operation("frame", "Pause at a frame, as the file numbers them", go_to_frame, number("N"))
            .overriding(Overrides::Any),
        operation("play", "Play or pause; in a script no time passes", set_playing, on_or_off()),
        operation("step-frame", "Pause on the previous or the next frame", step_by_frame, direction),
        operation("step-key", "Pause on the previous or the next key of the selected bone", step_by_key, direction),
        operation("range", "Play and render only from here to there, in seconds", set_range, number("FIRST", -1e9, 1e9),
                  number("LAST", -1e9, 1e9))
            .overriding(Overrides::Any),
        operation("range-here", "Put one end of the range at the present frame", end_range_here,
                  choice({"first", "last"})),
        operation("clear-range", "Play all of the timeline", [](Task& task) { task.view().play.range.reset(); }),
    };
}

} // namespace rigscope::operations
