#include "retarget/feet.h"

#include <algorithm>
#include <cmath>

namespace rigscope::retarget {
namespace {

constexpr float planted = 0.5F;
/// In legs. A foot that shuffles farther without being lifted is let go, or the legs would cross.
constexpr float most_hold = 0.15F;
/// Beyond this a leg would no longer be making the source's movement.
constexpr float most_turn_radians = glm::radians(20.0F);

glm::vec3 gap_of(const Footing& footing) {
    return across(footing.ankle - footing.source_ankle, upward);
}

/// The gap to keep during one stand.
glm::vec3 gap_during(std::span<const Footing> footings, size_t first, size_t end) {
    if (first == 0 || end == footings.size())
        return gap_of(first == 0 ? footings.front() : footings.back());
    glm::vec3 sum(0);
    for (size_t i = first; i < end; ++i)
        sum += gap_of(footings[i]);
    return sum / static_cast<float>(end - first);
}

std::array<glm::quat, 2> turns_to_reach(const Footing& leg, const glm::vec3& goal, const glm::vec3& knee_front) {
    const float thigh = glm::distance(leg.hip, leg.knee);
    const float shin = glm::distance(leg.knee, leg.ankle);
    const float distance = std::clamp(glm::distance(leg.hip, goal), std::abs(thigh - shin), thigh + shin);
    if (!(distance > 1e-4F))
        return {no_rotation, no_rotation};
    const glm::vec3 line = unit(leg.ankle - leg.hip);
    const glm::quat aimed = swing(line, goal - leg.hip);
    // The knee goes on pointing as it did. One that is straight, or nearly, points to the front.
    const glm::vec3 bulge = across(leg.knee - leg.hip, line);
    const float ahead = glm::dot(bulge, knee_front);
    const glm::vec3 pole = unit(bulge + across(knee_front, line) * (ahead < -0.1F ? 0 : std::max(0.0F, 0.06F - ahead)));
    const float along = (thigh * thigh - shin * shin + distance * distance) / (2 * distance);
    const glm::vec3 knee = line * along + pole * std::sqrt(std::max(0.0F, thigh * thigh - along * along));
    return {aimed * swing(leg.knee - leg.hip, knee), aimed * swing(leg.ankle - leg.knee, line * distance - knee)};
}

/// A foot leaves the ground within a frame or two, and its correction must not go as fast.
void spread_contact(std::span<Footing> footings, std::span<const double> times_seconds) {
    constexpr double fade_seconds = 0.25;
    const auto fade = [&](size_t from, size_t to) {
        const auto loss = static_cast<float>(std::abs(times_seconds[to] - times_seconds[from]) / fade_seconds);
        footings[to].contact = std::max(footings[to].contact, footings[from].contact - loss);
    };
    for (size_t i = 1; i < footings.size(); ++i)
        fade(i - 1, i);
    for (size_t i = footings.size() - 1; i > 0; --i)
        fade(i, i - 1);
}

/// At both ends of the clip a foot keeps its place along the ground, so that a loop stays one.
void set_goals(std::span<Footing> footings, std::span<const double> times_seconds) {
    std::vector<glm::vec3> holds(footings.size(), glm::vec3(0));
    const auto ease_between = [&](size_t from, size_t to) {
        for (size_t i = from + 1; i < to; ++i) {
            const double share = (times_seconds[i] - times_seconds[from]) / (times_seconds[to] - times_seconds[from]);
            holds[i] = glm::mix(holds[from], holds[to], glm::smoothstep(0.0F, 1.0F, static_cast<float>(share)));
        }
    };
    size_t last_held = 0;
    for (size_t first = 0; first < footings.size(); ++first) {
        size_t end = first;
        while (end < footings.size() && footings[end].contact > planted)
            ++end;
        if (end == first)
            continue;
        const glm::vec3 gap = gap_during(footings, first, end);
        for (size_t i = first; i < end; ++i) {
            const glm::vec3 hold = gap - gap_of(footings[i]);
            holds[i] = unit(hold) * std::min(glm::length(hold), most_hold);
        }
        ease_between(last_held, first);
        last_held = end - 1;
        first = end;
    }
    ease_between(last_held, footings.size() - 1);
    spread_contact(footings, times_seconds);

    for (size_t i = 0; i < footings.size(); ++i) {
        Footing& footing = footings[i];
        const float error = footing.source_ankle.y - footing.ankle.y;
        footing.goal = footing.ankle + holds[i] + upward * error * footing.contact;
    }
}

/// So that the planted legs keep their bend, and can reach.
float pelvis_lift(const std::array<Footing, 2>& legs) {
    float lift = 0;
    for (const Footing& leg : legs)
        lift += (leg.goal.y - leg.ankle.y) / std::max(1.0F, legs[0].contact + legs[1].contact);
    for (const Footing& leg : legs) {
        const float length = glm::distance(leg.hip, leg.knee) + glm::distance(leg.knee, leg.ankle);
        const glm::vec3 span = leg.hip - leg.goal;
        const float tallest = std::sqrt(std::max(0.0F, length * length - span.x * span.x - span.z * span.z));
        lift -= std::clamp(span.y + lift - tallest, 0.0F, 0.06F) * leg.contact;
    }
    return lift;
}

/// Over a tenth of a second to each side. The window narrows toward the ends, which stay as they are.
std::vector<float> smoothed(std::span<const float> values, std::span<const double> times_seconds) {
    const ptrdiff_t count = std::ssize(values);
    const ptrdiff_t widest = std::ranges::upper_bound(times_seconds, 0.101) - times_seconds.begin() - 1;
    std::vector<float> smooth(values.size(), 0);
    for (ptrdiff_t i = 0; i < count; ++i) {
        const ptrdiff_t width = std::min({widest, i, count - 1 - i}) + 1;
        for (ptrdiff_t step = 1 - width; step < width; ++step)
            smooth[i] += values[i + step] * static_cast<float>(width - std::abs(step));
        smooth[i] /= static_cast<float>(width * width);
    }
    return smooth;
}

/// Near a straight leg a hair's change of reach is a large one of the knee, which would snap. There the knee changes
/// smoothly, and the foot misses its goal by that hair, along the leg.
void soften_knees(std::span<Footing> footings, std::span<const double> times_seconds) {
    const float thigh = glm::distance(footings[0].hip, footings[0].knee);
    const float shin = glm::distance(footings[0].knee, footings[0].ankle);
    if (!(thigh * shin > 0))
        return;
    const auto bend_to = [&](const Footing& leg, const glm::vec3& end) {
        const float squared = glm::dot(end - leg.hip, end - leg.hip);
        return std::acos(std::clamp((squared - thigh * thigh - shin * shin) / (2 * thigh * shin), -1.0F, 1.0F));
    };
    std::vector<float> changes(footings.size());
    std::ranges::transform(footings, changes.begin(),
                           [&](const Footing& leg) { return bend_to(leg, leg.goal) - bend_to(leg, leg.ankle); });
    const std::vector<float> smooth = smoothed(changes, times_seconds);
    for (size_t i = 0; i < footings.size(); ++i) {
        Footing& leg = footings[i];
        const float own = bend_to(leg, leg.ankle);
        const float bend = own + glm::mix(smooth[i], changes[i], glm::smoothstep(0.4F, 0.8F, own));
        const float squared = thigh * thigh + shin * shin + 2 * thigh * shin * std::cos(std::max(bend, 0.0F));
        leg.goal = leg.hip + unit(leg.goal - leg.hip) * std::sqrt(std::max(squared, 0.0F));
    }
}

} // namespace

std::vector<float> plan_steps(std::array<std::vector<Footing>, 2>& legs, std::span<const double> times_seconds) {
    for (std::vector<Footing>& leg : legs)
        set_goals(leg, times_seconds);
    std::vector<float> lifts(times_seconds.size());
    for (size_t frame = 0; frame < lifts.size(); ++frame)
        lifts[frame] = pelvis_lift({legs[0][frame], legs[1][frame]});
    lifts = smoothed(lifts, times_seconds);
    for (std::vector<Footing>& leg : legs) {
        for (size_t frame = 0; frame < lifts.size(); ++frame) // a foot in the air goes along with the pelvis
            leg[frame].goal.y -= lifts[frame] * leg[frame].contact;
        soften_knees(leg, times_seconds);
    }
    return lifts;
}

std::array<glm::quat, 2> reach_for_goal(const Footing& leg, const glm::vec3& knee_front) {
    const auto is_small = [](const std::array<glm::quat, 2>& turns) {
        return std::min(std::abs(turns[0].w), std::abs(turns[1].w)) >= std::cos(most_turn_radians / 2);
    };
    std::array<glm::quat, 2> turns = turns_to_reach(leg, leg.goal, knee_front);
    if (is_small(turns))
        return turns;
    turns = {no_rotation, no_rotation};
    float share = 0;
    for (int halvings = 1; halvings <= 8; ++halvings) {
        const float more = share + std::ldexp(1.0F, -halvings);
        if (const auto tried = turns_to_reach(leg, glm::mix(leg.ankle, leg.goal, more), knee_front); is_small(tried)) {
            turns = tried;
            share = more;
        }
    }
    return turns;
}

} // namespace rigscope::retarget
