#pragma once

#include "import/parsing.h"
#include "import/read_error.h"

#include <glm/glm.hpp>

#include <string>
#include <string_view>

namespace rigscope {

/// Reads little-endian values one after another. Each call throws CutShort if the bytes end too early.
class ByteCursor {
public:
    explicit ByteCursor(std::string_view bytes, uint64_t start = 0) : bytes_(bytes) { take(start); }

    std::string_view take(uint64_t size) {
        if (size > bytes_.size() - at_)
            throw CutShort(std::format("offset {}", bytes_.size()));
        at_ += size;
        return bytes_.substr(at_ - size, size);
    }

    template <typename T>
    T read() {
        return load<T>(take(sizeof(T)).data());
    }

    glm::vec3 vector() { return {read<float>(), read<float>(), read<float>()}; }

    /// A field of this size, up to its first zero.
    std::string padded_text(size_t size) {
        const std::string_view field = take(size);
        return std::string(field.substr(0, field.find('\0')));
    }

private:
    std::string_view bytes_;
    size_t at_ = 0;
};

} // namespace rigscope
