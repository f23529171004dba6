#include "os/charset.h"

#include "os/windows/system.h"

#include <algorithm>

namespace rigscope::os {
namespace {

std::wstring read_utf16(std::string_view bytes) {
    const size_t high = bytes.starts_with("\xFE\xFF") ? 0 : 1;
    std::wstring units;
    for (size_t i = 0; i + 1 < bytes.size(); i += 2)
        units += static_cast<wchar_t>(static_cast<uint8_t>(bytes[i + high]) << 8U |
                                      static_cast<uint8_t>(bytes[i + 1 - high]));
    return units.substr(units.starts_with(L'\xFEFF') ? 1 : 0);
}

std::wstring read_code_page(std::string_view bytes, UINT code_page) {
    const auto size = static_cast<int>(bytes.size());
    std::wstring units(bytes.size(), L'\0');
    const bool is_valid = MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, bytes.data(), size, nullptr, 0) > 0;
    units.resize(static_cast<size_t>(MultiByteToWideChar(code_page, 0, bytes.data(), size, units.data(), size)));
    // Windows maps unassigned bytes to control and private-use characters, and invalid Shift-JIS to a middle dot.
    const auto is_substitute = [&](wchar_t unit) {
        return (unit >= 0x80 && unit <= 0x9F) || (unit >= 0xF8F0 && unit <= 0xF8F3) || (!is_valid && unit == 0x30FB);
    };
    std::ranges::replace_if(units, is_substitute, L'\xFFFD');
    return units;
}

} // namespace

std::string decode(std::string_view bytes, Charset charset) {
    return from_wide(charset == Charset::Utf16 ? read_utf16(bytes)
                                               : read_code_page(bytes, charset == Charset::ShiftJis ? 932 : 1252));
}

} // namespace rigscope::os
