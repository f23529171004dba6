#include "import/x/container.h"

#include "base/text.h"
#include "import/blocks/text_parser.h"
#include "import/parsing.h"

#define ZLIB_CONST
#include <zlib.h>

namespace rigscope::x {
namespace {

constexpr size_t window_size = 32768;

/// A deflate stream that may refer back to what is already inflated.
bool inflate_onto(std::string& inflated, std::string_view packed) {
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        throw std::bad_alloc();
    const size_t start = inflated.size();
    const size_t history = std::min(start, window_size);
    inflated.resize(start + 2 * window_size);
    auto* const out = reinterpret_cast<Bytef*>(inflated.data() + start);
    inflateSetDictionary(&stream, out - history, static_cast<uInt>(history));
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = out;
    stream.avail_out = 2 * window_size;
    const int status = inflate(&stream, Z_SYNC_FLUSH);
    inflated.resize(start + stream.total_out);
    inflateEnd(&stream);
    return status == Z_STREAM_END || status == Z_OK;
}

/// MSZIP: the whole size, then pieces, each with its two sizes, "CK" and a deflate stream.
std::string inflate_mszip(std::string_view bytes) {
    const auto require = [&](size_t end) {
        if (end > bytes.size())
            throw CutShort(std::format("offset {}", bytes.size()));
    };
    require(header_size + 4);
    const size_t stated_size = load<uint32_t>(bytes.data() + header_size); // with the header
    std::string inflated;
    for (size_t at = header_size + 4; header_size + inflated.size() < stated_size;) {
        require(at + 6);
        const size_t size = load<uint16_t>(bytes.data() + at + 2);
        require(at + 4 + size);
        if (size < 2 || bytes.substr(at + 4, 2) != "CK" || !inflate_onto(inflated, bytes.substr(at + 6, size - 2)))
            throw ReadError("offset {}: the compressed data is damaged", at);
        at += 4 + size;
    }
    return inflated;
}

} // namespace

bool recognizes(std::string_view start) {
    return equal_ignoring_case(start.substr(0, 4), "xof ");
}

blocks::Block parse(std::string_view bytes) {
    if (bytes.size() < header_size)
        throw CutShort(std::format("offset {}", bytes.size()));
    const std::string encoding = to_lower(trim(bytes.substr(8, 4)));
    const bool compressed = encoding == "tzip" || encoding == "bzip";
    if (!compressed && encoding != "txt" && encoding != "bin")
        throw ReadError("the header names an unknown encoding, '{}'", encoding);

    const std::string inflated = compressed ? inflate_mszip(bytes) : "";
    const std::string_view body = compressed ? inflated : bytes.substr(header_size);
    return encoding[0] == 't' ? blocks::parse_text(body) : parse_binary(body, bytes.substr(12, 4) == "0064");
}

} // namespace rigscope::x
