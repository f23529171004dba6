#include "fixes/rename.h"

#include "base/text.h"

#include <algorithm>
#include <map>
#include <set>

namespace rigscope {
namespace {

std::unexpected<Error> name_is_taken(std::string_view name, std::string_view noun) {
    return fail("the name '{}' is taken by another {}", printable(name), noun);
}

} // namespace

Result<NameList> with_name(NameList names, int index, const std::string& name, std::string_view noun) {
    if (trim(name).empty())
        return fail("the {} needs a name", noun);
    names[index] = name;
    if (std::ranges::count(names, name) > 1)
        return name_is_taken(name, noun);
    return names;
}

bool fits_pattern(std::string_view name, std::string_view pattern) {
    const size_t star = pattern.find('*');
    if (star == std::string_view::npos)
        return name == pattern;
    return name.size() + 1 >= pattern.size() && name.starts_with(pattern.substr(0, star)) &&
           name.ends_with(pattern.substr(star + 1));
}

Result<NameList> with_pattern(const NameList& names, std::string_view pattern, std::string_view replacement,
                              std::string_view noun) {
    if (std::ranges::count(pattern, '*') != 1 || std::ranges::count(replacement, '*') > 1)
        return fail("'{}' needs one *, and '{}' one at most", printable(pattern), printable(replacement));
    if (std::ranges::none_of(names, [&](const std::string& name) { return fits_pattern(name, pattern); }))
        return fail("no {}'s name fits '{}'", noun, printable(pattern));

    NameList changed;
    std::map<std::string, std::string> former; // names that were equal may stay so
    for (const std::string& name : names) {
        std::string& now = changed.emplace_back(name);
        if (fits_pattern(name, pattern)) {
            now = replacement;
            if (const size_t star = now.find('*'); star != std::string::npos)
                now.replace(star, 1, name.substr(pattern.find('*'), name.size() + 1 - pattern.size()));
            if (trim(now).empty())
                return fail("the {} '{}' would be left without a name", noun, printable(name));
        }
        if (former.emplace(now, name).first->second != name)
            return name_is_taken(now, noun);
    }
    return changed;
}

Result<NameList> with_twins_numbered(NameList names, std::string_view noun) {
    std::set<std::string> taken(names.begin(), names.end());
    if (taken.size() == names.size())
        return fail("no two {}s share a name", noun);
    std::map<std::string, int> last_number;
    for (std::string& name : names) {
        const auto [entry, is_first] = last_number.emplace(name, 1);
        if (is_first)
            continue;
        do
            name = std::format("{}_{}", entry->first, ++entry->second);
        while (!taken.insert(name).second);
    }
    return names;
}

} // namespace rigscope
