#include "model/curve.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

double bezier(double p0, double p1, double p2, double p3, double t) {
    const double s = 1 - t;
    return p0 + 3 * s * s * t * (p1 - p0) + 3 * s * t * t * (p2 - p0) + t * t * t * (p3 - p0);
}

/// Where a Bézier from 0 to 1 with these inner points reaches x: Newton's method, kept inside a bracket.
double bezier_parameter(double x1, double x2, double x) {
    double low = 0;
    double high = 1;
    double t = x;
    for (int step = 0; step < 60; ++step) {
        const double error = bezier(0, x1, x2, 1, t) - x;
        if (std::abs(error) < 1e-14)
            break;
        (error > 0 ? high : low) = t;
        const double slope = 3 * ((1 - t) * (1 - t) * x1 + 2 * (1 - t) * t * (x2 - x1) + t * t * (1 - x2));
        const double next = t - error / slope;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

double value_between(const CurveKey& from, const CurveKey& to, double tick) {
    const double span = to.tick - from.tick;
    const double fraction = (tick - from.tick) / span;
    switch (from.interpolation) {
    case Interpolation::Hold: return from.value;
    case Interpolation::HoldNext: return tick == from.tick ? from.value : to.value;
    case Interpolation::Linear: return from.value + (to.value - from.value) * fraction;
    case Interpolation::Cubic: break;
    }
    return bezier(from.value, from.value + from.out.slope * from.out.weight * span,
                  to.value - to.in.slope * to.in.weight * span, to.value,
                  bezier_parameter(from.out.weight, 1 - to.in.weight, fraction));
}

double value_within(const std::vector<CurveKey>& keys, double tick) {
    // Baked keys are evenly spaced, so their place can be guessed.
    const double place =
        (tick - keys.front().tick) / (keys.back().tick - keys.front().tick) * static_cast<double>(keys.size() - 1) +
        1e-6;
    if (place > 0 && place < static_cast<double>(keys.size() - 1)) {
        const CurveKey* const guess = &keys[static_cast<size_t>(place)];
        if (guess[0].tick <= tick && tick < guess[1].tick)
            return value_between(guess[0], guess[1], tick);
    }
    const auto next = std::ranges::upper_bound(keys, tick, {}, &CurveKey::tick);
    if (next == keys.begin())
        return keys.front().value;
    return next == keys.end() ? keys.back().value : value_between(*(next - 1), *next, tick);
}

double slope_at_end(const CurveKey& from, const CurveKey& to, bool at_start) {
    if (from.interpolation == Interpolation::Cubic)
        return at_start ? from.out.slope : to.in.slope;
    return from.interpolation == Interpolation::Linear && to.tick > from.tick
               ? (to.value - from.value) / (to.tick - from.tick)
               : 0;
}

bool repeats(const Extrapolation& rule) {
    return rule.kind != Extrapolation::Kind::Hold && rule.kind != Extrapolation::Kind::Slope && rule.repeats != 0;
}

} // namespace

double Curve::value_at(double tick) const {
    const CurveKey& first = keys.front();
    const CurveKey& last = keys.back();
    const double period = last.tick - first.tick;
    if ((tick >= first.tick && tick <= last.tick) || period <= 0)
        return value_within(keys, tick);

    const bool early = tick < first.tick;
    const Extrapolation& rule = early ? before : after;
    const CurveKey& edge = early ? first : last;
    const CurveKey& far_edge = early ? last : first;
    if (rule.kind == Extrapolation::Kind::Slope)
        return edge.value + (tick - edge.tick) * (early ? slope_at_end(first, keys[1], true)
                                                        : slope_at_end(keys[keys.size() - 2], last, false));
    if (!repeats(rule))
        return edge.value;

    const double distance = std::abs(tick - edge.tick);
    double whole = std::floor(distance / period); // repeats that are complete
    double into = distance - whole * period;
    if (rule.repeats > 0 && whole >= static_cast<double>(rule.repeats)) {
        whole = static_cast<double>(rule.repeats - 1);
        into = period;
    }
    const double outwards = early ? -1 : 1;
    const bool mirrored = rule.kind == Extrapolation::Kind::Mirror && std::fmod(whole, 2) == 0;
    const double value = value_within(keys, mirrored ? edge.tick - outwards * into : far_edge.tick + outwards * into);
    return rule.kind == Extrapolation::Kind::Accumulate ? value + (whole + 1) * (edge.value - far_edge.value) : value;
}

bool Curve::is_polyline() const {
    const auto bends = [](const CurveKey& from, const CurveKey& to) {
        if (from.interpolation == Interpolation::Linear)
            return from.tick == to.tick;
        return from.value != to.value || from.out.slope != 0 || to.in.slope != 0;
    };
    return !repeats(before) && !repeats(after) && std::ranges::adjacent_find(keys, bends) == keys.end();
}

double Curve::steepest_slope() const {
    double steepest = 0;
    for (size_t i = 1; i < keys.size(); ++i)
        steepest = std::max(steepest, std::abs(slope_at_end(keys[i - 1], keys[i], true)));
    return steepest;
}

bool Curve::list_repeated_keys(double first_tick, double last_tick, std::vector<double>& ticks) const {
    constexpr double most_keys = 200'000;
    const double period = keys.back().tick - keys.front().tick;
    bool complete = true;
    for (const int outwards : {-1, 1}) {
        const Extrapolation& rule = outwards < 0 ? before : after;
        if (!repeats(rule) || period <= 0)
            continue;
        const double edge = outwards < 0 ? keys.front().tick : keys.back().tick;
        const double nearest = std::max(outwards * ((outwards < 0 ? last_tick : first_tick) - edge), 0.0);
        const double farthest = outwards * ((outwards < 0 ? first_tick : last_tick) - edge);
        const double begin = std::floor(nearest / period);
        const double end =
            std::min(std::ceil(farthest / period), rule.repeats < 0 ? HUGE_VAL : static_cast<double>(rule.repeats));
        const double allowed = std::ceil(most_keys / static_cast<double>(keys.size()));
        complete &= !(end - begin > allowed);
        for (int count = 0; count < std::min(end - begin, allowed); ++count) {
            const double whole = begin + count;
            const bool mirrored = rule.kind == Extrapolation::Kind::Mirror && std::fmod(whole, 2) == 0;
            for (const CurveKey& key : keys) {
                const double from_edge = std::abs(key.tick - edge);
                ticks.push_back(edge + outwards * (whole * period + (mirrored ? from_edge : period - from_edge)));
            }
        }
    }
    return complete;
}

void sort_keys(std::vector<CurveKey>& keys) {
    std::erase_if(keys, [](const CurveKey& key) { return !std::isfinite(key.tick); });
    if (!std::ranges::is_sorted(keys, {}, &CurveKey::tick))
        std::ranges::stable_sort(keys, {}, &CurveKey::tick);
}

} // namespace rigscope
