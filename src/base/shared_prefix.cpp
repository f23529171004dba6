#include "base/shared_prefix.h"

#include <map>

namespace rigscope {
namespace {

bool stay_distinct_without(std::string_view prefix, std::span<const std::string> names) {
    std::map<std::string_view, std::string_view> name_by_rest;
    for (const std::string_view name : names) {
        if (name_by_rest.emplace(name.substr(shared_prefix_length(name, prefix)), name).first->second != name)
            return false;
    }
    return true;
}

} // namespace

std::string shared_prefix(std::span<const std::string> names) {
    constexpr size_t longest = 200;
    std::map<std::string_view, size_t> counts;
    for (const std::string_view name : names) {
        for (size_t end = 1; end < name.size() && end <= longest; ++end) {
            if (name[end - 1] == ':' || name[end - 1] == '|')
                ++counts[name.substr(0, end)];
        }
    }
    // Those that most names have are beginnings of one another, so the last in order is the longest.
    std::string_view found;
    for (const auto& [prefix, count] : counts) {
        if (2 * count > names.size() && stay_distinct_without(prefix, names))
            found = prefix;
    }
    return std::string(found);
}

size_t shared_prefix_length(std::string_view name, std::string_view prefix) {
    return name.size() > prefix.size() && name.starts_with(prefix) ? prefix.size() : 0;
}

} // namespace rigscope
