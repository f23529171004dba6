#pragma once

#include <bit>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// The container: the tree of records that ASCII and binary files of every version hold.
namespace rigscope::fbx {

/// An array of FBX 7. A binary one is decoded only when it is asked for.
struct Array {
    std::vector<double> parsed; ///< of an ASCII file
    std::string_view bytes;     ///< of a binary file
    char type = 0;              ///< the binary type code; 0 for ASCII
    uint32_t count = 0;
    bool deflated = false;
    std::endian order = std::endian::little;
    size_t offset = 0;
};

/// Text refers to the file's bytes. A bare letter is text.
using Value = std::variant<int64_t, double, std::string_view, const Array*>;

/// Zero for a value that is not a number.
double number_of(const Value& value);
/// Empty for a value that is not text.
std::string_view text_of(const Value& value);

struct Record {
    std::string_view name;
    std::vector<Value> values;
    std::vector<Record> children;
    size_t offset = 0;

    /// The first child with this name. If there is none, an empty record, which is false.
    const Record& operator[](std::string_view child_name) const;
    explicit operator bool() const { return !name.empty(); }

    double number(size_t index = 0, double missing = 0) const;
    std::string_view text(size_t index = 0) const;
    /// Its array or, as FBX 6 has it, its list of values. For double, float, int32_t and uint32_t.
    template <typename T>
    std::vector<T> numbers() const;
};

/// It refers to the file's bytes, which must outlive it.
struct Tree {
    std::string_view bytes;
    bool binary = false;
    int version = 0;
    Record root;
    std::deque<Array> arrays;

    /// "line 12" or "offset 345".
    std::string place(size_t offset) const;
    /// Text without ASCII's escapes.
    std::string unescaped(std::string_view text) const;
};

/// Records nest at most this deep.
inline constexpr int deepest_nesting = 64;

/// Whether the first bytes of a file, without a byte-order mark, are FBX.
bool is_binary(std::string_view start);
bool is_ascii(std::string_view start);

/// These throw ReadError.
void parse_binary(Tree& tree);
void parse_ascii(Tree& tree);
/// Refuses the versions that are another format.
void check_version(int version);

} // namespace rigscope::fbx
