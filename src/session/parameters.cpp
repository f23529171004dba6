#include "session/parameters.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/text.h"
#include "os/path.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace rigscope::operations {
namespace {

Result<double> number_within(std::string_view text, double low, double high) {
    const std::optional<double> value = parse_number(text);
    if (!value)
        return fail("'{}' is not a number", printable(text));
    if (*value < low || *value > high)
        return fail("it must be from {} to {}", format_number(low), format_number(high));
    return *value;
}

} // namespace

Result<> validate_utf8(std::string_view argument) {
    if (!is_utf8(argument))
        return fail("'{}' is not valid UTF-8", printable(argument));
    return {};
}

Parameter<std::string> word(std::string name) {
    return parsed(std::move(name), [](std::string_view text) -> Result<std::string> { return std::string(text); });
}

Parameter<std::filesystem::path> file(const std::string& name) {
    return {name, [name](Words& words) -> Result<std::filesystem::path> {
                if (words.rest.empty() || words.rest[0].empty())
                    return fail("it needs {}", name);
                std::string& text = std::exchange(words.rest, words.rest.subspan(1))[0];
                std::filesystem::path path = os::path_from_folder(words.folder, path_from_text(text));
                text = to_word(full_path(path));
                return path;
            }};
}

Parameter<double> number(std::string name, double low, double high) {
    return parsed(std::move(name), [low, high](std::string_view text) { return number_within(text, low, high); });
}

Parameter<int> whole_number(std::string name, int low, int high) {
    return parsed(std::move(name), [low, high](std::string_view text) {
        return number_within(text, low, high).and_then([&](double value) -> Result<int> {
            if (value != std::floor(value))
                return fail("'{}' is not a whole number", printable(text));
            return static_cast<int>(value);
        });
    });
}

Parameter<glm::vec3> point(std::string name) {
    return parsed(std::move(name), [](std::string_view text) -> Result<glm::vec3> {
        const std::vector<std::string_view> parts = split(text, ", ");
        glm::vec3 value(0);
        for (int axis = 0; axis < 3; ++axis) {
            const Result<double> part = parts.size() == 3 ? number_within(parts[axis], -1e29, 1e29) : fail("");
            if (!part)
                return fail("'{}' is not three numbers, as in 10,2,5", printable(text));
            value[axis] = static_cast<float>(*part);
        }
        return value;
    });
}

Parameter<int> choice(const std::vector<std::string_view>& choices) {
    return parsed(join(choices, "|"), [choices](std::string_view text) -> Result<int> {
        const auto found = std::ranges::find(choices, to_lower(text));
        if (found == choices.end())
            return fail("'{}' is not one of {}", printable(text), join(choices, ", "));
        return static_cast<int>(found - choices.begin());
    });
}

Parameter<bool> on_or_off() {
    const Parameter<bool> given = parsed("[on|off]", [](std::string_view text) -> Result<bool> {
        const std::optional<bool> on = parse_switch(text);
        return on ? Result<bool>(*on) : fail("'{}' is neither on nor off", printable(text));
    });
    return {given.name, [given](Words& words) { return words.rest.empty() ? Result<bool>(true) : given.take(words); }};
}

Parameter<Assignment> address_and_value() {
    return parsed("ADDRESS=VALUE", parse_assignment);
}

std::optional<Error> first_fault(std::initializer_list<const Error*> errors, const Words& words) {
    for (const Error* error : errors) {
        if (error != nullptr)
            return *error;
    }
    if (!words.rest.empty())
        return Error{
            std::format("'{}' is one word too many; a name with blanks needs quotes", printable(words.rest[0]))};
    return std::nullopt;
}

} // namespace rigscope::operations
