#include "import/gltf/file.h"

#include "base/base64.h"
#include "base/encoding.h"
#include "base/files.h"
#include "base/text.h"
#include "import/gltf/meshopt.h"
#include "import/limits.h"
#include "import/parsing.h"
#include "import/textures/finder.h"
#include "os/path.h"

#include <nlohmann/json.hpp>

namespace rigscope::gltf {
namespace {

constexpr std::string_view glb_magic = "glTF";

/// Copying and printing JSON recurse.
void check_nesting(std::string_view text) {
    constexpr int deepest = 256;
    int depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"')
            in_string = !in_string;
        else if (in_string)
            i += c == '\\' ? 1 : 0;
        else if (c == ']' || c == '}')
            --depth;
        else if ((c == '[' || c == '{') && ++depth > deepest)
            throw ReadError("line {}: its JSON is nested more than {} deep", line_at(text, i), deepest);
    }
}

Json parse_json(std::string_view bytes, bool ends_the_file) {
    const std::string text = decode_text_file(std::string(bytes));
    check_nesting(text);
    try {
        return Json::parse(text);
    } catch (const Json::parse_error& error) {
        if (error.byte > text.size() && ends_the_file)
            throw CutShort(std::format("line {}", line_at(text, text.size())));
        const size_t offset = std::min(error.byte, text.size());
        throw ReadError("line {}: its JSON is not valid, at byte {}", line_at(text, offset), offset);
    } catch (const Json::out_of_range&) {
        throw ReadError("its JSON has a number that is too large");
    }
}

} // namespace

File::File(std::string bytes, std::filesystem::path path, OnMoreInput on_more_input)
    : bytes_(std::move(bytes)), path_(std::move(path)), on_more_input_(std::move(on_more_input)) {
    const bool is_binary = glb_magic.starts_with(std::string_view(bytes_).substr(0, glb_magic.size()));
    const std::string_view text = is_binary ? split_glb() : bytes_;
    if (is_version_1_)
        return;
    json_ = std::make_unique<Json>(parse_json(text, !is_binary));
    root_ = {json_.get(), ""};
    // Version 1 keeps its things by name, and need not state its version.
    const Item version = root_["asset"]["version"];
    const Item nodes = root_["nodes"];
    is_version_1_ = (nodes && nodes.json().is_object()) ||
                    (version && version.json().is_string() && version.text().starts_with('1'));
}

File::~File() = default;

/// Returns the JSON chunk.
std::string_view File::split_glb() {
    constexpr size_t header_size = 12;
    constexpr size_t chunk_header_size = 8;
    const auto cut_short = [&] { return CutShort(std::format("byte {}", bytes_.size())); };
    if (bytes_.size() < header_size)
        throw cut_short();
    const auto version = load<uint32_t>(&bytes_[4]);
    const auto length = load<uint32_t>(&bytes_[8]);
    is_version_1_ = version == 1;
    if (is_version_1_)
        return {};
    if (version != 2)
        throw ReadError("it is a .glb of version {}, and only 1 and 2 are read", version);
    if (length > bytes_.size())
        throw cut_short();

    std::optional<std::string_view> text;
    for (size_t at = header_size; at + chunk_header_size <= length;) {
        const auto size = load<uint32_t>(&bytes_[at]);
        const std::string_view type(&bytes_[at + 4], 4);
        at += chunk_header_size;
        if (size > bytes_.size() - at)
            throw cut_short();
        const std::string_view chunk = std::string_view(bytes_).substr(at, size);
        if (type == "JSON" && !text)
            text = chunk;
        else if (type == std::string_view("BIN\0", 4) && !binary_chunk_)
            binary_chunk_ = chunk;
        at += size;
    }
    if (!text)
        throw ReadError("it is a .glb with no JSON chunk");
    return *text;
}

Item File::entry(std::string_view list, const Item& index) const {
    const Item entries = root_[list];
    return entries.at(index.index_in(entries));
}

std::string_view File::view(const Item& index) {
    const Item view = entry("bufferViews", index);
    const Item packed = view.extension("EXT_meshopt_compression");
    if (!packed)
        return range(view);
    if (!inflated_views_.contains(index.whole())) {
        const std::string_view bytes = range(packed);
        count_input(meshopt_inflated_size(packed, bytes));
        inflated_views_[index.whole()] = inflate_meshopt(packed, bytes);
    }
    return inflated_views_[index.whole()];
}

void File::count_input(uint64_t bytes) {
    limits::check(limits::inflated_bytes, input_bytes_ += bytes);
    if (on_more_input_)
        on_more_input_(bytes);
}

std::string_view File::range(const Item& view) {
    const std::string_view bytes = buffer(view["buffer"]);
    const uint64_t offset = view["byteOffset"].whole(0);
    const uint64_t length = view["byteLength"].whole();
    if (offset + length > bytes.size())
        view.refuse("it ends at byte {}, and its buffer has only {}", offset + length, bytes.size());
    return bytes.substr(offset, length);
}

std::string_view File::buffer(const Item& index) {
    const Item buffer = entry("buffers", index);
    const Item uri = buffer["uri"];
    if (!uri) {
        if (index.whole() != 0 || !binary_chunk_)
            buffer.refuse("it has no uri, and no binary chunk holds it");
        return *binary_chunk_;
    }
    if (!buffers_.contains(index.whole())) {
        std::optional<std::string> data = data_of_uri(uri.text());
        buffers_[index.whole()] = data ? std::move(*data) : read_buffer_file(buffer);
    }
    return buffers_[index.whole()];
}

// Unlike a texture it is not searched for: another model's scene.bin would give a wrong shape, and no error.
std::string File::read_buffer_file(const Item& buffer) {
    const std::string uri = buffer["uri"].text();
    TextureFinder finder(path_, {});
    std::optional<std::filesystem::path> path = finder.find_as_named(percent_decoded(uri));
    path = path ? path : finder.find_as_named(uri);
    if (!path)
        buffer.refuse("its file '{}' was not found, or is no ordinary local file", percent_decoded(uri));

    const uint64_t length = buffer["byteLength"].whole();
    std::error_code unknown;
    if (const uintmax_t size = std::filesystem::file_size(*path, unknown); size < length)
        buffer.refuse("{} is cut short: it has {} bytes of {}", shown(*path), size, length);
    count_input(length);
    Result<std::string> bytes = read_file(*path, length);
    if (!bytes)
        buffer.refuse("{}", bytes.error().message);
    other_files_.push_back(os::path_to_utf8(*path));
    return std::move(*bytes);
}

std::optional<std::string> data_of_uri(std::string_view uri) {
    const size_t comma = uri.find(',');
    if (comma == std::string_view::npos || !equal_ignoring_case(uri.substr(0, 5), "data:"))
        return std::nullopt;
    const std::string_view data = uri.substr(comma + 1);
    if (!contains_ignoring_case(uri.substr(0, comma), ";base64"))
        return percent_decoded(std::string(data));
    return !data.contains('%') ? decode_base64(data) : decode_base64(percent_decoded(std::string(data)));
}

} // namespace rigscope::gltf
