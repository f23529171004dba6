#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace rigscope {

/// How a curve runs from a key to the next.
enum class Interpolation : uint8_t { Hold, HoldNext, Linear, Cubic };

/// One end of a cubic segment.
struct Tangent {
    double slope = 0;        ///< in value per tick
    double weight = 1.0 / 3; ///< the handle's length, as a share of the segment's time
};

struct CurveKey {
    double tick = 0;
    double value = 0;
    Interpolation interpolation = Interpolation::Linear;
    Tangent in;
    Tangent out;
};

struct Extrapolation {
    enum class Kind : uint8_t { Hold, Repeat, Mirror, Accumulate, Slope };

    Kind kind = Kind::Hold;
    int64_t repeats = -1; ///< after so many the value holds; negative for no end
};

/// A stretch of a file's own time.
struct TickRange {
    double first_tick = 0;
    double last_tick = 0;
    double ticks_per_second = 1;

    /// So many seconds from its start, but not outside it.
    double tick_at(double time_seconds) const {
        return std::clamp(first_tick + time_seconds * ticks_per_second, first_tick, last_tick);
    }

    bool operator==(const TickRange&) const = default;
};

/// One number over time, as an authoring tool's f-curve.
struct Curve {
    std::vector<CurveKey> keys; ///< never empty; see sort_keys
    Extrapolation before;
    Extrapolation after;

    double value_at(double tick) const;
    /// Whether it is continuous, and straight between its keys and beyond them.
    bool is_polyline() const;
    /// Of a polyline, in value per tick.
    double steepest_slope() const;
    /// Appends the times in this range at which extrapolation repeats a key. False if there are too many.
    bool list_repeated_keys(double first_tick, double last_tick, std::vector<double>& ticks) const;
};

/// Puts keys in order of time, and drops those whose time is not a number.
void sort_keys(std::vector<CurveKey>& keys);

} // namespace rigscope
