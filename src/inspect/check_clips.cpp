#include "base/text.h"
#include "inspect/checks.h"
#include "inspect/measure.h"
#include "inspect/pops.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

/// A finding, and how it compares with others of its kind.
using Ranked = std::pair<float, Finding>;

/// A ruined clip could have one on every frame.
void add_the_worst(std::vector<Ranked> ranked, Findings& findings) {
    constexpr size_t most_in_a_clip = 50;
    const size_t left_out = ranked.size() - std::min(ranked.size(), most_in_a_clip);
    std::ranges::stable_sort(ranked, std::greater(), &Ranked::first);
    ranked.erase(ranked.end() - static_cast<ptrdiff_t>(left_out), ranked.end());
    std::ranges::stable_sort(ranked, {}, [](const Ranked& one) { return one.second.moment->frame; });
    for (Ranked& one : ranked)
        findings.push_back(std::move(one.second));
    if (left_out > 0)
        findings.back().message += std::format("; the clip has {} more, none of them larger", left_out);
}

std::string describe_pop(const Model& model, const Pop& pop) {
    const std::string amount = pop.channel == Channel::Rotation
                                   ? std::format("{:.0f}°", pop.amount)
                                   : meters_text(pop.amount * model.source.meters_per_unit);
    const std::string& name = model.bones[pop.bone].name;
    if (pop.frames == 0)
        return std::format("bone '{}' jumps by {} from the frame before", name, amount);
    return std::format("bone '{}' pops by {} for {}", name, amount, counted(pop.frames, "frame"));
}

} // namespace

Moment moment_in(const Instance& instance, int clip, double frame, double last_frame) {
    return {clip, instance.library->clips[clip].clip->name, frame, last_frame};
}

void check_pops(const Instance& instance, int clip, Findings& findings) {
    const std::vector<Pop> pops = find_pops(instance, clip);
    std::vector<Ranked> ranked;
    for (auto next = pops.begin(); next != pops.end();) {
        const Pop& pop = *next;
        std::set<int> others;
        for (; next != pops.end() && next->frame == pop.frame; ++next)
            others.insert(next->bone);
        others.erase(pop.bone);
        const Moment moment = moment_in(instance, clip, pop.frame, pop.frame + std::max(pop.frames - 1, 0));
        std::string message =
            std::format("clip '{}', frame {}: {}", moment.clip_name, pop.frame, describe_pop(*instance.model, pop));
        if (!others.empty())
            message += std::format(", and with it {}",
                                   some_bones(instance.model->bones, std::vector(others.begin(), others.end())));
        ranked.emplace_back(pop.strength,
                            Finding{.code = "motion-pop", .message = message, .bone = pop.bone, .moment = moment});
    }
    add_the_worst(std::move(ranked), findings);
}

void check_slides(const Instance& instance, int clip, const Gait& gait, Findings& findings) {
    const Clip& played = *instance.library->clips[clip].clip;
    const auto frame_at = [&](double seconds) { return std::round(played.frame_at(seconds)) + 0.0; };
    std::vector<Ranked> ranked;
    for (const FootGait& foot : gait.feet) {
        for (const Contact& slide : foot.slides) {
            const Moment moment =
                moment_in(instance, clip, frame_at(slide.first_seconds), frame_at(slide.last_seconds));
            const std::string message =
                std::format("clip '{}', frames {} to {}: bone '{}' slides {} along the ground", played.name,
                            moment.frame, moment.last_frame, instance.model->bones[foot.bone].name,
                            meters_text(slide.slide * instance.model->source.meters_per_unit));
            ranked.emplace_back(slide.slide,
                                Finding{.code = "foot-slide", .message = message, .bone = foot.bone, .moment = moment});
        }
    }
    add_the_worst(std::move(ranked), findings);
}

} // namespace rigscope
