#include "import/x/reader.h"

#include "import/assimp/reader.h"
#include "import/x/clean_text.h"
#include "import/x/container.h"
#include "import/x/repair.h"
#include <algorithm>
#include <cmath>

namespace rigscope::x {
namespace {

using blocks::Block;

/// Direct3D counts 4800 ticks a second, yet many exporters write frame numbers. Ticks are far apart.
bool keys_count_frames(const std::vector<DraftClip>& clips) {
    std::vector<double> gaps;
    double longest = 0;
    for (const DraftClip& clip : clips) {
        longest = std::max(longest, clip.last_tick);
        for (const DraftTrack& track : clip.tracks) {
            for (size_t i = 1; i < track.key_ticks.size(); ++i)
                gaps.push_back(track.key_ticks[i] - track.key_ticks[i - 1]);
        }
    }
    std::ranges::sort(gaps);
    constexpr double ticks_in_a_fast_frame = 40; // 120 frames a second
    constexpr double ticks_in_a_blink = 480;
    return gaps.empty() || gaps[gaps.size() / 10] < ticks_in_a_fast_frame || longest < ticks_in_a_blink;
}

/// Zero if there is none. Some exporters put it inside the animation set.
double stated_tick_rate(const Block& parent) {
    double rate = 0;
    for (const Block& child : parent.children) {
        if (child.is("AnimTicksPerSecond") && !child.numbers.empty() && std::isfinite(child.numbers[0]))
            rate = child.numbers[0];
        else if (child.is("AnimationSet") && rate <= 0)
            rate = stated_tick_rate(child);
    }
    return rate;
}

void settle_tick_rate(Draft& draft, double rate) {
    if (!(rate > 0)) {
        const bool frames = keys_count_frames(draft.clips);
        rate = frames ? 30 : 4800;
        draft.warn("tick-rate-inferred",
                   std::format("the file states no tick rate; its keys look like {}, so {} a second is assumed "
                               "(--ticks-per-second sets another)",
                               frames ? "frame numbers" : "Direct3D's ticks", rate));
    }
    draft.source.ticks_per_second = rate;
    for (DraftClip& clip : draft.clips) {
        clip.ticks_per_second = rate;
        clip.frame_rate = rate <= 240 ? rate : 0;
    }
}

/// Each use of a material has become a copy of it.
void merge_copied_materials(Draft& draft) {
    std::vector<DraftMaterial> merged;
    std::map<std::string, int> index_of;
    for (Placement& placement : draft.placements) {
        for (int& material : placement.materials) {
            if (material == none)
                continue;
            const auto [entry, added] = index_of.try_emplace(draft.materials[material].material.name);
            if (added)
                entry->second = append(merged, draft.materials[material]);
            material = entry->second;
        }
    }
    draft.materials = std::move(merged);
}

/// Assimp would guess what a texture is for from its file name.
void attach_maps(const Findings& findings, Draft& draft) {
    for (DraftMaterial& material : draft.materials) {
        const auto [first, last] = findings.maps.equal_range(unescaped(material.material.name));
        for (auto entry = first; entry != last; ++entry) {
            const auto& [kind, path] = entry->second;
            const int texture = draft.texture_named({path});
            if (kind && material.material.map(*kind).texture == none)
                material.material.map(*kind).texture = texture;
        }
    }
}

} // namespace

Draft read(std::string_view bytes, const ImportOptions& options) {
    Block file = parse(bytes);
    Findings findings = repair(file);
    if (file.find("Frame") == nullptr)
        throw ReadError("it holds no frames and no meshes");
    Draft draft = assimp::read_memory(clean_text(file, findings.warnings), "x");

    merge_copied_materials(draft);
    attach_maps(findings, draft);
    draft.warnings.insert(draft.warnings.end(), findings.warnings.begin(), findings.warnings.end());
    for (std::string* text : draft.all_text())
        *text = restored(*text);
    draft.source.format_version = bytes.substr(4, 4);
    if (!draft.clips.empty())
        settle_tick_rate(draft, options.ticks_per_second > 0 ? options.ticks_per_second : stated_tick_rate(file));
    return draft;
}

} // namespace rigscope::x
