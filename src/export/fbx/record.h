#pragma once

#include "errors/result.h"

#include <glm/glm.hpp>

#include <cstdint>
#include <list>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope::fbx_output {

inline constexpr int32_t file_version = 7400;

/// One value of a record, encoded. The C++ type chooses FBX's, and readers are strict about which they get.
struct Value {
    std::string bytes;

    Value(int32_t number);
    Value(int64_t number);
    Value(double number);
    Value(std::string_view text);
    Value(const char* text) : Value(std::string_view(text)) {}
    Value(const std::string& text) : Value(std::string_view(text)) {}
    Value(const std::vector<int32_t>& numbers);
    Value(const std::vector<int64_t>& numbers);
    Value(const std::vector<float>& numbers);
    Value(const std::vector<double>& numbers);
    Value(const glm::dmat4& matrix);

    static Value flag(bool is_set);
    static Value raw(std::string_view data);

private:
    Value() = default;
};

struct Record {
    std::string name;
    std::vector<Value> values;
    std::list<Record> children;
    bool is_block = false; ///< it ends with a null record even if it has no children, as objects must

    /// The reference stays valid.
    Record& add(std::string_view child, std::vector<Value> child_values = {});

    // These add a row to a Properties70.
    void add_property(std::string_view property, std::string_view type, std::string_view label, std::string_view flags,
                      std::vector<Value> contents);
    void add_integer(std::string_view property, int32_t number);
    void add_enum(std::string_view property, int32_t number);
    void add_double(std::string_view property, double number);
    void add_time(std::string_view property, int64_t ticks);
    void add_text(std::string_view property, std::string_view text);
    void add_vector(std::string_view property, const glm::dvec3& vector);
    void add_animatable(std::string_view property, std::string_view type, double number);
    void add_animatable(std::string_view property, std::string_view type, const glm::dvec3& vector);
};

/// Adds the FileId and CreationTime that belong with the footer of `encode`.
void add_file_identity(Record& root);

/// The root's children as a binary file. Fails if they are too large for its 32-bit offsets.
Result<std::string> encode(const Record& root);

template <glm::length_t N>
void append_components(std::vector<double>& numbers, const glm::vec<N, float>& vector) {
    for (glm::length_t i = 0; i < N; ++i)
        numbers.push_back(vector[i]);
}

} // namespace rigscope::fbx_output
