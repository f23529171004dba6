#include "base/json_text.h"

#include "base/float_json.h"

namespace rigscope {

std::string json_string(std::string_view text) {
    return FloatJson(text).dump(-1, ' ', false, FloatJson::error_handler_t::replace);
}

std::string json_numbers(std::span<const float> numbers) {
    return float_array(numbers).dump();
}

} // namespace rigscope
