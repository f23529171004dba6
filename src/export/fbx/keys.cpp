#include "export/fbx/keys.h"

#include <algorithm>
#include <array>

namespace rigscope::fbx_output {
namespace {

struct Turn {
    double time_seconds = 0;
    glm::dquat rotation{1, 0, 0, 0};
};

bool line_follows_arc(const glm::dvec3& from_degrees, const glm::dvec3& to_degrees, const Turn& from, const Turn& to) {
    constexpr float tolerance_radians = 1e-4F;
    // Some readers turn the keys into quaternions, and mix those without keeping the speed even.
    constexpr float widest_step_radians = 0.35F;
    const auto is_on_arc = [&](double fraction) {
        return radians_between(glm::quat(from_euler_degrees(glm::mix(from_degrees, to_degrees, fraction))),
                               glm::quat(glm::slerp(from.rotation, to.rotation, fraction))) <= tolerance_radians;
    };
    return radians_between(glm::quat(from.rotation), glm::quat(to.rotation)) <= widest_step_radians &&
           std::ranges::all_of(std::array{0.5, 0.25, 0.75}, is_on_arc);
}

/// The last key is at `from`.
void follow_arc(const Turn& from, const Turn& to, int halvings_left, std::vector<Key>& keys) {
    constexpr double instant_seconds = 1e-5;
    const glm::dvec3 degrees = to_euler_degrees(to.rotation, keys.back().value);
    if (halvings_left == 0 || to.time_seconds - from.time_seconds < instant_seconds ||
        line_follows_arc(keys.back().value, degrees, from, to)) {
        keys.push_back({to.time_seconds, degrees});
        return;
    }
    const Turn middle{(from.time_seconds + to.time_seconds) / 2, glm::slerp(from.rotation, to.rotation, 0.5)};
    follow_arc(from, middle, halvings_left - 1, keys);
    follow_arc(middle, to, halvings_left - 1, keys);
}

} // namespace

std::vector<Key> euler_keys(const Track& track, const glm::dvec3& near_degrees) {
    constexpr int most_halvings = 16;
    const auto turn = [&](size_t i) {
        return Turn{track.times_seconds[i], glm::normalize(glm::dquat(to_rotation(track.values[i])))};
    };
    std::vector<Key> keys{{track.times_seconds[0], to_euler_degrees(turn(0).rotation, near_degrees)}};
    for (size_t i = 1; i < track.values.size(); ++i)
        follow_arc(turn(i - 1), turn(i), most_halvings, keys);
    return keys;
}

} // namespace rigscope::fbx_output
