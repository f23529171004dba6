#include "import/fbx/tree.h"

#include "import/parsing.h"
#include "import/read_error.h"
#include "os/per_thread.h"

#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace rigscope::fbx {
namespace {

template <typename T, typename Stored>
T converted(Stored number) {
    if constexpr (std::is_integral_v<T> && std::is_floating_point_v<Stored>)
        return static_cast<T>(to_integer(number));
    else
        return static_cast<T>(number);
}

void inflate(const Array& array, std::span<char> out) {
    auto& inflater = os::per_thread<std::shared_ptr<libdeflate_decompressor>>();
    if (!inflater)
        inflater.reset(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater)
        throw std::bad_alloc();
    if (libdeflate_zlib_decompress(inflater.get(), array.bytes.data(), array.bytes.size(), out.data(), out.size(),
                                   nullptr) != LIBDEFLATE_SUCCESS)
        throw ReadError("offset {}: a compressed array is damaged", array.offset);
}

template <typename T, typename Stored>
std::vector<T> decode_as(const Array& array) {
    if (array.count == 0)
        return {};
    std::vector<T> numbers(array.count);
    if (sizeof(T) == sizeof(Stored) && std::is_integral_v<T> == std::is_integral_v<Stored> && array.deflated &&
        array.order == std::endian::native) {
        inflate(array, {reinterpret_cast<char*>(numbers.data()), array.count * sizeof(T)});
        return numbers;
    }
    std::vector<char> inflated(array.deflated ? array.count * sizeof(Stored) : 0);
    if (array.deflated)
        inflate(array, inflated);
    const char* const bytes = array.deflated ? inflated.data() : array.bytes.data();
    for (size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = converted<T>(load<Stored>(bytes + i * sizeof(Stored), array.order));
    return numbers;
}

template <typename T>
std::vector<T> decode(const Array& array) {
    switch (array.type) {
    case 'd': return decode_as<T, double>(array);
    case 'f': return decode_as<T, float>(array);
    case 'l': return decode_as<T, int64_t>(array);
    case 'i': return decode_as<T, int32_t>(array);
    case 'b':
    case 'c': return decode_as<T, uint8_t>(array);
    default: break;
    }
    std::vector<T> numbers(array.parsed.size());
    std::ranges::transform(array.parsed, numbers.begin(), converted<T, double>);
    return numbers;
}

} // namespace

double number_of(const Value& value) {
    if (const auto* whole = std::get_if<int64_t>(&value))
        return static_cast<double>(*whole);
    const auto* real = std::get_if<double>(&value);
    return real != nullptr ? *real : 0;
}

std::string_view text_of(const Value& value) {
    const auto* text = std::get_if<std::string_view>(&value);
    return text != nullptr ? *text : std::string_view();
}

const Record& Record::operator[](std::string_view child_name) const {
    static const Record absent;
    const auto found = std::ranges::find(children, child_name, &Record::name);
    return found == children.end() ? absent : *found;
}

double Record::number(size_t index, double missing) const {
    return index < values.size() ? number_of(values[index]) : missing;
}

std::string_view Record::text(size_t index) const {
    return index < values.size() ? text_of(values[index]) : std::string_view();
}

template <typename T>
std::vector<T> Record::numbers() const {
    if (const auto* array = values.empty() ? nullptr : std::get_if<const Array*>(values.data()))
        return decode<T>(**array);
    std::vector<T> list(values.size());
    std::ranges::transform(values, list.begin(), [](const Value& value) { return converted<T>(number_of(value)); });
    return list;
}

template std::vector<double> Record::numbers() const;
template std::vector<float> Record::numbers() const;
template std::vector<int32_t> Record::numbers() const;
template std::vector<uint32_t> Record::numbers() const;

std::string Tree::place(size_t offset) const {
    return binary ? std::format("offset {}", offset) : std::format("line {}", line_at(bytes, offset));
}

std::string Tree::unescaped(std::string_view text) const {
    constexpr std::array<std::pair<std::string_view, char>, 3> escapes{
        {{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}}};
    std::string plain;
    while (!text.empty()) {
        const auto* const escape =
            std::ranges::find_if(escapes, [&](const auto& entry) { return text.starts_with(entry.first); });
        const bool escaped = !binary && escape != escapes.end();
        plain += escaped ? escape->second : text[0];
        text.remove_prefix(escaped ? escape->first.size() : 1);
    }
    return plain;
}

void check_version(int version) {
    if (version < 6000)
        throw ReadError(
            "this is FBX version {}, and Rigscope reads 6000 and later; export it again, or convert it with "
            "Autodesk's FBX Converter 2013",
            version);
}

} // namespace rigscope::fbx
