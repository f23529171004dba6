#pragma once

#include "document/assign.h"
#include "session/operation.h"

#include <optional>
#include <tuple>

// The typed parameters of operations. They read words, and know nothing of the scene.
namespace rigscope::operations {

/// The words of a call that no parameter has taken yet.
struct Words {
    std::span<std::string> rest;
    const std::filesystem::path& folder;
};

template <typename T>
struct Parameter {
    std::string name;
    std::function<Result<T>(Words&)> take;
};

/// Fails unless `argument` is UTF-8. Only a path may hold other bytes.
Result<> validate_utf8(std::string_view argument);

/// One word, which `parse` turns into a Result.
template <typename Parse>
auto parsed(std::string name, Parse parse) {
    using T = typename std::invoke_result_t<Parse, std::string_view>::value_type;
    return Parameter<T>{name, [name = std::move(name), parse = std::move(parse)](Words& words) -> Result<T> {
                            if (words.rest.empty())
                                return fail("it needs {}", name);
                            const std::string& argument = std::exchange(words.rest, words.rest.subspan(1))[0];
                            if (const Result<> valid = validate_utf8(argument); !valid)
                                return fail(valid.error());
                            return parse(argument);
                        }};
}

/// As it was typed. Bones, clips and morphs are words too, which the task looks up.
Parameter<std::string> word(std::string name);
/// The word becomes the absolute path, so that the call means the same wherever it is written down.
Parameter<std::filesystem::path> file(const std::string& name = "FILE");
Parameter<double> number(std::string name, double low = -HUGE_VAL, double high = HUGE_VAL);
Parameter<int> whole_number(std::string name, int low = -1'000'000'000, int high = 1'000'000'000);
Parameter<glm::vec3> point(std::string name = "X,Y,Z");
/// Gives the word's place among the choices.
Parameter<int> choice(const std::vector<std::string_view>& choices);
/// "on" unless it says otherwise.
Parameter<bool> on_or_off();
Parameter<Assignment> address_and_value();

template <typename T>
Parameter<std::optional<T>> maybe(Parameter<T> one) {
    return {std::format("[{}]", one.name), [one](Words& words) -> Result<std::optional<T>> {
                if (words.rest.empty())
                    return std::nullopt;
                return one.take(words).transform([](T value) { return std::optional(std::move(value)); });
            }};
}

/// All of the remaining words, if there are any.
template <typename T>
Parameter<std::vector<T>> any_number_of(Parameter<T> one) {
    return {std::format("[{}...]", one.name), [one](Words& words) -> Result<std::vector<T>> {
                std::vector<T> values;
                while (!words.rest.empty()) {
                    Result<T> value = one.take(words);
                    if (!value)
                        return fail(value.error());
                    values.push_back(std::move(*value));
                }
                return values;
            }};
}

template <typename T>
Parameter<std::vector<T>> one_or_more(const Parameter<T>& one) {
    return {one.name + "...", [name = one.name, all = any_number_of(one)](Words& words) -> Result<std::vector<T>> {
                return words.rest.empty() ? fail("it needs {}", name) : all.take(words);
            }};
}

/// Nothing if all words were taken and every parameter was read; otherwise the first fault.
std::optional<Error> first_fault(std::initializer_list<const Error*> errors, const Words& words);

/// `run` takes the Task and then a value for each parameter. It returns a Result, or nothing if it cannot fail.
template <typename Run, typename... T>
Operation operation(std::string_view name, std::string_view help, Run run, Parameter<T>... parameters) {
    const auto bind = [=](std::span<std::string> given, const std::filesystem::path& folder) -> Result<Action> {
        Words words{given, folder};
        const std::tuple<Result<T>...> values{parameters.take(words)...}; // braces take them in order
        const auto fault = [&](const auto&... value) {
            return first_fault({(value ? nullptr : &value.error())...}, words);
        };
        if (const std::optional<Error> error = std::apply(fault, values))
            return fail(*error);
        return Action([run, values](Task& task) -> Result<> {
            const auto run_with = [&](const auto&... value) { return run(task, *value...); };
            if constexpr (std::is_void_v<decltype(std::apply(run_with, values))>) {
                std::apply(run_with, values);
                return {};
            } else {
                return std::apply(run_with, values);
            }
        });
    };
    return {.name = name, .help = help, .parameters = {parameters.name...}, .bind = bind};
}

} // namespace rigscope::operations
