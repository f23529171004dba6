#pragma once

#include "base/text.h"

#include <format>
#include <set>
#include <string>

namespace rigscope {

/// Hands out names that differ in more than their letter case.
class NamePool {
public:
    /// The stem and the ending, with a number between them if that is taken.
    std::string take(std::string_view stem, std::string_view ending = {}) {
        std::string name = std::format("{}{}", stem, ending);
        for (int number = 2; !taken_.insert(to_lower(name)).second; ++number)
            name = std::format("{}_{}{}", stem, number, ending);
        return name;
    }

private:
    std::set<std::string> taken_;
};

} // namespace rigscope
