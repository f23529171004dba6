#include "errors/assert.h"

#include <cstdio>
#include <cstdlib>

namespace rigscope {

void assertion_failed(const char* file, int line, std::string_view promise) {
    std::fputs(std::format("rigscope: {}:{}: assertion failed: {}\n", file, line, promise).c_str(), stderr);
    std::abort();
}

} // namespace rigscope
