#pragma once

#include "scene/scene.h"

// Layered loops of different lengths are seldom all at their ends when the timeline is. So that they do not pop as it
// wraps, each begins the next lap where it had got to. A paused scene is always in its first lap.
namespace rigscope {

/// The instance's program as it plays in the clock's lap.
Program program_in_lap(const Instance& instance, const Clock& clock);

/// The scene with those programs, or nothing if they are its own.
std::optional<Scene> scene_in_lap(const Scene& scene);

/// When a looping clip begins again, or turns round, within a stretch of time. Empty if that is more than `most` times.
std::vector<double> cycle_times(const Timing& timing, double duration_seconds, const TimeRange& within, size_t most);

} // namespace rigscope
