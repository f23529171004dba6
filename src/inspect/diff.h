#pragma once

#include "scene/instance.h"

namespace rigscope {

struct Difference {
    std::string kind; ///< stable, such as "bone-added"
    std::string message;
    std::string bone; ///< its name, if it is about one
    std::optional<double> frame;
};

/// What changed between two exports of a model. Differences as small as a file's rounding do not count.
std::vector<Difference> diff(const Instance& before, const Instance& after);

} // namespace rigscope
