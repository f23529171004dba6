#include "session/operations/groups.h"

namespace rigscope::operations {
namespace {

Result<> undo(Task& task) {
    if (!task.state().can_undo())
        return fail("there is nothing to undo");
    task.state().end_step();
    task.document() = task.state().history.undo();
    return {};
}

Result<> redo(Task& task) {
    if (!task.state().can_redo())
        return fail("there is nothing to redo");
    task.state().end_step();
    task.document() = task.state().history.redo();
    return {};
}

void cancel_open_step(Task& task) {
    task.document() = task.state().history.current();
}

void hold_step_open(Task& task, bool open) {
    task.state().step_is_open = open;
    task.record_as({}); // the journal brackets its own steps
}

} // namespace

std::vector<Operation> history_operations() {
    return {
        operation("undo", "Take back the last change to the scene", undo).by_itself(),
        operation("redo", "Make it again", redo).by_itself(),
        operation("begin", "Make one undo step of all that follows", [](Task& task) { hold_step_open(task, true); }),
        operation("cancel", "Take back the changes since `begin`, without an undo step", cancel_open_step),
        operation("end", "End that step", [](Task& task) { hold_step_open(task, false); }),
    };
}

} // namespace rigscope::operations
