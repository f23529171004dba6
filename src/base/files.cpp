#include "base/files.h"

#include "base/encoding.h"
#include "base/text.h"
#include "base/utf8.h"
#include "os/file.h"
#include "os/path.h"

namespace rigscope {
namespace {

namespace fs = std::filesystem;

constexpr char32_t escaped_byte_base = 0xF700; // in Unicode's private use area

bool is_escaped_byte(char32_t character) {
    return character >= escaped_byte_base + 0x80 && character <= escaped_byte_base + 0xFF;
}

/// Whether `path_from_text` would give these very bytes back.
bool stands_for_itself(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::optional<char32_t> character = take_character(bytes);
        if (!character || is_escaped_byte(*character))
            return false;
    }
    return true;
}

} // namespace

Result<std::string> read_file(const fs::path& path, size_t most) {
    Result<std::string> bytes = os::read_file(path, most);
    if (!bytes)
        return fail("{}: {}", shown(path), bytes.error().message);
    return bytes;
}

Result<> write_file(const fs::path& path, std::string_view bytes) {
    if (const Result<> written = os::write_file(path, bytes); !written)
        return fail("{}: cannot write it: {}", shown(path), written.error().message);
    return {};
}

std::string lower_extension(const fs::path& path) {
    return to_lower(os::path_to_utf8(path.extension()));
}

std::string shown(const fs::path& path) {
    return printable(decode_string(os::path_to_native_utf8(path)));
}

std::string decode_path(const fs::path& path) {
    return decode_string(os::path_to_utf8(path));
}

std::string path_to_text(const fs::path& path) {
    std::string bytes = os::path_to_utf8(path);
    if (stands_for_itself(bytes))
        return bytes;
    std::string text;
    for (const char byte : bytes) {
        if (is_ascii(byte))
            text += byte;
        else
            append_character(text, escaped_byte_base + static_cast<unsigned char>(byte));
    }
    return text;
}

fs::path path_from_text(std::string_view text) {
    std::string bytes;
    while (!text.empty()) {
        const std::string_view rest = text;
        const char32_t character = take_code_point(text);
        if (is_escaped_byte(character))
            bytes += static_cast<char>(character - escaped_byte_base);
        else
            bytes += rest.substr(0, rest.size() - text.size());
    }
    return os::path_from_utf8(bytes);
}

fs::path full_path(const fs::path& path) {
    return os::full_path(path);
}

fs::path real_path(const fs::path& path) {
    return full_path(os::follow_links(path));
}

} // namespace rigscope
