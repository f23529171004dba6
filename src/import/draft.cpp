#include "import/draft.h"

#include "pose/sample.h"

#include <algorithm>
#include <cmath>

namespace rigscope {

int Draft::texture_named(std::vector<std::string> names) {
    std::erase(names, "");
    const auto known = std::ranges::find(textures, names, &DraftTexture::names);
    if (known != textures.end() && !names.empty())
        return static_cast<int>(known - textures.begin());
    return append(textures, DraftTexture{std::move(names)});
}

void Draft::state_front(std::optional<SignedAxis> front, std::optional<SignedAxis> right) {
    if (!front || !right)
        return;
    const float volume = glm::dot(glm::cross(direction_of(*right), direction_of(source.up)), direction_of(*front));
    if (volume != 0) {
        source.front = front;
        source.left_handed = volume < 0;
    }
}

std::vector<std::string*> Draft::all_text() {
    std::vector<std::string*> text{&source.format_version};
    const auto add_names = [&](auto& items) {
        for (auto& item : items)
            text.push_back(&item.name);
    };
    add_names(bones);
    for (Bone& bone : bones) {
        for (UserProperty& property : bone.properties)
            text.insert(text.end(), {&property.name, &property.text});
    }
    add_names(meshes);
    add_names(morphs);
    add_names(clips);
    for (DraftMesh& mesh : meshes)
        add_names(mesh.uv_sets);
    for (DraftMaterial& material : materials) {
        text.insert(text.end(), {&material.material.name, &material.uv_set});
        for_each_map(material.material, [&](TextureUse& map) { text.push_back(&map.uv_set); });
    }
    for (std::string& variant : variants)
        text.push_back(&variant);
    for (DraftTexture& texture : textures) {
        for (std::string& name : texture.names)
            text.push_back(&name);
    }
    for (FileFact& fact : source.facts)
        text.push_back(&fact.value);
    for (Warning& warning : warnings)
        text.push_back(&warning.message);
    return text;
}

DraftTrack linear_track(int bone_or_morph, Channel channel, std::vector<std::pair<double, glm::vec4>> keys) {
    for (auto& key : keys)
        key.first = std::isfinite(key.first) ? key.first : 0;
    std::ranges::stable_sort(keys, {}, &std::pair<double, glm::vec4>::first);
    Track by_tick{bone_or_morph, channel};
    for (const auto& [tick, value] : keys) {
        by_tick.times_seconds.push_back(tick);
        by_tick.values.push_back(channel == Channel::Rotation ? to_track_value(glm::normalize(to_rotation(value)))
                                                              : value);
    }
    DraftTrack track{.bone_or_morph = bone_or_morph, .channel = channel, .key_ticks = by_tick.times_seconds};
    track.linear = std::ranges::adjacent_find(track.key_ticks) == track.key_ticks.end(); // two keys at once jump
    track.value_at = [samples = std::move(by_tick)](double tick) { return sample_track(samples, tick); };
    return track;
}

} // namespace rigscope
