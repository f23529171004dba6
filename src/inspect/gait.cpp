#include "inspect/gait.h"

#include "inspect/clip_poses.h"
#include "inspect/foot_paths.h"

#include <algorithm>
#include <cmath>

// Lengths are in legs here, until they are put into a Gait.
namespace rigscope {
namespace {

constexpr float down_clearance = 0.035F;
/// Slower than this, a foot or the ground is standing still.
constexpr float still_speed = 0.1F;

using StepRun = std::pair<size_t, size_t>; ///< the first step, and the one after the last

template <typename Holds>
std::vector<StepRun> runs_where(size_t count, const Holds& holds) {
    std::vector<StepRun> runs;
    for (size_t step = 0; step < count; ++step) {
        if (!holds(step))
            continue;
        if (runs.empty() || runs.back().second != step)
            runs.emplace_back(step, step);
        ++runs.back().second;
    }
    return runs;
}

size_t lowest_foot(const FootPaths& paths, size_t step) {
    const auto clearance = [&](const std::vector<FootStep>& foot) { return foot[step].clearance; };
    return std::ranges::min_element(paths.feet, {}, clearance) - paths.feet.begin();
}

bool keeps_pace(const glm::vec3& velocity, const glm::vec3& ground) {
    return glm::distance(velocity, ground) < std::max(0.4F, 0.6F * glm::length(ground));
}

/// The one at which half of the distance has been covered, going from the slowest to the fastest.
glm::vec3 median_by_distance(std::vector<glm::vec3> velocities) {
    std::ranges::sort(velocities, {}, [](const glm::vec3& velocity) { return glm::length(velocity); });
    float half = 0;
    for (const glm::vec3& velocity : velocities)
        half += glm::length(velocity) / 2;
    for (const glm::vec3& velocity : velocities) {
        half -= glm::length(velocity);
        if (half <= 0)
            return velocity;
    }
    return velocities.back();
}

/// How the lowest foot usually moves while it is down: not at all, unless the clip walks in place or slides. Nothing if
/// the feet do not agree on that.
std::optional<glm::vec3> usual_foot_velocity(const FootPaths& paths) {
    std::vector<glm::vec3> velocities;
    for (size_t step = 0; step < paths.step_count(); ++step) {
        if (const FootStep& foot = paths.feet[lowest_foot(paths, step)][step]; foot.clearance < down_clearance)
            velocities.push_back(foot.velocity);
    }
    if (velocities.empty())
        return std::nullopt;
    glm::vec3 median(0);
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::sort(velocities, {}, [&](const glm::vec3& velocity) { return velocity[axis]; });
        median[axis] = (velocities[(velocities.size() - 1) / 2][axis] + velocities[velocities.size() / 2][axis]) / 2;
    }
    const auto agreeing =
        std::ranges::count_if(velocities, [&](const glm::vec3& one) { return keeps_pace(one, median); });
    if (5 * agreeing < 2 * std::ssize(velocities))
        return std::nullopt;
    // A run's contacts are so brief that many of their steps are landings and lift-offs, which are slower.
    if (glm::length(median) > 1 && 5 * velocities.size() < 3 * paths.step_count()) {
        std::erase_if(velocities, [&](const glm::vec3& one) { return glm::dot(one, median) <= 0; });
        return velocities.empty() ? median : median_by_distance(std::move(velocities));
    }
    return glm::length(median) < 0.5F * still_speed ? glm::vec3(0) : median;
}

/// The root's places along the ground at even times, in the model's units. A straight walk has only its two ends, and
/// a wandering one a place each half second, so that no sway counts as travel.
std::vector<glm::vec3> root_places(const Instance& instance, int clip, const glm::vec3& up) {
    const ListedClip& listed = instance.library->clips[clip];
    if (listed.travel.bone == none)
        return {glm::vec3(0), glm::vec3(0)};
    const double duration = listed.clip->duration_seconds;
    const int pieces = listed.travel.wanders ? static_cast<int>(std::clamp(std::round(2 * duration), 1.0, 1e4)) : 1;
    std::vector<glm::vec3> places;
    Pose pose;
    for (int piece = 0; piece <= pieces; ++piece) {
        pose_clip(instance, {clip}, duration * piece / pieces, pose);
        const glm::vec3& pivot = pose.world.pivots[listed.travel.bone];
        places.push_back(pivot - up * glm::dot(pivot, up));
    }
    return places;
}

/// The mean speed along those places, over a ground that moves.
double speed_over(std::span<const glm::vec3> places, double duration_seconds, const glm::vec3& ground) {
    const glm::vec3 passed = ground * static_cast<float>(duration_seconds / static_cast<double>(places.size() - 1));
    double length = 0;
    for (size_t i = 1; i < places.size(); ++i)
        length += glm::distance(places[i] - places[i - 1], passed);
    return duration_seconds > 0 && std::isfinite(length) ? length / duration_seconds : 0;
}

bool is_planted(const FootStep& foot) {
    return foot.clearance < down_clearance && glm::length(foot.slip) < still_speed;
}

/// How far the foot slides during these steps, in which it is flat and moving; 0 if that is no fault.
float slide_during(const FootPaths& paths, size_t foot, const StepRun& run, bool travels) {
    const auto steps = std::span(paths.feet[foot]).subspan(run.first, run.second - run.first);
    const double seconds = static_cast<double>(steps.size()) * paths.step_seconds;
    glm::vec3 moved(0);
    size_t supported = 0;
    for (size_t step = run.first; step < run.second; ++step) {
        moved += paths.feet[foot][step].slip * static_cast<float>(paths.step_seconds);
        const auto carries = [&](const std::vector<FootStep>& other) { return is_planted(other[step]); };
        supported += std::ranges::any_of(paths.feet, carries) ? 1 : 0;
    }
    const float distance = glm::length(moved);
    const auto [low, high] = std::ranges::minmax(steps, {}, &FootStep::height);
    const glm::vec3 hips_move = paths.hips[run.second] - paths.hips[run.first];
    const float hips_rise = glm::dot(hips_move, paths.up);
    if (high.height - low.height > 0.04F || hips_rise < -0.25F) // a body that falls is not standing on it
        return 0;
    // While another foot carries the body, a short shuffle is only a low step.
    if (5 * supported >= 4 * steps.size())
        return seconds > 0.29 && distance > 0.15F ? distance : 0;
    // Where the travel was taken out, the feet move under hips that stay, and the game's own travel makes up for it.
    const bool is_dragged = glm::distance(moved, hips_move - paths.up * hips_rise) < 0.5F * distance;
    return seconds > 0.19 && distance > 0.08F && (travels || is_dragged) ? distance : 0;
}

struct Going {
    glm::vec3 ground{0}; ///< its velocity, which only a walk in place has
    bool travels = false;
    bool climbs = false; ///< it may stand on something above the floor
};

FootGait gait_of_foot(const FootPaths& paths, size_t foot, const Going& going, const Legs& legs) {
    const std::vector<FootStep>& steps = paths.feet[foot];
    const auto contact_of = [&](const StepRun& run, float slide) {
        return Contact{static_cast<double>(run.first) * paths.step_seconds,
                       static_cast<double>(run.second) * paths.step_seconds, slide * legs.length};
    };
    const bool in_place = going.ground != glm::vec3(0);
    const auto drifts = [&](size_t step) {
        return !in_place && steps[step].clearance < down_clearance && steps[step].tilt_speed < 0.25F &&
               glm::length(steps[step].slip) >= still_speed;
    };
    FootGait gait{.bone = legs.feet[foot].bones[0]};
    std::vector<bool> slides(steps.size(), false);
    for (const StepRun& run : runs_where(steps.size(), drifts)) {
        if (const float slide = slide_during(paths, foot, run, going.travels); slide > 0) {
            gait.slides.push_back(contact_of(run, slide));
            std::fill(slides.begin() + run.first, slides.begin() + run.second, true);
        }
    }

    const auto touches = [&](size_t step) {
        const FootStep& now = steps[step];
        const bool stands_higher = going.climbs && now.tilt_speed < still_speed && glm::length(now.slip) < still_speed;
        return slides[step] || stands_higher ||
               (now.clearance < 2 * down_clearance && keeps_pace(in_place ? now.velocity : now.slip, going.ground));
    };
    const auto touches_or_flickers = [&](size_t step) {
        return touches(step) || (step > 0 && step + 1 < steps.size() && touches(step - 1) && touches(step + 1));
    };
    for (const StepRun& run : runs_where(steps.size(), touches_or_flickers)) {
        if (in_place || run.second - run.first > 1)
            gait.contacts.push_back(contact_of(run, 0));
    }
    return gait;
}

} // namespace

Gait measure_gait(const Instance& instance, const Legs& legs, int clip) {
    const ListedClip& listed = instance.library->clips[clip];
    const double duration = listed.clip->duration_seconds;
    const double meters = instance.model->source.meters_per_unit;
    const glm::vec3 up = legs.feet.empty() ? direction_of(instance.model->source.up) : legs.up;
    const std::vector<glm::vec3> places = root_places(instance, clip, up);
    const double root_speed = speed_over(places, duration, glm::vec3(0));
    Gait gait{.root_speed = root_speed * meters};
    const std::optional<FootPaths> paths = trace_feet(instance, legs, clip);
    if (!paths)
        return gait;

    Going going{.travels = root_speed > still_speed * legs.length, .climbs = listed.travel.wanders};
    if (const std::optional<glm::vec3> usual = usual_foot_velocity(*paths)) {
        gait.ground_speed = speed_over(places, duration, *usual * legs.length) * meters;
        if (glm::length(*usual) > still_speed && root_speed < 0.25 * glm::length(*usual) * legs.length)
            going.ground = *usual;
    }
    gait.ground_velocity = going.ground * legs.length;
    for (size_t foot = 0; foot < legs.feet.size(); ++foot)
        gait.feet.push_back(gait_of_foot(*paths, foot, going, legs));
    return gait;
}

std::vector<Gait> measure_gaits(const Instance& instance) {
    const Legs legs = instance.library->clips.empty() ? Legs() : find_legs(instance);
    std::vector<Gait> gaits(instance.library->clips.size());
    for (int clip = 0; clip < std::ssize(gaits); ++clip)
        gaits[clip] = measure_gait(instance, legs, clip);
    return gaits;
}

std::string describe_speeds(const Gait& gait) {
    const auto speed = [](double value) {
        return value >= 999.5 ? std::format("{:.0f} m/s", value) : std::format("{:.3g} m/s", value);
    };
    if (gait.ground_speed)
        return std::format("ground {}, root {}", speed(*gait.ground_speed), speed(gait.root_speed));
    return gait.root_speed > 0 ? std::format("root {}", speed(gait.root_speed)) : "";
}

} // namespace rigscope
