#include "base/base64.h"

#include <array>
#include <cstdint>

namespace rigscope {

std::string decode_base64(std::string_view text) {
    static constexpr std::array<int8_t, 256> digits = [] {
        constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int8_t, 256> table{};
        table.fill(-1);
        for (size_t i = 0; i < alphabet.size(); ++i)
            table.at(static_cast<unsigned char>(alphabet[i])) = static_cast<int8_t>(i);
        return table;
    }();
    std::string bytes;
    uint32_t bits = 0;
    unsigned bit_count = 0;
    for (const char letter : text) {
        if (digits[static_cast<unsigned char>(letter)] < 0)
            continue;
        bits = bits << 6U | static_cast<uint8_t>(digits[static_cast<unsigned char>(letter)]);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes += static_cast<char>(bits >> bit_count);
        }
    }
    return bytes;
}

} // namespace rigscope
