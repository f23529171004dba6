#pragma once

#include <span>
#include <string>
#include <string_view>

// Exporters put the same words before each name, such as "mixamorig:" or "Armature|". Lists read better without them.
namespace rigscope {

/// The longest beginning that ends in `:` or `|` and that more than half of the names have. It is empty if there is
/// none, or if two different names would read the same without it.
std::string shared_prefix(std::span<const std::string> names);

/// How many bytes to hide of one of those names: 0 if it lacks the prefix, or is no more than that.
size_t shared_prefix_length(std::string_view name, std::string_view prefix);

} // namespace rigscope
