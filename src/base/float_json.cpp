#include "base/float_json.h"

namespace rigscope {

FloatJson float_array(std::span<const float> numbers) {
    FloatJson::array_t array;
    array.reserve(numbers.size());
    for (const float number : numbers)
        array.emplace_back(number + 0.0F); // adding 0 turns -0 into 0
    return array;
}

} // namespace rigscope
