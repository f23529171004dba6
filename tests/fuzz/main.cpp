#include "targets.h"

#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    static const char* const target = std::getenv("RIGSCOPE_FUZZ");
    rigscope::fuzz::run_target(target != nullptr ? target : "", {reinterpret_cast<const char*>(bytes), size});
    return 0;
}
