#include "os/charset.h"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace rigscope::os {
namespace {

const char* iconv_name(Charset charset) {
    switch (charset) {
    case Charset::Windows1252: return "CP1252";
    case Charset::ShiftJis: return "CP932";
    case Charset::Utf16: return "UTF-16";
    }
    return "";
}

} // namespace

std::string decode(std::string_view bytes, Charset charset) {
    iconv_t converter = iconv_open("UTF-8", iconv_name(charset));
    if (reinterpret_cast<intptr_t>(converter) == -1)
        throw std::system_error(errno, std::generic_category(), std::string("iconv lacks ") + iconv_name(charset));
    constexpr size_t max_growth = 3; // UTF-8 bytes for one input byte
    const size_t unit_size = charset == Charset::Utf16 ? 2 : 1;
    std::string output(bytes.size() * max_growth, '\0');
    char* input_cursor = const_cast<char*>(bytes.data()); // iconv only reads it
    char* output_cursor = output.data();
    size_t input_size = bytes.size() / unit_size * unit_size;
    size_t output_size = output.size();
    while (input_size > 0 &&
           iconv(converter, &input_cursor, &input_size, &output_cursor, &output_size) == static_cast<size_t>(-1)) {
        output_cursor = std::ranges::copy(replacement_character, output_cursor).out;
        output_size -= replacement_character.size();
        input_cursor += unit_size;
        input_size -= unit_size;
    }
    iconv_close(converter);
    output.resize(output.size() - output_size);
    return output;
}

} // namespace rigscope::os
