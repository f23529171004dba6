#pragma once

#include "import/read_error.h"

#include <cstdint>

// Well above real use. Past them a file is refused at once, before memory runs out. docs/formats.md lists them.
namespace rigscope::limits {

struct Limit {
    uint64_t most;
    const char* what;
};

inline constexpr Limit file_bytes{4ULL << 30U, "bytes"};
inline constexpr Limit inflated_bytes{4ULL << 30U, "bytes once it is inflated"};
inline constexpr Limit bones{1'000'000, "bones"};
inline constexpr Limit placements{1'000'000, "instances of meshes"};
inline constexpr Limit corners{300'000'000, "corners of faces"};
inline constexpr Limit points{100'000'000, "vertices"};
inline constexpr Limit skin_weights{300'000'000, "skin weights"};
inline constexpr Limit keys{100'000'000, "keys"};

inline void check(const Limit& limit, uint64_t count) {
    if (count > limit.most)
        throw ReadError("it has {} {}, and the limit is {}", count, limit.what, limit.most);
}

} // namespace rigscope::limits
