#include "import/fbx/curves.h"

#include "base/text.h"
#include "import/fbx/tangents.h"
#include "import/parsing.h"
#include "import/read_error.h"
#include "os/per_thread.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rigscope::fbx {
namespace {

/// ASCII from version 7200 on writes each float's bits as an integer.
std::vector<float> read_attribute_data(const Tree& tree, const Record& data) {
    if (tree.binary)
        return data.numbers<float>();
    const std::vector<double> numbers = data.numbers<double>();
    const bool as_bits =
        tree.version >= 7200 && std::ranges::all_of(numbers, [](double n) { return n == std::floor(n); });
    std::vector<float> floats(numbers.size());
    std::ranges::transform(numbers, floats.begin(), [&](double n) {
        return as_bits ? std::bit_cast<float>(static_cast<uint32_t>(to_integer(n))) : static_cast<float>(n);
    });
    return floats;
}

StoredKey key_with_attribute(uint32_t flags, std::span<const float> data) {
    StoredKey key{.flags = flags, .data = {data[0], data[1], data[2]}};
    if ((flags & key_flag::tcb) != 0)
        return key;
    const auto packed = std::bit_cast<uint32_t>(data[2]); // two weights, in ten-thousandths
    if ((flags & key_flag::weighted_out) != 0)
        key.weights[0] = (packed & 0xFFFFU) / 1e4;
    if ((flags & key_flag::weighted_next_in) != 0)
        key.weights[1] = (packed >> 16U) / 1e4;
    return key;
}

/// Valid until this thread's next call. A take's curves mostly have the same times, which are inflated only once.
const std::vector<double>& key_ticks_of(const Record& curve) {
    auto& [last_array, ticks] = os::per_thread<std::pair<std::string, std::vector<double>>, struct KeyTicks>();
    const Record& times = curve["KeyTime"];
    const auto* const array = times.values.empty() ? nullptr : std::get_if<const Array*>(times.values.data());
    const bool is_usual =
        array != nullptr && (*array)->deflated && (*array)->type == 'l' && (*array)->order == std::endian::little;
    if (!is_usual || (*array)->bytes != last_array || (*array)->count != ticks.size()) {
        ticks = times.numbers<double>();
        last_array = is_usual ? (*array)->bytes : "";
    }
    return ticks;
}

/// FBX 7 keeps times and values in arrays, and a run of keys shares one attribute.
std::vector<CurveKey> read_key_arrays(const Tree& tree, const Record& curve, double ticks_per_second) {
    const std::vector<double>& ticks = key_ticks_of(curve);
    const std::vector<float> values = curve["KeyValueFloat"].numbers<float>();
    const std::vector<uint32_t> flags = curve["KeyAttrFlags"].numbers<uint32_t>();
    const std::vector<uint32_t> run_lengths = curve["KeyAttrRefCount"].numbers<uint32_t>();
    const std::vector<float> data = read_attribute_data(tree, curve["KeyAttrDataFloat"]);
    if (ticks.size() != values.size())
        throw ReadError("{}: a curve has {} times and {} values", tree.place(curve.offset), ticks.size(),
                        values.size());

    const auto is_linear = [](uint32_t flag) { return (flag & (key_flag::constant | key_flag::cubic)) == 0; };
    if (std::ranges::all_of(flags, is_linear)) { // baked keys, the bulk of most files, have no tangents to work out
        std::vector<CurveKey> straight;
        straight.reserve(ticks.size());
        for (size_t i = 0; i < ticks.size(); ++i)
            straight.push_back({ticks[i], values[i]});
        sort_keys(straight);
        return straight;
    }

    std::vector<StoredKey> keys;
    keys.reserve(ticks.size());
    for (size_t run = 0; run < std::min({flags.size(), run_lengths.size(), data.size() / 4}); ++run)
        keys.insert(keys.end(), std::min<size_t>(run_lengths[run], ticks.size() - keys.size()),
                    key_with_attribute(flags[run], std::span(data).subspan(4 * run, 4)));
    keys.resize(ticks.size());
    for (size_t i = 0; i < keys.size(); ++i) {
        keys[i].tick = ticks[i];
        keys[i].value = values[i];
    }
    return resolve_keys(keys, ticks_per_second);
}

/// FBX 6 keeps keys in one list: a time, a value, then letters that say what else follows.
class KeyStream {
public:
    KeyStream(const Tree& tree, const Record& channel) : tree_(tree), channel_(channel), rest_(channel["Key"].values) {}

    std::vector<StoredKey> read_all() {
        std::vector<StoredKey> keys;
        while (!rest_.empty())
            keys.push_back(read_key());
        if (const double count = channel_["KeyCount"].number(); count != static_cast<double>(keys.size()))
            throw ReadError("{}: a curve claims {} keys and holds {}", tree_.place(channel_.offset),
                            format_number(count), keys.size());
        return keys;
    }

private:
    [[noreturn]] void refuse() const {
        throw ReadError("{}: a curve's keys are damaged", tree_.place(channel_["Key"].offset));
    }

    bool at_letter() const { return !rest_.empty() && !text_of(rest_[0]).empty(); }

    const Value& take(bool as_letter) {
        if (rest_.empty() || at_letter() != as_letter)
            refuse();
        return std::exchange(rest_, rest_.subspan(1))[0];
    }
    double number() { return number_of(take(false)); }
    char letter() { return text_of(take(true))[0]; }

    StoredKey read_key() {
        StoredKey key{number(), number()};
        const char kind = letter();
        if (kind == 'C') // the oldest files have no second letter
            key.flags = key_flag::constant | (at_letter() && letter() == 'n' ? key_flag::constant_takes_next : 0);
        else if (kind == 'U')
            read_cubic(key);
        else if (kind != 'L')
            refuse();
        return key;
    }

    void read_cubic(StoredKey& key) {
        const char mode = letter();
        key.flags = key_flag::cubic;
        if (mode == 's' || mode == 'b') {
            key.flags |= key_flag::given_slopes;
            key.data = {number(), number(), 0};
        } else if (mode == 't') {
            key.flags |= key_flag::tcb;
            key.data = {number(), number(), number()};
        } else if (mode == 'a' || mode == 'p' || mode == 'q') {
            key.flags |= key_flag::time_independent | key_flag::no_overshoot;
            for (int skipped = 0; mode != 'a' && skipped < 2; ++skipped)
                number();
        } else {
            refuse();
        }
        key.weights = read_pair(key.weights);
        if (at_letter()) // velocities, which the weights already reflect
            read_pair({});
    }

    /// A letter says which of the two numbers follow.
    glm::dvec2 read_pair(glm::dvec2 pair) {
        const char which = at_letter() ? letter() : 'n';
        if (which == 'a' || which == 'r')
            pair[0] = number();
        if (which == 'a' || which == 'l')
            pair[1] = number();
        return pair;
    }

    const Tree& tree_;
    const Record& channel_;
    std::span<const Value> rest_;
};

Extrapolation read_extrapolation(const Record& record) {
    using Kind = Extrapolation::Kind;
    const std::string_view letter = record["Type"].text();
    const char type = letter.empty() ? static_cast<char>(to_integer(record["Type"].number())) : letter[0];
    const Kind kind = type == 'R'   ? Kind::Repeat
                      : type == 'M' ? Kind::Mirror
                      : type == 'A' ? Kind::Accumulate
                      : type == 'K' ? Kind::Slope
                                    : Kind::Hold;
    return {kind, to_integer(record["Repetition"].number(0, -1))};
}

} // namespace

std::shared_ptr<const Curve> read_curve(const Tree& tree, const Record& record, double ticks_per_second) {
    Curve curve{record["KeyTime"] ? read_key_arrays(tree, record, ticks_per_second)
                                  : resolve_keys(KeyStream(tree, record).read_all(), ticks_per_second),
                read_extrapolation(record["Pre-Extrapolation"]), read_extrapolation(record["Post-Extrapolation"])};
    return curve.keys.empty() ? nullptr : std::make_shared<const Curve>(std::move(curve));
}

} // namespace rigscope::fbx
