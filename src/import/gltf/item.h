#pragma once

#include "import/read_error.h"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>
#include <vector>

namespace rigscope::gltf {

using Json = nlohmann::json;

/// A place in the file's JSON, which may hold nothing. Reading it as the wrong type throws a ReadError that names it.
/// The JSON must outlive it.
class Item {
public:
    Item() = default;
    Item(const Json* json, std::string place);

    explicit operator bool() const { return json_ != nullptr; }
    const Json& json() const;
    const std::string& place() const { return place_; }

    Item operator[](std::string_view key) const;
    Item extension(std::string_view name) const { return (*this)["extensions"][name]; }
    std::vector<std::string> keys() const;

    // What is absent is an empty list.
    size_t size() const;
    Item at(size_t index) const;
    std::vector<Item> items() const;
    std::vector<float> numbers() const;

    /// Not negative. It must be there, unless a fallback is given.
    uint64_t whole(std::optional<uint64_t> fallback = {}) const;
    /// A whole number that is an index of this list.
    size_t index_in(const Item& list) const;
    float number(float fallback) const;
    bool flag(bool fallback) const;
    std::string text(std::string_view fallback = "") const;

    /// A vector or a matrix.
    template <typename T>
    T numbers_or(T fallback) const {
        fill(glm::value_ptr(fallback), sizeof(T) / sizeof(float));
        return fallback;
    }

    template <typename... Args>
    [[noreturn]] void refuse(std::format_string<Args...> format, Args&&... args) const {
        throw ReadError("{}: {}", place_.empty() ? "its JSON" : place_,
                        std::format(format, std::forward<Args>(args)...));
    }

private:
    void fill(float* numbers, size_t count) const;

    const Json* json_ = nullptr;
    std::string place_; ///< "accessors[3].count"
};

} // namespace rigscope::gltf
