// Poses and draws copies of a model. Usage: crowd FILE COPIES. Prints what a frame takes, as JSON.

#include "platform/offscreen_context.h"
#include "render/renderer.h"
#include "scene/arrange.h"
#include "scene/evaluate.h"
#include "support/allocations.h"
#include "view/compose.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <print>

namespace rigscope {
namespace {

double posing_milliseconds(Scene& scene, int threads) {
    Evaluator evaluator;
    std::vector<Pose> poses;
    double best = HUGE_VAL;
    tbb::task_arena(threads).execute([&] {
        for (int frame = 0; frame < 500; ++frame) {
            scene.clock.time_seconds = frame / 60.0;
            const auto start = std::chrono::steady_clock::now();
            evaluator.evaluate(scene, poses);
            best = std::min(
                best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        }
    });
    return best;
}

int run(const char* file, int copies) {
    const auto model = std::make_shared<const Model>(import_model(file).value());
    Scene scene;
    add_instance(scene, make_instance({}, model)).setup.program.clip = model->clips.empty() ? none : 0;
    add_copies(scene, copies);
    frame_everything(scene, evaluate(scene), 1);

    const auto context = OffscreenContext::create().value();
    Renderer renderer = Renderer::create(OffscreenContext::find_function).value();
    Evaluator evaluator;
    std::vector<Pose> poses;
    DrawList list;
    size_t allocations = 0;
    for (int frame = 0; frame < 3; ++frame) { // the last one counts
        allocations = allocation_count();
        scene.clock.time_seconds = frame / 60.0;
        evaluator.evaluate(scene, poses);
        compose(scene, poses, {.size = {256, 256}}, list);
        if (!renderer.draw(list))
            return 2;
        allocations = allocation_count() - allocations;
        renderer.read_pixels();
    }
    std::println(R"({{"draw_calls": {}, "allocations": {}, "one_thread_ms": {}, "all_threads_ms": {}}})",
                 renderer.counts().draw_calls, allocations, posing_milliseconds(scene, 1),
                 posing_milliseconds(scene, tbb::task_arena::automatic));
    return 0;
}

} // namespace
} // namespace rigscope

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): a benchmark may end on one
    return argc == 3 ? rigscope::run(argv[1], std::stoi(argv[2])) : 2;
}
