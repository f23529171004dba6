#pragma once

#include "errors/result.h"

#include <string_view>

// Assertions are for a programmer's mistakes, never for bad input, which gets a Result. They are compiled in every
// build, and run only in those of the tests and the fuzzer.
namespace rigscope {

#ifdef RIGSCOPE_ASSERTIONS
inline constexpr bool assertions_on = true;
#else
inline constexpr bool assertions_on = false;
#endif

/// Writes the place and the broken promise to standard error, and aborts.
[[noreturn]] void assertion_failed(const char* file, int line, std::string_view promise);

inline void assert_success(const char* file, int line, const Result<>& result) {
    if (!result)
        assertion_failed(file, line, result.error().message);
}

} // namespace rigscope

#define RIGSCOPE_ASSERT(condition)                                                                                     \
    (!::rigscope::assertions_on || (condition) ? void() : ::rigscope::assertion_failed(__FILE__, __LINE__, #condition))

/// For a check that gives a Result, such as `validate`. It reports the error's message.
#define RIGSCOPE_ASSERT_SUCCESS(result)                                                                                \
    (::rigscope::assertions_on ? ::rigscope::assert_success(__FILE__, __LINE__, (result)) : void())
