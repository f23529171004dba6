#include "drivers/drivers.h"
#include "errors/assert.h"
#include "model/index.h"
#include <cmath>

namespace rigscope {

void oscillate(const Drivers& drivers, double time_seconds, std::span<BoneTransform> bones) {
    const auto turn = [&](int bone, int axis, double degrees) {
        RIGSCOPE_ASSERT(is_index_of(bone, bones) && axis >= 0 && axis < 3);
        bones[bone].rotation *=
            glm::angleAxis(static_cast<float>(glm::radians(std::remainder(degrees, 360.0))), glm::mat3(1)[axis]);
    };
    for (const Spin& spin : drivers.spins)
        turn(spin.bone, spin.axis, spin.degrees_per_second * time_seconds);
    for (const Swing& swing : drivers.swings)
        turn(swing.bone, swing.axis,
             swing.amplitude_degrees *
                 std::sin(glm::radians(360 * time_seconds * swing.frequency_hertz + swing.phase_degrees)));
}

} // namespace rigscope
