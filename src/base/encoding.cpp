#include "base/encoding.h"

#include "base/utf8.h"
#include "os/charset.h"

#include <algorithm>
#include <array>
#include <vector>

namespace rigscope {
namespace {

/// Latin-1 has no characters at 0x81 to 0x9F, the lead bytes of kana and of the common kanji. uchardet and ICU cannot
/// replace this test: they need sentences, and misread a file whose only such text is a name like "Tür" or "髪.bmp".
bool is_shift_jis(std::string_view bytes) {
    const auto is_lead_byte = [](unsigned char byte) { return byte >= 0x81 && byte <= 0x9F; };
    const auto is_half_width_kana = [](unsigned char byte) { return byte >= 0xA6 && byte <= 0xDF; };
    return (std::ranges::any_of(bytes, is_lead_byte) ||
            std::ranges::search_n(bytes, 3, true, {}, is_half_width_kana)) &&
           !os::decode(bytes, os::Charset::ShiftJis).contains(os::replacement_character);
}

} // namespace

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        if (!take_character(text))
            return false;
    }
    return true;
}

void decode_strings(std::span<std::string* const> strings) {
    std::vector<std::string*> legacy_strings;
    std::string sample;
    for (std::string* text : strings) {
        if (!is_utf8(*text)) {
            legacy_strings.push_back(text);
            sample += *text + '\n';
        }
    }
    const os::Charset charset = is_shift_jis(sample) ? os::Charset::ShiftJis : os::Charset::Windows1252;
    for (std::string* text : legacy_strings)
        *text = os::decode(*text, charset);
}

std::string decode_string(std::string bytes) {
    decode_strings(std::array{&bytes});
    return bytes;
}

std::string decode_text_file(std::string bytes) {
    return decode_string(without_byte_order_mark(std::move(bytes)));
}

std::string without_byte_order_mark(std::string bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return os::decode(bytes, os::Charset::Utf16);
    if (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.erase(0, 3);
    return bytes;
}

} // namespace rigscope
