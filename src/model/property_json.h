#pragma once

#include "model/skeleton.h"

#include <cmath>
#include <cstdint>

namespace rigscope {

/// A property's value in one of nlohmann's JSON types, which this layer does not link. A choice is its number.
template <typename Json>
Json property_json(const UserProperty& property) {
    using Kind = UserProperty::Kind;
    const glm::dvec3& numbers = property.numbers;
    if (property.kind == Kind::Text)
        return property.text;
    if (property.kind == Kind::Flag)
        return numbers.x != 0;
    if (property.kind == Kind::Vector || property.kind == Kind::Color)
        return Json::array({numbers.x, numbers.y, numbers.z});
    if (property.kind == Kind::Number || std::abs(numbers.x) > 9e18)
        return numbers.x;
    return static_cast<int64_t>(numbers.x);
}

} // namespace rigscope
