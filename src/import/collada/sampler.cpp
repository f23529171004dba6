#include "import/collada/sampler.h"

#include "base/text.h"
#include "import/limits.h"

#include <algorithm>

namespace rigscope::collada {
namespace {

Extrapolation behaviour_named(std::string_view name) {
    using Rule = Extrapolation::Kind;
    for (const auto& [known, kind] :
         {std::pair("GRADIENT", Rule::Slope), std::pair("CYCLE", Rule::Repeat), std::pair("OSCILLATE", Rule::Mirror),
          std::pair("CYCLE_RELATIVE", Rule::Accumulate)}) {
        if (name == known)
            return {kind};
    }
    return {};
}

/// The tangents on one side of the keys. A row has a time and a value for each curve, or in older files a value alone.
struct Handles {
    const Rows& rows;
    size_t curve_count;
    double side; ///< 1 for those that leave a key, -1 for those that arrive

    bool covers(size_t key) const { return key < rows.count && rows.numbers.size() >= (key + 1) * curve_count; }

    /// A Bézier's handle is a point; a Hermite's is the derivative over the segment, which takes `span` seconds.
    Tangent at(size_t key, size_t curve, const CurveKey& own, double span, bool is_hermite) const {
        const bool has_times = rows.width >= 2 * curve_count;
        const double value = rows.at(key, has_times ? 2 * curve + 1 : curve);
        const double rise = is_hermite ? value / 3 : side * (value - own.value);
        double run = span / 3;
        if (has_times)
            run = is_hermite ? rows.at(key, 2 * curve) / 3 : side * (rows.at(key, 2 * curve) - own.tick);
        run = std::max(run, span * 1e-9);
        return {.slope = rise / run, .weight = std::min(run / span, 1.0)}; // a longer one would turn time back
    }
};

class SamplerReader {
public:
    SamplerReader(Conversion& conversion, Element sampler)
        : conversion_(conversion), sampler_(sampler), times_(rows("INPUT")), outputs_(rows("OUTPUT")),
          modes_(rows("INTERPOLATION")), width_(output_width()), leaving_{rows("OUT_TANGENT"), width_, 1},
          arriving_{rows("IN_TANGENT"), width_, -1} {}

    Curves read() {
        if (times_.numbers.empty())
            return {};
        if (width_ == 0 || outputs_.numbers.size() < times_.count * width_)
            conversion_.document.refuse(sampler_,
                                        std::format("it has {}, but fewer values", counted(times_.count, "time")));
        limits::check(limits::keys, times_.count * width_);
        Curves curves;
        for (size_t index = 0; index < width_; ++index) {
            Curve curve = read_curve(index);
            if (curve.keys.empty())
                return {};
            curves.push_back(std::make_shared<const Curve>(std::move(curve)));
        }
        if (straightened_)
            conversion_.drop("kinds of curve other than linear, step, Bézier and Hermite, which play as linear",
                             attribute(sampler_, "id"));
        return curves;
    }

private:
    const Rows& rows(std::string_view semantic) { return conversion_.document.rows(input_of(sampler_, semantic)); }

    /// Some exporters give a list of matrices no stride.
    size_t output_width() const {
        const bool is_flat = outputs_.width == 1 && times_.count > 0 && outputs_.count == 16 * times_.count;
        return is_flat ? 16 : outputs_.width;
    }

    std::string_view mode_at(size_t key, size_t curve) const {
        if (modes_.names.empty())
            return "LINEAR";
        return modes_.names[std::min(key, modes_.count - 1) * modes_.width + std::min(curve, modes_.width - 1)];
    }

    void shape_segment(size_t key, size_t curve, CurveKey& from, CurveKey& to) {
        const std::string_view mode = mode_at(key, curve);
        const double span = to.tick - from.tick;
        if (mode == "STEP") {
            from.interpolation = Interpolation::Hold;
        } else if (mode != "BEZIER" && mode != "HERMITE") {
            straightened_ |= mode != "LINEAR";
        } else if (span > 0 && leaving_.covers(key) && arriving_.covers(key + 1)) {
            from.interpolation = Interpolation::Cubic;
            from.out = leaving_.at(key, curve, from, span, mode == "HERMITE");
            to.in = arriving_.at(key + 1, curve, to, span, mode == "HERMITE");
        }
    }

    Curve read_curve(size_t index) {
        Curve curve{.before = behaviour_named(attribute(sampler_, "pre_behavior")),
                    .after = behaviour_named(attribute(sampler_, "post_behavior"))};
        curve.keys.reserve(times_.count);
        for (size_t key = 0; key < times_.count; ++key) {
            curve.keys.push_back({times_.at(key, 0), outputs_.numbers[key * width_ + index]});
            if (key > 0)
                shape_segment(key - 1, index, curve.keys[key - 1], curve.keys[key]);
        }
        sort_keys(curve.keys);
        return curve;
    }

    Conversion& conversion_;
    Element sampler_;
    const Rows& times_;
    const Rows& outputs_;
    const Rows& modes_;
    size_t width_;
    Handles leaving_;
    Handles arriving_;
    bool straightened_ = false;
};

} // namespace

Curves read_sampler(Conversion& conversion, Element sampler) {
    return SamplerReader(conversion, sampler).read();
}

} // namespace rigscope::collada
