#include "import/xsi/fcurve.h"

namespace rigscope::xsi {
namespace {

/// A Bézier handle, relative to its key. The weight is in frames until the keys beside it are known.
Tangent read_handle(Values& values) {
    const double frames = values.number();
    const double rise = values.number();
    return {frames == 0 ? 0 : rise / frames, std::abs(frames)};
}

} // namespace

std::shared_ptr<const Curve> read_fcurve(const Block& block) {
    Values values(block);
    values.text();
    values.text();
    const std::string& kind = values.text();
    const size_t dimension = values.index();
    const size_t width = values.index();
    const size_t used = kind == "CUBIC" ? 5 : kind == "HERMITE" ? 3 : 1;
    if (dimension == 0 || dimension > 16 || width < used || width > 16)
        throw block.damaged(std::format("a {} key cannot have {} values", kind, dimension * width));

    Curve curve{std::vector<CurveKey>(values.count(1 + dimension * width))};
    for (CurveKey& key : curve.keys) {
        key = {values.number(), values.number(),
               used > 1             ? Interpolation::Cubic
               : kind == "CONSTANT" ? Interpolation::Hold
                                    : Interpolation::Linear};
        for (Tangent* tangent : {&key.in, &key.out}) {
            if (kind == "CUBIC")
                *tangent = read_handle(values);
            else if (kind == "HERMITE")
                tangent->slope = values.number();
        }
        values.skip(dimension * width - used);
    }
    sort_keys(curve.keys);
    for (size_t i = 1; kind == "CUBIC" && i < curve.keys.size(); ++i) {
        const double span = curve.keys[i].tick - curve.keys[i - 1].tick;
        for (Tangent* tangent : {&curve.keys[i - 1].out, &curve.keys[i].in})
            tangent->weight = tangent->weight < span ? tangent->weight / span : 1;
    }
    return curve.keys.empty() ? nullptr : std::make_shared<const Curve>(std::move(curve));
}

} // namespace rigscope::xsi
