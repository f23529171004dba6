#include "revise/keys.h"

namespace rigscope {
namespace {

/// Shows `visit` the list of keys of each chosen bone and morph.
template <typename AnyRevision, typename Visit>
void for_each_chosen(AnyRevision& revision, const KeyChoice& choice, const Visit& visit) {
    const bool takes_all = choice.bones.empty() && choice.morphs.empty();
    for (auto& [bone, keys] : revision.bone_keys) {
        if (takes_all || choice.bones.contains(bone))
            visit(keys);
    }
    for (auto& [morph, keys] : revision.morph_keys) {
        if (takes_all || choice.morphs.contains(morph))
            visit(keys);
    }
}

void place_keys(Revision& revision, const KeyChoice& choice, const NewFrame& new_frame, bool keeps_originals) {
    const auto is_chosen = [&](const auto& key) { return choice.covers(key.frame); };
    for_each_chosen(revision, choice, [&](auto& keys) {
        const auto before = keys;
        if (!keeps_originals)
            std::erase_if(keys, is_chosen);
        for (auto key : before) {
            if (!is_chosen(key))
                continue;
            key.frame = new_frame(key.frame);
            key_at(keys, key.frame) = key;
        }
    });
}

} // namespace

BoneEdit offset_between(const BoneEdit& from, const BoneEdit& to, float share) {
    const auto mixed = [share](const glm::vec3& a, const glm::vec3& b) { return a + (b - a) * share; };
    BoneEdit between{.scale = mixed(from.scale, to.scale)};
    for (const Space space : all_spaces)
        between.in(space) = {mixed(from.in(space).turn_degrees, to.in(space).turn_degrees),
                             mixed(from.in(space).move, to.in(space).move)};
    return between;
}

std::map<double, Ease> chosen_frames(const Revision& revision, const KeyChoice& choice) {
    std::map<double, Ease> frames;
    for_each_chosen(revision, choice, [&](const auto& keys) {
        for (const auto& key : keys) {
            if (choice.covers(key.frame))
                frames.emplace(key.frame, key.ease);
        }
    });
    return frames;
}

void move_keys(Revision& revision, const KeyChoice& choice, const NewFrame& new_frame) {
    place_keys(revision, choice, new_frame, false);
}

void copy_keys(Revision& revision, const KeyChoice& choice, const NewFrame& new_frame) {
    place_keys(revision, choice, new_frame, true);
}

void delete_keys(Revision& revision, const KeyChoice& choice) {
    for_each_chosen(revision, choice, [&](auto& keys) {
        std::erase_if(keys, [&](const auto& key) { return choice.covers(key.frame); });
    });
    const auto has_no_keys = [](const auto& entry) { return entry.second.empty(); };
    std::erase_if(revision.bone_keys, has_no_keys);
    std::erase_if(revision.morph_keys, has_no_keys);
}

void ease_keys(Revision& revision, const KeyChoice& choice, Ease ease) {
    for_each_chosen(revision, choice, [&](auto& keys) {
        for (auto& key : keys)
            key.ease = choice.covers(key.frame) ? ease : key.ease;
    });
}

} // namespace rigscope
