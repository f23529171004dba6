#pragma once

#include "load/transfer.h"

#include <algorithm>

namespace rigscope {

inline std::string bytes_of(const Model& model) {
    std::string bytes;
    send_model(model, [&](std::string_view part) { bytes += part; });
    return bytes;
}

inline std::optional<Model> received_from(std::string_view bytes) {
    return receive_model([&](std::span<char> buffer) {
        if (bytes.size() < buffer.size())
            return false;
        std::ranges::copy(bytes.substr(0, buffer.size()), buffer.begin());
        bytes.remove_prefix(buffer.size());
        return true;
    });
}

} // namespace rigscope
