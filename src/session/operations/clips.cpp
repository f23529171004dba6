#include "base/text.h"
#include "session/operations/groups.h"

#include <algorithm>

namespace rigscope::operations {
namespace {

Result<> choose_clip_named(Task& task, const std::optional<std::string>& name) {
    return (name ? task.clip(*name) : none).transform([&](int clip) {
        play_from_start(task, task.names().clip(clip));
    });
}

Result<> choose_clip_at(Task& task, int clip) {
    const size_t count = task.instance().library->clips.size();
    if (clip < 0 || static_cast<size_t>(clip) >= count)
        return fail(task.about_the_model({std::format("there is no clip {}: the file has {}, and they count from 0",
                                                      clip, counted(count, "clip"))}));
    play_from_start(task, task.names().clip(clip));
    return {};
}

Result<> step_clip(Task& task, int forwards) {
    const auto count = static_cast<int>(task.instance().library->clips.size());
    if (count == 0)
        return fail(task.about_the_model({"the file has no clips"}));
    const int playing = task.instance().setup.program.clip;
    const int clip = forwards == 1 ? (playing + 1) % count : (std::max(playing, 0) + count - 1) % count;
    play_from_start(task, task.names().clip(clip));
    task.record_as({call_of("clip", task.names().listed_clip(clip).text)});
    return {};
}

Result<> add_layer(Task& task, const std::string& name, const std::optional<int>& loop) {
    return task.clip(name).transform([&](int clip) {
        task.entry().layers.push_back({task.names().clip(clip), {.loop = static_cast<LoopMode>(loop.value_or(0))}});
    });
}

Result<LayerEntry*> layer_at(Task& task, int place) {
    std::vector<LayerEntry>& layers = task.entry().layers;
    if (place >= std::ssize(layers))
        return fail("there is no layer {}: there are {}, and they count from 0", place, layers.size());
    return &layers[place];
}

Result<> swap_layers(Task& task, int first, int second) {
    const Result<LayerEntry*> a = layer_at(task, first);
    const Result<LayerEntry*> b = layer_at(task, second);
    if (!a || !b)
        return fail((a ? b : a).error());
    std::swap(**a, **b);
    return {};
}

/// Bones that the model lacks for now stay in the mask, since the user could not have chosen among them.
Result<> set_mask(Task& task, int place, const std::vector<std::string>& bones) {
    const Result<LayerEntry*> layer = layer_at(task, place);
    if (!layer)
        return fail(layer.error());
    std::set<BonePath>& mask = (*layer)->mask;
    std::erase_if(mask, [&](const BonePath& path) { return task.names().find(path) != none; });
    for (const std::string& name : bones) {
        const Result<int> bone = task.bone(name);
        if (!bone)
            return fail(bone.error());
        mask.insert(task.names().bone(*bone));
    }
    (*layer)->masked = true;
    return {};
}

Result<> remove_mask(Task& task, int place) {
    return layer_at(task, place).transform([](LayerEntry* layer) {
        layer->masked = false;
        layer->mask.clear();
    });
}

/// A new switch is like the last one, and takes the place of those that come at or after it.
Result<> switch_at(Task& task, const std::string& name, double seconds) {
    return task.clip(name).transform([&](int clip) {
        std::vector<StepEntry>& sequence = task.entry().sequence;
        StepEntry step = sequence.empty() ? StepEntry{} : sequence.back();
        step.clip = task.names().clip(clip);
        step.timing = {seconds};
        std::erase_if(sequence, [&](const StepEntry& other) { return other.timing.start_seconds >= seconds; });
        sequence.push_back(step);
    });
}

Result<> switch_at_playhead(Task& task, const std::string& name) {
    return switch_at(task, name, task.view().clock.time_seconds);
}

Result<> switch_at_end(Task& task, const std::string& name) {
    const Program& program = task.instance().setup.program;
    if (task.entry().sequence.empty())
        task.entry().timing.loop = LoopMode::Once;
    return switch_at(task, name,
                     end_seconds({program.clip, program.timing, program.sequence}, *task.instance().library));
}

} // namespace

void play_from_start(Task& task, const ClipName& clip) {
    task.entry().clip = clip;
    task.entry().shows_bind_pose = false;
    task.view().play.range.reset();
    // It stops by itself if nothing moves.
    task.view().clock = {.playing = task.view().clock.playing || (task.is_attended() && !clip.text.empty())};
}

void loop_first_clips(Document& document) {
    for (Shared<InstanceEntry>& entry : document.instances) {
        if (entry->sequence.empty() && entry->timing.loop == LoopMode::Once)
            entry.edit().timing.loop = LoopMode::Loop;
    }
}

std::vector<Operation> clip_operations() {
    const Parameter<int> layer = whole_number("LAYER", 0);
    return {
        operation("clip", "Play this clip; without one, show the rest pose", choose_clip_named, maybe(word("NAME"))),
        operation("clip-index", "The same, by its place in the list, from 0", choose_clip_at, whole_number("N")),
        operation("step-clip", "Play the previous or the next clip of the list", step_clip, choice({"back", "on"})),
        operation("then", "Switch to this clip when the sequence has ended", switch_at_end, word("CLIP")),
        operation("switch", "Switch to this clip at the present time", switch_at_playhead, word("CLIP")),
        operation("layer", "Play this clip on top, on its own bones", add_layer, word("CLIP"),
                  maybe(choice({"once", "loop", "ping-pong"}))),
        operation("swap-layers", "Change the order of two layers", swap_layers, layer, layer),
        operation("mask", "Let a layer move only these bones", set_mask, layer, any_number_of(word("BONE"))),
        operation("unmask", "Let it move all of its clip's bones", remove_mask, layer),
        operation("loop-clips", "Loop each instance's clip, for a timeline that outlasts it",
                  [](Task& task) { loop_first_clips(task.document()); }),
    };
}

} // namespace rigscope::operations
