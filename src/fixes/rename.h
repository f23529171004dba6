#pragma once

#include "errors/result.h"

#include <string>
#include <string_view>
#include <vector>

// Each takes the names of a model's bones, or of its clips, and gives them all as they become. `noun` says which.
// It fails if a new name is empty, or taken.
namespace rigscope {

using NameList = std::vector<std::string>;

Result<NameList> with_name(NameList names, int index, const std::string& name, std::string_view noun);

/// Whether a name fits a pattern, in which one * stands for any text.
bool fits_pattern(std::string_view name, std::string_view pattern);

/// Each name that fits the pattern becomes the replacement, whose * stands for what the pattern's did.
Result<NameList> with_pattern(const NameList& names, std::string_view pattern, std::string_view replacement,
                              std::string_view noun);

/// The second of equal names gains "_2", or the next number that is free.
Result<NameList> with_twins_numbered(NameList names, std::string_view noun);

} // namespace rigscope
