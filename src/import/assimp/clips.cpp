#include "base/text.h"
#include "import/assimp/chain.h"
#include "import/assimp/conversion.h"

#include <algorithm>
#include <map>

namespace rigscope::assimp {
namespace {

using Keys = std::vector<std::pair<double, glm::vec4>>;

Keys keys_of(const aiNodeAnim& source, Channel channel) {
    Keys keys;
    if (channel == Channel::Rotation) {
        for (const aiQuatKey& key : items(source.mRotationKeys, source.mNumRotationKeys))
            keys.emplace_back(key.mTime, glm::vec4(key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w));
        return keys;
    }
    for (const aiVectorKey& key : channel == Channel::Scale ? items(source.mScalingKeys, source.mNumScalingKeys)
                                                            : items(source.mPositionKeys, source.mNumPositionKeys))
        keys.emplace_back(key.mTime, glm::vec4(to_glm(key.mValue), 0));
    return keys;
}

/// The channel of a bone that a link's own channel feeds, if any.
std::optional<Channel> fed_channel(LinkRole role, Channel own) {
    switch (role) {
    case LinkRole::Whole: return own;
    case LinkRole::ToPivot: return own == Channel::Translation ? std::optional(own) : std::nullopt;
    case LinkRole::Turn: return own == Channel::Rotation ? std::optional(own) : std::nullopt;
    case LinkRole::Scale: return own == Channel::Scale ? std::optional(own) : std::nullopt;
    case LinkRole::BeforeScale:
    case LinkRole::AfterScale: return own == Channel::Translation ? std::optional(Channel::Origin) : std::nullopt;
    case LinkRole::Geometric:
    case LinkRole::Undo: break;
    }
    return std::nullopt;
}

/// One channel of a chain of helpers. Each of `moving` has a link's place in the chain as its bone.
DraftTrack folded_track(int bone, Channel channel, std::vector<Link> links, std::vector<DraftTrack> moving) {
    DraftTrack track{.bone_or_morph = bone, .channel = channel};
    for (const DraftTrack& part : moving)
        track.key_ticks.insert(track.key_ticks.end(), part.key_ticks.begin(), part.key_ticks.end());
    track.linear = moving.size() == 1 && moving[0].linear;
    track.value_at = [channel, rest = std::move(links), parts = std::move(moving)](double tick) {
        std::vector<Link> posed = rest;
        for (const DraftTrack& part : parts)
            set_channel(posed[part.bone_or_morph].transform, part.channel, part.value_at(tick));
        return channel_value(fold(posed), channel);
    };
    return track;
}

using ChannelsByName = std::map<std::string, const aiNodeAnim*>;

/// Assimp sometimes keys a node itself though it has helpers. Those keys then stand in for these helpers.
void clear_replaced_helpers(const NodeChain& chain, std::vector<Link>& links) {
    for (size_t link = 0; link + 1 < chain.size(); ++link) {
        const std::string name = text(chain[link]->mName);
        if (name.ends_with("_Translation") || name.ends_with("_Scaling") || links[link].role == LinkRole::Turn)
            links[link].transform = {};
    }
}

/// Takes the bone's channels out of `unused`: where a name occurs twice, the first bone gets them.
void add_bone_tracks(const NodeChain& chain, int bone, ChannelsByName& unused, DraftClip& clip) {
    std::vector<Link> links = links_of(chain);
    if (!chain.empty() && unused.contains(text(chain.back()->mName)))
        clear_replaced_helpers(chain, links);
    std::map<Channel, std::vector<DraftTrack>> feeding;
    for (int link = 0; link < std::ssize(chain); ++link) {
        const auto source = unused.extract(text(chain[link]->mName));
        if (source.empty())
            continue;
        for (const Channel own : {Channel::Translation, Channel::Rotation, Channel::Scale}) {
            Keys keys = keys_of(*source.mapped(), own);
            if (const auto fed = fed_channel(links[link].role, own); fed && !keys.empty())
                feeding[*fed].push_back(linear_track(link, own, std::move(keys)));
        }
    }
    const bool has_scaling_pivot = std::ranges::count(links, LinkRole::AfterScale, &Link::role) > 0;
    if (has_scaling_pivot && feeding.contains(Channel::Scale))
        std::ranges::copy(feeding[Channel::Scale], std::back_inserter(feeding[Channel::Origin]));
    if (!feeding.empty() && links.back().transform.shear != glm::vec3(0)) // keys replace the whole matrix
        clip.tracks.push_back(linear_track(bone, Channel::Shear, {{0, glm::vec4(0)}}));

    for (auto& [channel, moving] : feeding) {
        clip.tracks.push_back(links.size() == 1 ? std::move(moving[0])
                                                : folded_track(bone, channel, links, std::move(moving)));
        clip.tracks.back().bone_or_morph = bone;
    }
}

void add_morph_tracks(const Conversion& conversion, const aiMeshMorphAnim& source, DraftClip& clip) {
    std::string name = text(source.mName);
    if (!conversion.bone_named.contains(name)) // FBX adds "*" and the mesh's number
        name = name.substr(0, name.rfind('*'));
    const auto bone = conversion.bone_named.find(name);
    if (bone == conversion.bone_named.end() || !conversion.morphs_of_bone.contains(bone->second))
        return;
    std::map<unsigned, Keys> keys_of_shape;
    for (const aiMeshMorphKey& key : items(source.mKeys, source.mNumKeys)) {
        for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i)
            keys_of_shape[key.mValues[i]].emplace_back(key.mTime, glm::vec4(key.mWeights[i], 0, 0, 0));
    }
    const std::vector<int>& morphs = conversion.morphs_of_bone.at(bone->second);
    for (auto& [shape, keys] : keys_of_shape) {
        if (shape < morphs.size())
            clip.tracks.push_back(linear_track(morphs[shape], Channel::MorphWeight, std::move(keys)));
    }
}

DraftClip convert_clip(Conversion& conversion, const aiAnimation& source) {
    const double rate = source.mTicksPerSecond;
    DraftClip clip{.name = text(source.mName),
                   .last_tick = source.mDuration,
                   .ticks_per_second = rate > 0 ? rate : 30,
                   .frame_rate = rate >= 5 && rate <= 240 ? rate : 0}; // other rates count something finer than frames
    ChannelsByName unused;
    for (const aiNodeAnim* channel : items(source.mChannels, source.mNumChannels))
        unused.emplace(text(channel->mNodeName), channel);
    for (int bone = 0; bone < std::ssize(conversion.chains) && !unused.empty(); ++bone)
        add_bone_tracks(conversion.chains[bone], bone, unused, clip);
    if (!unused.empty())
        conversion.draft.warn("channel-without-bone",
                              std::format("clip '{}': dropped {} for bones that the file does not have, such as '{}'",
                                          clip.name, counted(unused.size(), "channel"), unused.begin()->first),
                              unused.size());
    for (const aiMeshMorphAnim* channel : items(source.mMorphMeshChannels, source.mNumMorphMeshChannels))
        add_morph_tracks(conversion, *channel, clip);
    return clip;
}

} // namespace

void convert_clips(Conversion& conversion) {
    for (const aiAnimation* source : items(conversion.scene.mAnimations, conversion.scene.mNumAnimations))
        conversion.draft.clips.push_back(convert_clip(conversion, *source));
}

} // namespace rigscope::assimp
