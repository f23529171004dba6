// Edits and reloads copies of a model. Usage: editing FILE COPIES UNDO_STEPS. Prints the best times, as JSON.
// The same 300 turns are always made, so that only the history differs.

#include "session/session.h"

#include <algorithm>
#include <chrono>
#include <print>

namespace rigscope {
namespace {

double milliseconds_of(Session& session, const Call& call) {
    const auto start = std::chrono::steady_clock::now();
    if (const Result<> done = session.run(call).result; !done)
        throw std::runtime_error(done.error().message);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void measure_editing(const char* file, int copies, int undo_steps) {
    Session session;
    milliseconds_of(session, call_of("open", file));
    milliseconds_of(session, call_of("copies", copies));
    const auto turn_copy = [&](int copy) {
        milliseconds_of(session, call_of("instance", copy % copies));
        return milliseconds_of(session, call_of("rotate", "#0=y:1"));
    };
    for (int turn = 0; turn < 300; ++turn) {
        if (turn == undo_steps - 1) // the rest make one step
            milliseconds_of(session, {"begin"});
        turn_copy(turn);
    }
    milliseconds_of(session, {"end"});

    double reload = HUGE_VAL;
    double edit = HUGE_VAL;
    for (int round = 0; round < 21; ++round)
        reload = std::min(reload, milliseconds_of(session, {"reload"}));
    for (int round = 0; round < 21; ++round)
        edit = std::min(edit, turn_copy(round));
    std::println(R"({{"reload_ms": {}, "edit_ms": {}}})", reload, edit);
}

} // namespace
} // namespace rigscope

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): a benchmark may end on one
    if (argc != 4)
        return 2;
    rigscope::measure_editing(argv[1], std::stoi(argv[2]), std::stoi(argv[3]));
}
