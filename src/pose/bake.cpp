#include "pose/bake.h"

#include "pose/sample.h"

#include <algorithm>
#include <array>
#include <limits>

namespace rigscope {
namespace {

class Baker {
public:
    Baker(const ChannelFunction& source, const TickRange& range, float tolerance, size_t most_samples)
        : source_(source), range_(range), tolerance_(tolerance), most_samples_(most_samples),
          jump_ticks_(baked_jump_seconds * range.ticks_per_second) {
        baked_.track = {source.bone_or_morph, source.channel};
    }

    BakedTrack bake(std::span<const double> breaks) && {
        Sample previous = sample(breaks.front());
        emit(previous);
        for (const double tick : breaks.subspan(1)) {
            const Sample next = sample(tick);
            if (source_.linear || turns_evenly(source_, next.tick - previous.tick, tolerance_))
                emit(next);
            else
                bake_between_breaks(previous, next);
            previous = next;
        }
        Track& track = baked_.track;
        if (track.values.size() == 2 && track.values[0] == track.values[1]) {
            track.values.pop_back();
            track.times_seconds.pop_back();
        }
        return std::move(baked_);
    }

private:
    struct Sample {
        double tick;
        glm::vec4 value;
    };

    Sample sample(double tick) {
        const glm::vec4 value = source_.value_at(tick);
        baked_.finite &= is_finite(value);
        return {tick, value};
    }

    bool close(const glm::vec4& a, const glm::vec4& b) const {
        if (source_.channel == Channel::Rotation)
            return radians_between(to_rotation(a), to_rotation(b)) <= tolerance_;
        const float rounding = 4 * std::numeric_limits<float>::epsilon() * glm::length(a);
        return glm::distance(a, b) <= std::max(tolerance_, rounding);
    }

    bool follows(const Sample& from, const Sample& to, const Sample& between) const {
        const auto fraction = static_cast<float>((between.tick - from.tick) / (to.tick - from.tick));
        return close(between.value, interpolate(source_.channel, from.value, to.value, fraction));
    }

    void emit(const Sample& next) {
        std::vector<double>& times = baked_.track.times_seconds;
        std::vector<glm::vec4>& values = baked_.track.values;
        const double time = (next.tick - range_.first_tick) / range_.ticks_per_second;
        if (!times.empty() && time <= times.back())
            return;
        if (values.size() >= 2 && next.value == values.back() && next.value == values[values.size() - 2]) {
            times.back() = time; // a hold needs only its ends
            return;
        }
        times.push_back(time);
        values.push_back(next.value);
    }

    /// A curve is smooth between two breaks, but may jump just after the first or just before the second.
    void bake_between_breaks(Sample from, const Sample& to) {
        if (to.tick - from.tick < 8 * jump_ticks_) {
            emit(to);
            return;
        }
        const double instant = jump_ticks_ * 1e-3;
        const Sample leaving = sample(from.tick + instant);
        const Sample arriving = sample(to.tick - instant);
        if (!close(from.value, leaving.value)) {
            emit({from.tick + jump_ticks_, from.value});
            from = sample(from.tick + 2 * jump_ticks_);
            emit(from);
        }
        if (close(arriving.value, to.value)) {
            subdivide(from, to);
            return;
        }
        subdivide(from, sample(to.tick - 2 * jump_ticks_));
        emit({to.tick - jump_ticks_, to.value});
        emit(to);
    }

    /// Emits samples after `from`, up to and including `to`.
    void subdivide(Sample from, const Sample& to) {
        // Irrational fractions, so that a whole number of turns cannot pass for no turn.
        constexpr std::array<double, 2> off_centre{0.2113248654, 0.7886751346};
        pending_.assign(1, to);
        while (!pending_.empty()) {
            const Sample end = pending_.back();
            const double span = end.tick - from.tick;
            const Sample middle = sample(from.tick + span / 2);
            const bool good = follows(from, end, middle) && std::ranges::all_of(off_centre, [&](double fraction) {
                                  return follows(from, end, sample(from.tick + span * fraction));
                              });
            const bool full = baked_.track.values.size() >= most_samples_;
            baked_.accurate &= good || !full;
            if (good || full || !baked_.finite || span < jump_ticks_ || pending_.size() > 64) {
                emit(end);
                from = end;
                pending_.pop_back();
            } else {
                pending_.push_back(middle);
            }
        }
    }

    const ChannelFunction& source_;
    const TickRange& range_;
    float tolerance_;
    size_t most_samples_;
    double jump_ticks_;
    std::vector<Sample> pending_;
    BakedTrack baked_;
};

std::vector<double> sorted_within(std::vector<double> ticks, const TickRange& range) {
    std::erase_if(ticks, [&](double tick) { return !(tick >= range.first_tick && tick <= range.last_tick); });
    if (!std::ranges::is_sorted(ticks))
        std::ranges::sort(ticks);
    ticks.erase(std::unique(ticks.begin(), ticks.end()), ticks.end());
    return ticks;
}

} // namespace

void list_breaks(const CurvedVector& curves, const TickRange& range, ChannelFunction& function) {
    for (const std::shared_ptr<const Curve>& curve : curves.curves) {
        if (!curve)
            continue;
        if (!std::ranges::equal(curve->keys, function.key_ticks, {}, &CurveKey::tick)) { // the axes often share times
            for (const CurveKey& key : curve->keys)
                function.key_ticks.push_back(key.tick);
        }
        function.lists_all_breaks &=
            curve->list_repeated_keys(range.first_tick, range.last_tick, function.repeat_ticks);
    }
}

// They stray from the shortest arc by at most an eighth of the products of their changes.
bool turns_evenly(const ChannelFunction& source, double ticks, float tolerance) {
    if (!source.euler_radians_per_tick)
        return false;
    const glm::dvec3 turn = *source.euler_radians_per_tick * ticks;
    return turn.x + turn.y + turn.z < 1 && turn.x * turn.y + turn.y * turn.z + turn.z * turn.x < 8 * tolerance;
}

std::vector<float> key_times_of(const ChannelFunction& source, const TickRange& range) {
    const std::vector<double> ticks = sorted_within(source.key_ticks, range);
    std::vector<float> times(ticks.size());
    std::ranges::transform(ticks, times.begin(), [&](double tick) {
        return static_cast<float>((tick - range.first_tick) / range.ticks_per_second);
    });
    return times;
}

BakedTrack bake_track(const ChannelFunction& source, const TickRange& range, float tolerance, size_t most_samples) {
    std::vector<double> breaks = sorted_within(source.key_ticks, range);
    breaks.insert(breaks.begin(), range.first_tick);
    breaks.insert(breaks.end(), source.repeat_ticks.begin(), source.repeat_ticks.end());
    breaks.push_back(range.last_tick);

    BakedTrack baked = Baker(source, range, tolerance, most_samples).bake(sorted_within(std::move(breaks), range));
    baked.accurate &= source.lists_all_breaks;
    baked.track.key_times_seconds = key_times_of(source, range);
    return baked;
}

} // namespace rigscope
