#include "ui/key_selection.h"

#include "document/names.h"
#include "scene/lookup.h"

namespace rigscope::ui {

std::map<double, Ease> keys_in_lane(const KeyedClip& keyed, const KeyLane& lane, const FrameRange& shown_frames) {
    const FrameMap frames = keyed.frames();
    KeyChoice choice{frames.source(shown_frames)};
    if (lane.bone != none)
        choice.bones.insert(lane.bone);
    if (lane.morph != none)
        choice.morphs.insert(lane.morph);
    std::map<double, Ease> keys;
    for (const auto& [frame, ease] : chosen_frames(keyed.revision, choice))
        keys.emplace(std::round(frames.shown(frame) * 1e6) / 1e6, ease);
    return keys;
}

std::map<double, Ease> selected_keys(const Scene& scene, const std::optional<KeySelection>& selection) {
    const std::optional<KeyedClip> keyed = selection ? keyed_clip(scene) : std::nullopt;
    if (!keyed || selection->model != scene.active_instance()->model || selection->clip != keyed->revision.clip)
        return {};
    return keys_in_lane(*keyed, selection->lane, selection->frames);
}

std::string title_of(const KeyLane& lane, const Model& model) {
    if (lane.bone != none)
        return model.bones[lane.bone].name;
    return lane.morph != none ? model.morphs[lane.morph].name : "All keys";
}

Call call_on_keys(const char* operation, const KeySelection& selection, const std::string& word) {
    Call call = call_of(operation, selection.frames.first, selection.frames.last);
    if (!word.empty())
        call.words.push_back(word);
    if (selection.lane.bone != none)
        call.words.push_back(word_for_bone(selection.model->bones, selection.lane.bone));
    if (selection.lane.morph != none)
        call.words.push_back(
            std::format("morph:{}", key_of_index(morph_names(*selection.model), selection.lane.morph)));
    return call;
}

} // namespace rigscope::ui
