// Fits a ten-second clip to a humanoid of 100 bones, and imports that clip. Prints milliseconds, as JSON.

#include "clips/fitting.h"
#include "export/bvh.h"
#include "export/fbx/fbx.h"
#include "import/import.h"
#include "support/humanoids.h"

#include <chrono>
#include <fstream>
#include <print>

namespace rigscope {
namespace {

MadeHumanoid with_100_bones(Build build) {
    build.hair_bones = 100 - static_cast<int>(MadeHumanoid(build).model.bones.size());
    return MadeHumanoid(build);
}

/// From one random pose to the next, twice a second.
Gesture dance(float time) {
    const auto beat = static_cast<unsigned>(2 * time);
    Gesture gesture = random_gesture(beat);
    const Gesture next = random_gesture(beat + 1);
    for (auto& [role, turn] : gesture.turns)
        turn = interpolate(turn, next.turns.at(role), 2 * time - static_cast<float>(beat));
    gesture.stands_on_left_foot = true;
    return gesture;
}

template <typename Job>
double least_milliseconds(const Job& job) {
    double least = HUGE_VAL;
    for (int round = 0; round < 30; ++round) {
        const auto start = std::chrono::steady_clock::now();
        job();
        least = std::min(least,
                         std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    return least;
}

int run(const std::filesystem::path& folder) {
    MadeHumanoid dancer = with_100_bones({.has_random_axes = true});
    dancer.add_clip("dance", 10, dance);
    const Model target =
        with_100_bones({.seed = 1, .has_random_axes = true, .has_twist_bones = true, .arm = 0.8F}).model;
    for (const Result<Written>& written :
         {write_fbx(dancer.model, folder / "dance.fbx"), write_bvh(dancer.model, folder / "dance.bvh")}) {
        const WrittenFile& file = written.value().files[0];
        std::ofstream(file.path, std::ios::binary) << file.bytes;
        BorrowedFile lender{.path = file.path, .retarget = RetargetMode::Auto};
        const double importing =
            least_milliseconds([&] { lender.model = std::make_shared<const Model>(import_model(file.path).value()); });
        FitMethod method = FitMethod::Copied;
        const double fitting = least_milliseconds(
            [&] { method = fit_clips(lender, {}, target, retarget::find_humanoid(target)).fitting.method; });
        if (method != FitMethod::Humanoid)
            return 1;
        std::println(R"({{"format": "{}", "fit_ms": {}, "import_ms": {}}})", lender.model->source.format, fitting,
                     importing);
    }
    return 0;
}

} // namespace
} // namespace rigscope

int main(int count, char** words) { // NOLINT(bugprone-exception-escape): a benchmark may end on one
    return count == 2 ? rigscope::run(words[1]) : 2;
}
