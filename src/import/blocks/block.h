#pragma once

#include "import/read_error.h"

#include <glm/glm.hpp>

#include <string>
#include <utility>
#include <vector>

// DirectX .X and dotXSI, which descends from it, hold the same tree: `Template name { values, blocks }`.
namespace rigscope::blocks {

/// Blocks nest at most this deep, which bounds every recursion over them.
inline constexpr size_t deepest_nesting = 2000;

struct Block {
    std::string type; ///< empty for a reference, which is `{ name }`
    std::string name;
    std::vector<double> numbers;
    std::vector<std::pair<size_t, std::string>> texts; ///< each with the count of numbers before it
    std::vector<Block> children;
    size_t line = 0;   ///< in a text file
    size_t offset = 0; ///< in a binary one

    bool is_reference() const { return type.empty(); }
    /// Template names match in any letter case.
    bool is(std::string_view wanted_type) const;
    /// The first child of this type, or null.
    const Block* find(std::string_view wanted_type) const;
    std::vector<const Block*> all(std::string_view wanted_type) const;
    /// Empty if it has fewer.
    std::string text(size_t index) const { return index < texts.size() ? texts[index].second : ""; }
    /// An error that gives the block's place and type.
    ReadError damaged(std::string_view cause) const;
};

/// Reads a block's values in order. Each call throws ReadError if the value is missing or of the other kind.
class Values {
public:
    explicit Values(const Block& block) : block_(block) {}

    bool at_text() const;
    size_t numbers_left() const { return block_.numbers.size() - next_number_; }

    const std::string& text();
    double number();
    /// Out of range for any array, unless it is a valid index.
    uint32_t index();
    /// The length of a list whose items have at least this many values, checked against what the block has left.
    size_t count(size_t values_each = 1);
    void skip(size_t number_count);
    /// Sixteen numbers, with the translation at 12 to 14.
    glm::mat4 matrix();

    template <glm::length_t N>
    glm::vec<N, float> vector() {
        glm::vec<N, float> result;
        for (glm::length_t i = 0; i < N; ++i)
            result[i] = static_cast<float>(number());
        return result;
    }

    /// A count, then so many vectors.
    template <glm::length_t N>
    std::vector<glm::vec<N, float>> vectors() {
        std::vector<glm::vec<N, float>> result(count(N));
        for (auto& item : result)
            item = vector<N>();
        return result;
    }

private:
    const Block& block_;
    size_t next_number_ = 0;
    size_t next_text_ = 0;
};

/// A path as it is meant: some exporters double every backslash.
std::string single_backslashes(std::string path);

} // namespace rigscope::blocks
