#include "export/fbx/record.h"

#include <glm/gtc/type_ptr.hpp>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <iterator>

namespace rigscope::fbx_output {
namespace {

using namespace std::string_view_literals;

static_assert(std::endian::native == std::endian::little, "numbers are written as memory has them");

// The Autodesk SDK derives the file's id and the footer's from the creation time, and refuses a file in which they
// disagree. One fixed set also makes an export repeatable.
constexpr std::string_view creation_time = "1970-01-01 10:00:00:000";
constexpr auto file_id = "\x28\xB3\x2A\xEB\xB6\x24\xCC\xC2\xBF\xC8\xB0\x2A\xA9\x2B\xFC\xF1"sv;
constexpr auto footer_id = "\xFA\xBC\xAB\x09\xD0\xC8\xD4\x66\xB1\x76\xFB\x83\x1C\xF7\x26\x7E"sv;
constexpr auto footer_magic = "\xF8\x5A\x8C\x6A\xDE\xF5\xD9\x7E\xEC\xE9\x0C\xE3\x75\x8F\x29\x0B"sv;
constexpr size_t null_record_size = 13;

template <typename Number>
std::string bytes_of(Number number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string size_bytes(size_t size) {
    return bytes_of(static_cast<uint32_t>(size));
}

template <typename Number>
std::string array_bytes(char type, const std::vector<Number>& numbers) {
    constexpr size_t most_left_plain = 128;
    const size_t size = numbers.size() * sizeof(Number);
    const std::string head = type + size_bytes(numbers.size());
    if (size > most_left_plain) {
        uLongf length = compressBound(size);
        std::string packed(length, '\0');
        if (compress2(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(numbers.data()),
                      size, Z_BEST_SPEED) == Z_OK)
            return head + size_bytes(1) + size_bytes(length) + packed.substr(0, length);
    }
    const std::string_view plain(reinterpret_cast<const char*>(numbers.data()), size);
    return head + size_bytes(0) + size_bytes(size) + std::string(plain);
}

void encode_children(const Record& parent, std::string& out) {
    for (const Record& record : parent.children) {
        size_t values_size = 0;
        for (const Value& value : record.values)
            values_size += value.bytes.size();
        const size_t start = out.size();
        out += size_bytes(0) + size_bytes(record.values.size()) + size_bytes(values_size);
        out += static_cast<char>(record.name.size()) + record.name;
        for (const Value& value : record.values)
            out += value.bytes;
        if (record.is_block || record.values.empty() || !record.children.empty())
            encode_children(record, out);
        out.replace(start, sizeof(uint32_t), size_bytes(out.size()));
    }
    out.append(null_record_size, '\0');
}

} // namespace

Value::Value(int32_t number) : bytes('I' + bytes_of(number)) {}
Value::Value(int64_t number) : bytes('L' + bytes_of(number)) {}
Value::Value(double number) : bytes('D' + bytes_of(number)) {}
Value::Value(std::string_view text) : bytes('S' + size_bytes(text.size()) + std::string(text)) {}
Value::Value(const std::vector<int32_t>& numbers) : bytes(array_bytes('i', numbers)) {}
Value::Value(const std::vector<int64_t>& numbers) : bytes(array_bytes('l', numbers)) {}
Value::Value(const std::vector<float>& numbers) : bytes(array_bytes('f', numbers)) {}
Value::Value(const std::vector<double>& numbers) : bytes(array_bytes('d', numbers)) {}
Value::Value(const glm::dmat4& matrix)
    : Value(std::vector<double>(glm::value_ptr(matrix), glm::value_ptr(matrix) + 16)) {}

Value Value::flag(bool is_set) {
    Value value;
    value.bytes = {'C', is_set ? '\1' : '\0'};
    return value;
}

Value Value::raw(std::string_view data) {
    Value value(data);
    value.bytes[0] = 'R';
    return value;
}

Record& Record::add(std::string_view child, std::vector<Value> child_values) {
    children.push_back({std::string(child), std::move(child_values)});
    return children.back();
}

void Record::add_property(std::string_view property, std::string_view type, std::string_view label,
                          std::string_view flags, std::vector<Value> contents) {
    std::ranges::move(contents, std::back_inserter(add("P", {property, type, label, flags}).values));
}

void Record::add_integer(std::string_view property, int32_t number) {
    add_property(property, "int", "Integer", "", {number});
}

void Record::add_enum(std::string_view property, int32_t number) {
    add_property(property, "enum", "", "", {number});
}

void Record::add_double(std::string_view property, double number) {
    add_property(property, "double", "Number", "", {number});
}

void Record::add_time(std::string_view property, int64_t ticks) {
    add_property(property, "KTime", "Time", "", {ticks});
}

void Record::add_text(std::string_view property, std::string_view text) {
    add_property(property, "KString", "", "", {text});
}

void Record::add_vector(std::string_view property, const glm::dvec3& vector) {
    add_property(property, "Vector3D", "Vector", "", {vector.x, vector.y, vector.z});
}

void Record::add_animatable(std::string_view property, std::string_view type, double number) {
    add_property(property, type, "", "A", {number});
}

void Record::add_animatable(std::string_view property, std::string_view type, const glm::dvec3& vector) {
    add_property(property, type, "", "A", {vector.x, vector.y, vector.z});
}

void add_file_identity(Record& root) {
    root.add("FileId", {Value::raw(file_id)});
    root.add("CreationTime", {creation_time});
}

Result<std::string> encode(const Record& root) {
    std::string out("Kaydara FBX Binary  \0\x1A\0"sv);
    out += bytes_of(file_version);
    encode_children(root, out);
    if (out.size() > UINT32_MAX)
        return fail("FBX 7.4 cannot hold more than 4 GB");
    out += footer_id;
    out.append(16 - out.size() % 16 + 4, '\0');
    out += bytes_of(file_version);
    out.append(120, '\0');
    out += footer_magic;
    return out;
}

} // namespace rigscope::fbx_output
