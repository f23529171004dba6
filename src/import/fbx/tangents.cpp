#include "import/fbx/tangents.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace rigscope::fbx {
namespace {

/// The straight line from a key to its neighbour.
struct Chord {
    double seconds;
    double slope;  ///< in units a second
    double weight; ///< of the key's handle on this side
};

struct Neighbours {
    std::optional<Chord> in;
    std::optional<Chord> out;
};

std::optional<Chord> chord_between(const StoredKey& from, const StoredKey& to, double weight, double ticks_per_second) {
    const double seconds = (to.tick - from.tick) / ticks_per_second;
    return seconds > 0 ? std::optional(Chord{seconds, (to.value - from.value) / seconds, weight}) : std::nullopt;
}

/// The mean of two chords' slopes, leaning towards the second by MotionBuilder's bias. Beyond 500% the bias also
/// adds a slope of its own.
double biased_mean(double in, double out, double bias_percent) {
    const double excess = std::max(std::abs(bias_percent) - 500, 0.0) / 100;
    return std::lerp(in, out, 0.5 + bias_percent / 200) + std::copysign(40 * excess * excess, bias_percent);
}

double automatic_end_slope(const Chord& only, uint32_t flags, double bias_percent) {
    if ((flags & key_flag::no_overshoot) != 0 || ((flags & key_flag::flat_beside_equal) != 0 && only.slope == 0))
        return 0;
    return (flags & key_flag::time_independent) != 0 ? only.slope : biased_mean(only.slope, only.slope, bias_percent);
}

double automatic_slope(const Chord& in, const Chord& out, uint32_t flags, double bias_percent) {
    if ((flags & key_flag::flat_beside_equal) != 0 && (in.slope == 0 || out.slope == 0))
        return 0;
    // Catmull-Rom's slope, or else the plain mean of the two chords.
    const double slope = (flags & key_flag::time_independent) != 0
                             ? (in.slope * in.seconds + out.slope * out.seconds) / (in.seconds + out.seconds)
                             : biased_mean(in.slope, out.slope, bias_percent);
    if ((flags & key_flag::no_overshoot) == 0)
        return slope;
    // Neither handle may pass the value of the key that it points to.
    const double sign = slope < 0 ? -1 : 1;
    const auto steepest = [&](const Chord& chord) {
        return chord.weight > 0 ? std::max(sign * chord.slope / chord.weight, 0.0) : 0;
    };
    return sign * std::min({std::abs(slope), steepest(in), steepest(out)});
}

/// In and out. `stored` holds the biases, the first with its sign reversed.
glm::dvec2 automatic_slopes(const Neighbours& chords, uint32_t flags, const glm::dvec2& stored) {
    if (chords.in && chords.out)
        return {automatic_slope(*chords.in, *chords.out, flags, -stored[0]),
                automatic_slope(*chords.in, *chords.out, flags, stored[1])};
    if (chords.in)
        return glm::dvec2(automatic_end_slope(*chords.in, flags, -stored[0]));
    return glm::dvec2(chords.out ? automatic_end_slope(*chords.out, flags, stored[1]) : 0);
}

/// Kochanek and Bartels, "Interpolating Splines with Local Tension, Continuity, and Bias Control" (1984).
glm::dvec2 tcb_slopes(const Neighbours& chords, const glm::dvec3& parameters) {
    const double tension = parameters[0];
    const double continuity = parameters[1];
    const double bias = parameters[2];
    const double share = (1 - tension) * (chords.in && chords.out ? 0.5 : 1);
    const double before = chords.in ? share * (1 + bias) * chords.in->slope : 0;
    const double after = chords.out ? share * (1 - bias) * chords.out->slope : 0;
    return {before * (1 - continuity) + after * (1 + continuity), before * (1 + continuity) + after * (1 - continuity)};
}

Interpolation interpolation_of(uint32_t flags) {
    if ((flags & key_flag::constant) != 0)
        return (flags & key_flag::constant_takes_next) != 0 ? Interpolation::HoldNext : Interpolation::Hold;
    return (flags & key_flag::cubic) != 0 ? Interpolation::Cubic : Interpolation::Linear;
}

} // namespace

std::vector<CurveKey> resolve_keys(std::span<const StoredKey> stored, double ticks_per_second) {
    std::vector<CurveKey> keys;
    keys.reserve(stored.size());
    for (size_t i = 0; i < stored.size(); ++i) {
        const StoredKey& key = stored[i];
        const StoredKey* const previous = i > 0 ? &stored[i - 1] : nullptr;
        const bool after_cubic = previous != nullptr && interpolation_of(previous->flags) == Interpolation::Cubic;
        const double weight_in = after_cubic ? previous->weights[1] : Tangent{}.weight;
        glm::dvec2 slopes(after_cubic && (previous->flags & key_flag::tcb) == 0 ? previous->data[1] : 0, key.data[0]);

        const Interpolation interpolation = interpolation_of(key.flags);
        if (interpolation == Interpolation::Cubic &&
            ((key.flags & key_flag::given_slopes) == 0 || (key.flags & key_flag::tcb) != 0)) {
            Neighbours chords;
            if (previous != nullptr)
                chords.in = chord_between(*previous, key, weight_in, ticks_per_second);
            if (i + 1 < stored.size())
                chords.out = chord_between(key, stored[i + 1], key.weights[0], ticks_per_second);
            slopes = (key.flags & key_flag::tcb) != 0 ? tcb_slopes(chords, key.data)
                                                      : automatic_slopes(chords, key.flags, slopes);
        }
        slopes /= ticks_per_second;
        keys.push_back({key.tick, key.value, interpolation, {slopes[0], weight_in}, {slopes[1], key.weights[0]}});
    }
    sort_keys(keys);
    return keys;
}

} // namespace rigscope::fbx
