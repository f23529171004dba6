// Poses and draws copies of a model, frame after frame. Usage: frames FILE COPIES SECONDS.
// Prints the driver's name and the median times of a frame, as JSON.

#include "platform/offscreen_context.h"
#include "render/renderer.h"
#include "scene/arrange.h"
#include "scene/evaluate.h"
#include "view/compose.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <print>

namespace rigscope {
namespace {

using Moment = std::chrono::steady_clock::time_point;

double milliseconds_since(Moment start) {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

int run(const char* file, int copies, double seconds) {
    const auto model = std::make_shared<const Model>(import_model(file).value());
    Scene scene;
    add_instance(scene, make_instance({}, model)).setup.program = {.clip = model->clips.empty() ? none : 0,
                                                                   .timing = {.loop = LoopMode::Loop}};
    add_copies(scene, copies);
    const glm::ivec2 size(1280, 720);
    frame_everything(scene, evaluate(scene), static_cast<float>(size.x) / static_cast<float>(size.y));

    const auto context = OffscreenContext::create().value();
    Renderer renderer = Renderer::create(OffscreenContext::find_function).value();
    Evaluator evaluator;
    std::vector<Pose> poses;
    DrawList list;
    std::vector<double> posing;
    std::vector<double> whole;
    // The first frame uploads and compiles, and does not count.
    while (whole.size() < 2 || std::accumulate(whole.begin() + 1, whole.end(), 0.0) < 1000 * seconds) {
        const Moment start = std::chrono::steady_clock::now();
        scene.clock.time_seconds += 1.0 / 60;
        evaluator.evaluate(scene, poses);
        posing.push_back(milliseconds_since(start));
        compose(scene, poses, {.size = size}, list);
        if (const Result<> drawn = renderer.draw(list); !drawn) {
            std::println(stderr, "{}", drawn.error().message);
            return 2;
        }
        renderer.read_pixels(); // which waits for the driver
        whole.push_back(milliseconds_since(start));
    }
    const nlohmann::json result{{"driver", Renderer::driver_name()},
                                {"frames", whole.size() - 1},
                                {"triangles", renderer.counts().triangles},
                                {"posing_ms", median({posing.begin() + 1, posing.end()})},
                                {"frame_ms", median({whole.begin() + 1, whole.end()})}};
    std::println("{}", result.dump());
    return 0;
}

} // namespace
} // namespace rigscope

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): a benchmark may end on one
    return argc == 4 ? rigscope::run(argv[1], std::stoi(argv[2]), std::stod(argv[3])) : 2;
}
