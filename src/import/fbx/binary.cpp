#include "import/fbx/tree.h"
#include "import/limits.h"
#include "import/parsing.h"
#include "import/read_error.h"

namespace rigscope::fbx {
namespace {

constexpr std::string_view magic = "Kaydara FBX Binary";
constexpr size_t byte_order_at = 22;
/// Deflate cannot shrink data further than this, which bounds what a count may claim.
constexpr uint64_t best_deflate_ratio = 1032;

class BinaryParser {
public:
    explicit BinaryParser(Tree& tree) : tree_(tree), bytes_(tree.bytes) {}

    void parse() {
        if (take(byte_order_at).ends_with("   \x1A"))
            throw ReadError("it is damaged: its zero bytes have become blanks, as when it is saved by a text editor");
        order_ = read<uint8_t>() != 0 ? std::endian::big : std::endian::little;
        tree_.version = static_cast<int>(std::min(read<uint32_t>(), 1'000'000U));
        check_version(tree_.version);
        while (read_record(tree_.root, bytes_.size(), 0)) {
        }
    }

private:
    std::string_view take(uint64_t size) {
        if (size > bytes_.size() - position_)
            throw CutShort(std::format("offset {}", bytes_.size()));
        position_ += size;
        return bytes_.substr(position_ - size, size);
    }

    template <typename T>
    T read() {
        return load<T>(take(sizeof(T)).data(), order_);
    }

    uint64_t read_size() { return tree_.version >= 7500 ? read<uint64_t>() : read<uint32_t>(); }

    /// Returns false at the empty record that ends a list.
    bool read_record(Record& parent, size_t limit, int depth) {
        const size_t start = position_;
        uint64_t end = read_size();
        const uint64_t value_count = read_size();
        const uint64_t value_bytes = read_size();
        const std::string_view name = take(read<uint8_t>());
        if (end == 0 && name.empty())
            return false;
        if (end == 0) // some exporters leave it out of a record that has no children
            end = position_ + std::min<uint64_t>(value_bytes, bytes_.size());
        if (end > limit && depth == 0)
            throw CutShort(std::format("offset {}", bytes_.size()));
        if (end > limit || end < position_ || value_bytes > end - position_ || value_count > value_bytes ||
            depth > deepest_nesting)
            throw ReadError("offset {}: a record is damaged: its sizes do not fit in the file", start);

        Record& record = parent.children.emplace_back(Record{.name = name, .offset = start});
        values_end_ = position_ + value_bytes;
        record.values.reserve(value_count);
        while (record.values.size() < value_count)
            record.values.push_back(read_value());
        if (position_ > values_end_)
            throw ReadError("offset {}: a record is damaged: its values run past its end", start);
        position_ = values_end_;
        constexpr size_t usual_child_count = 8;
        if (position_ < end)
            record.children.reserve(std::min(usual_child_count, (end - position_) / 32));
        while (position_ < end && read_record(record, end, depth + 1)) {
        }
        position_ = end;
        return true;
    }

    std::string_view take_counted() {
        const size_t start = position_;
        const auto size = read<uint32_t>();
        if (position_ + size > values_end_)
            throw ReadError("offset {}: a value is damaged: it claims {} bytes, more than its record has", start, size);
        return take(size);
    }

    Value read_value() {
        const char type = read<char>();
        switch (type) {
        case 'B':
        case 'Z': return int64_t{read<uint8_t>()};
        case 'C': { // a letter in FBX 6, else a truth value
            const std::string_view byte = take(1);
            return byte[0] >= 'A' ? Value(byte) : Value(int64_t{byte[0]});
        }
        case 'Y': return int64_t{read<int16_t>()};
        case 'I': return int64_t{read<int32_t>()};
        case 'L': return read<int64_t>();
        case 'F': return double{read<float>()};
        case 'D': return read<double>();
        case 'S':
        case 'R': return take_counted();
        case 'b':
        case 'c': return read_array(type, 1);
        case 'i':
        case 'f': return read_array(type, 4);
        case 'l':
        case 'd': return read_array(type, 8);
        default: throw ReadError("offset {}: a value is damaged: its type is unknown", position_ - 1);
        }
    }

    const Array* read_array(char type, uint64_t item_size) {
        Array array{.type = type, .order = order_, .offset = position_ - 1};
        array.count = read<uint32_t>();
        const auto encoding = read<uint32_t>();
        array.deflated = encoding == 1;
        array.bytes = take_counted();
        if (encoding > 1 || array.count * item_size > array.bytes.size() * (array.deflated ? best_deflate_ratio : 1))
            throw ReadError("offset {}: an array is damaged: it claims {} numbers in {} bytes", array.offset,
                            array.count, array.bytes.size());
        inflated_size_ += array.count * item_size;
        limits::check(limits::inflated_bytes, inflated_size_);
        return &tree_.arrays.emplace_back(std::move(array));
    }

    Tree& tree_;
    std::string_view bytes_;
    size_t position_ = 0;
    size_t values_end_ = 0;
    uint64_t inflated_size_ = 0;
    std::endian order_ = std::endian::little;
};

} // namespace

bool is_binary(std::string_view start) {
    return start.starts_with(magic);
}

void parse_binary(Tree& tree) {
    tree.binary = true;
    BinaryParser(tree).parse();
}

} // namespace rigscope::fbx
