#pragma once

#include "model/curve.h"

#include <span>

namespace rigscope::fbx {

/// A key's flags, as FBX 7 stores them.
namespace key_flag {
inline constexpr uint32_t constant = 0x2;
inline constexpr uint32_t linear = 0x4;
inline constexpr uint32_t cubic = 0x8;
inline constexpr uint32_t constant_takes_next = 0x100;
inline constexpr uint32_t tcb = 0x200;
inline constexpr uint32_t given_slopes = 0x400;
inline constexpr uint32_t flat_beside_equal = 0x1000;
inline constexpr uint32_t time_independent = 0x2000;
inline constexpr uint32_t no_overshoot = 0x4000;
inline constexpr uint32_t weighted_out = 0x1000000;
inline constexpr uint32_t weighted_next_in = 0x2000000;
} // namespace key_flag

/// A key as both versions store it: it describes the segment that leaves it.
struct StoredKey {
    double tick = 0;
    double value = 0;
    uint32_t flags = key_flag::linear;
    /// The slope out and the next key's slope in, in units a second. On an automatic key they are percentages
    /// that bias the slopes, and on a TCB key they are tension and continuity, followed by bias.
    glm::dvec3 data{0};
    glm::dvec2 weights{1.0 / 3}; ///< out, and the next key's in
};

/// Works out every key's tangents.
std::vector<CurveKey> resolve_keys(std::span<const StoredKey> stored, double ticks_per_second);

} // namespace rigscope::fbx
