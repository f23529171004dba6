#include "import/collada/channels.h"

#include "base/text.h"
#include "import/parsing.h"

#include <algorithm>

namespace rigscope::collada {
namespace {

/// "id/sid/sid.X", "id/sid(3)(0)" or "id(2)".
struct Address {
    std::vector<std::string_view> path; ///< never empty
    std::vector<size_t> indices;
    std::string_view member;
};

Address parse_address(std::string_view target) {
    Address address;
    while (target.ends_with(')') && target.contains('(') && address.indices.size() < 2) {
        const size_t open = target.rfind('(');
        const std::optional<double> index = parse_number(target.substr(open + 1, target.size() - open - 2));
        if (!index)
            break;
        address.indices.insert(address.indices.begin(), to_index(*index));
        target = target.substr(0, open);
    }
    if (const size_t dot = target.rfind('.'); dot != std::string_view::npos) {
        const std::string_view member = target.substr(dot + 1);
        if (member == "X" || member == "Y" || member == "Z" || member == "ANGLE") {
            address.member = member;
            target = target.substr(0, dot);
        }
    }
    address.path = split(target, "/");
    if (address.path.empty())
        address.path.emplace_back();
    return address;
}

/// Most exporters address a matrix by column and then row. Those that do not show it by moving column 3 as "(row)(3)".
bool shows_rows_first(const Address& address, const Curves& curves) {
    return address.indices.size() == 2 && address.indices[0] < 3 && address.indices[1] == 3 &&
           std::ranges::any_of(curves[0]->keys, [](const CurveKey& key) { return std::abs(key.value) > 1e-6; });
}

size_t first_place(const Address& address, Step::Kind kind, bool rows_first) {
    if (address.member == "ANGLE")
        return kind == Step::Kind::Skew ? 0 : 3;
    if (!address.member.empty())
        return static_cast<size_t>(address.member[0] - 'X');
    if (address.indices.size() == 2)
        return rows_first ? 4 * address.indices[0] + address.indices[1] : 4 * address.indices[1] + address.indices[0];
    return address.indices.empty() ? 0 : address.indices[0];
}

bool drive_step(const Address& address, const Curves& curves, bool rows_first, MovingStep& moving) {
    const Step::Kind kind = moving.step.kind;
    const bool is_whole = address.member.empty() && address.indices.empty();
    const bool is_bare_angle = is_whole && kind == Step::Kind::Rotate && curves.size() == 1;
    const size_t first = is_bare_angle ? 3 : first_place(address, kind, rows_first);
    if (first + curves.size() > value_count(kind))
        return false;
    std::ranges::copy(curves, moving.curves.begin() + static_cast<ptrdiff_t>(first));
    moving.is_keyed_whole = curves.size() == value_count(kind);
    return true;
}

bool has_step(Element node, std::string_view sid) {
    return !node.find_child([&](Element child) { return !is_a(child, "node") && attribute(child, "sid") == sid; })
                .empty();
}

/// Follows the sids between the id and the last one, which may belong to a node further down.
int addressed_bone(const Conversion& conversion, const Address& address, int bone) {
    for (size_t part = 1; part + 1 < address.path.size() && bone != none; ++part)
        bone = bone_within(conversion, conversion.by_sid, address.path[part], bone);
    if (bone == none || has_step(conversion.nodes[bone].element, address.path.back()))
        return bone;
    int highest = none;
    for (int below = bone + 1; below < conversion.nodes[bone].subtree_end; ++below) {
        if ((highest == none || conversion.nodes[below].depth < conversion.nodes[highest].depth) &&
            has_step(conversion.nodes[below].element, address.path.back()))
            highest = below;
    }
    return highest;
}

bool drive_bones(const Conversion& conversion, const Address& address, const Curves& curves, bool rows_first,
                 Motion& motion) {
    const auto instances = conversion.by_id.find(address.path[0]);
    if (instances == conversion.by_id.end() || address.path.size() < 2)
        return false;
    bool drives = false;
    for (const int top : instances->second) {
        const int bone = addressed_bone(conversion, address, top);
        if (bone == none)
            continue;
        const auto [entry, is_new] = motion.bones.try_emplace(bone);
        std::vector<MovingStep>& steps = entry->second;
        for (const Step& step :
             is_new ? steps_of(conversion.document, conversion.nodes[bone].element) : std::vector<Step>())
            steps.push_back({step});
        const auto moving =
            std::ranges::find(steps, address.path.back(), [](const MovingStep& own) { return own.step.sid; });
        if (moving != steps.end() && drive_step(address, curves, rows_first, *moving))
            drives = true;
        else if (is_new)
            motion.bones.erase(entry);
    }
    return drives;
}

bool drive_morphs(const Conversion& conversion, const Address& address, const Curves& curves, Motion& motion) {
    auto instances = conversion.morph_channels.find(address.path[0]);
    if (instances == conversion.morph_channels.end())
        instances = conversion.morph_channels.find(address.path.back());
    if (instances == conversion.morph_channels.end() || instances->first.empty())
        return false;
    const size_t first = address.indices.empty() ? 0 : address.indices[0];
    bool drives = false;
    for (const std::vector<int>& channels : instances->second) {
        for (size_t i = 0; i < curves.size() && first + i < channels.size(); ++i) {
            if (channels[first + i] != none) {
                motion.morphs[channels[first + i]] = curves[i];
                drives = true;
            }
        }
    }
    return drives;
}

} // namespace

const Curves& ChannelReader::curves_of(Element channel) {
    const Element sampler = conversion_.document.source_of(channel);
    if (sampler.empty() && lost_.insert(channel).second)
        conversion_.drop("channels whose sampler is missing", attribute(channel, "target"));
    if (!samplers_.contains(sampler))
        samplers_.emplace(sampler, read_sampler(conversion_, sampler));
    return samplers_.at(sampler);
}

Motion ChannelReader::read(std::span<const Element> channels, double first_seconds, double last_seconds) {
    struct Keyed {
        Element channel;
        Address address;
        const Curves* curves;
    };
    std::vector<Keyed> keyed;
    bool rows_first = false;
    for (const Element channel : channels) {
        if (const Curves& curves = curves_of(channel); !curves.empty()) {
            keyed.push_back({channel, parse_address(attribute(channel, "target")), &curves});
            rows_first |= shows_rows_first(keyed.back().address, curves);
        }
    }
    std::ranges::stable_sort(keyed, {}, [&](const Keyed& entry) {
        const std::vector<CurveKey>& keys = entry.curves->front()->keys;
        return keys.back().tick > first_seconds && keys.front().tick < last_seconds;
    });

    Motion motion;
    for (const auto& [channel, address, curves] : keyed) {
        if (drive_bones(conversion_, address, *curves, rows_first, motion) ||
            drive_morphs(conversion_, address, *curves, motion))
            motion.last_key_seconds = std::max(motion.last_key_seconds, curves->front()->keys.back().tick);
        else if (lost_.insert(channel).second)
            conversion_.drop("channels that drive no transform or morph weight of the scene",
                             attribute(channel, "target"));
    }
    return motion;
}

} // namespace rigscope::collada
