#include "support/fbx_binary.h"

#include "import/fbx/tree.h"

#include <zlib.h>

#include <algorithm>
#include <array>

namespace rigscope {
namespace {

struct FbxWriter {
    const fbx::Tree& tree;
    FbxEncoding encoding;

    template <typename T>
    std::string raw(T number) const {
        auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(number);
        if (encoding.order != std::endian::native)
            std::ranges::reverse(bytes);
        return {bytes.begin(), bytes.end()};
    }

    std::string count(size_t number) const { return raw(static_cast<uint32_t>(number)); }
    std::string size(size_t number) const { return encoding.version >= 7500 ? raw(uint64_t{number}) : count(number); }

    std::string array(const std::vector<double>& numbers) const {
        const bool whole =
            std::ranges::all_of(numbers, [](double n) { return n == static_cast<double>(static_cast<int64_t>(n)); });
        std::string bytes;
        for (const double number : numbers)
            bytes += whole ? raw(static_cast<int64_t>(number)) : raw(number);
        if (encoding.deflated) {
            std::vector<Bytef> packed(compressBound(bytes.size()));
            uLongf length = packed.size();
            compress(packed.data(), &length, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
            bytes.assign(packed.data(), packed.data() + length);
        }
        return (whole ? "l" : "d") + count(numbers.size()) + count(encoding.deflated ? 1 : 0) + count(bytes.size()) +
               bytes;
    }

    std::string value(const fbx::Value& value) const {
        if (const auto* whole = std::get_if<int64_t>(&value))
            return 'L' + raw(*whole);
        if (const auto* real = std::get_if<double>(&value))
            return 'D' + raw(*real);
        if (const auto* numbers = std::get_if<const fbx::Array*>(&value))
            return array((*numbers)->parsed);
        const std::string_view source = fbx::text_of(value);
        if (*(source.data() - 1) != '"')
            return {'C', source[0]};
        std::string text = tree.unescaped(source);
        if (const size_t colons = text.find("::"); colons != std::string::npos)
            text = text.substr(colons + 2) + std::string("\0\1", 2) + text.substr(0, colons);
        return 'S' + count(text.size()) + text;
    }

    void write_children(const fbx::Record& parent, std::string& out) const {
        for (const fbx::Record& record : parent.children) {
            std::string values;
            for (const fbx::Value& item : record.values)
                values += value(item);
            const size_t start = out.size();
            out += size(0) + size(record.values.size()) + size(values.size());
            out += static_cast<char>(record.name.size()) + std::string(record.name) + values;
            if (!record.children.empty())
                write_children(record, out);
            out.replace(start, size(0).size(), size(out.size()));
        }
        out.append(3 * size(0).size() + 1, '\0');
    }
};

} // namespace

std::string binary_fbx(std::string_view ascii, const FbxEncoding& encoding) {
    fbx::Tree tree{ascii};
    fbx::parse_ascii(tree);
    const FbxWriter writer{tree, encoding};
    std::string out("Kaydara FBX Binary  \0\x1A", 22);
    out += static_cast<char>(encoding.order == std::endian::big) + writer.raw(encoding.version);
    writer.write_children(tree.root, out);
    return out;
}

} // namespace rigscope
