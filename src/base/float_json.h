#pragma once

#include <nlohmann/json.hpp>

#include <span>

namespace rigscope {

/// JSON whose fractions are floats, so that 0.1F is written as 0.1 and not as 0.10000000149. A double loses digits
/// in it. Members keep their order. The library is slow to compile, so include this in no other header.
using FloatJson =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

/// An array with no -0 in it. A number that is not finite is written as null.
FloatJson float_array(std::span<const float> numbers);

} // namespace rigscope
