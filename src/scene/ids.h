#pragma once

#include "model/skeleton.h"

#include <compare>

namespace rigscope {

/// Names something that the user made, however its list is rearranged. Each tag gives a type of its own.
template <typename Tag>
struct StableId {
    int number = none;

    auto operator<=>(const StableId&) const = default;
    explicit operator bool() const { return number != none; }
};

using InstanceId = StableId<struct InstanceTag>;
using TargetId = StableId<struct TargetTag>;

} // namespace rigscope
