#include "import/assimp/pmx.h"

#include "base/encoding.h"
#include "base/text.h"
#include "import/byte_cursor.h"
#include "import/limits.h"

#include <format>
#include <map>
#include <set>

namespace rigscope::assimp {
namespace {

struct PmxMorph {
    std::string name;
    std::vector<std::pair<uint32_t, glm::vec3>> offsets; ///< by vertex
    std::vector<std::pair<uint32_t, float>> members;     ///< other morphs, and how much of each
};

/// Nothing in the file gives the size of a section, so all that comes before the morphs must be walked.
class PmxWalker {
public:
    explicit PmxWalker(std::string_view bytes) : cursor_(bytes, 8) {
        const std::string_view stated = cursor_.take(cursor_.read<uint8_t>());
        std::copy_n(stated.begin(), std::min(stated.size(), settings_.size()), settings_.begin());
        for (int i = 0; i < 4; ++i) // its names and comments
            text();
        repeat([&] { skip_vertex(); });
        repeat([&] { corners.push_back(index(VertexSize)); });
        repeat([&] { text(); });
        repeat([&] { skip_material(); });
        repeat([&] { skip_bone(); });
        repeat([&] { read_morph(); });
        repeat([&] { skip_display_frame(); });
        if (cursor_.read<uint32_t>() > 0)
            unread.insert("physics");
    }

    std::vector<uint32_t> corners;
    std::vector<PmxMorph> morphs;
    std::set<std::string_view> unread;

private:
    enum Setting : uint8_t { IsUtf8, ExtraUvs, VertexSize, TextureSize, MaterialSize, BoneSize, MorphSize, BodySize };

    size_t setting(Setting which) const { return settings_.at(which); }

    template <typename ReadOne>
    void repeat(const ReadOne& read_one) {
        for (auto left = cursor_.read<uint32_t>(); left > 0; --left)
            read_one();
    }

    std::string text() {
        const std::string bytes(cursor_.take(cursor_.read<uint32_t>()));
        return setting(IsUtf8) != 0 ? bytes : without_byte_order_mark("\xFF\xFE" + bytes);
    }

    uint32_t index(Setting size) {
        return setting(size) == 1   ? cursor_.read<uint8_t>()
               : setting(size) == 2 ? cursor_.read<uint16_t>()
                                    : cursor_.read<uint32_t>();
    }

    void skip_vertex() {
        constexpr std::array<std::pair<size_t, size_t>, 5> bones_and_floats{{{1, 0}, {2, 1}, {4, 4}, {2, 10}, {4, 4}}};
        cursor_.take(32 + 16 * setting(ExtraUvs));
        const auto skinning = cursor_.read<uint8_t>();
        if (skinning >= bones_and_floats.size())
            throw ReadError("a vertex is skinned in an unknown way, number {}", skinning);
        if (skinning > 2)
            unread.insert("SDEF and QDEF skinning, which is taken as linear");
        const auto [bones, floats] = bones_and_floats.at(skinning);
        cursor_.take(bones * setting(BoneSize) + 4 * floats + 4);
    }

    void skip_material() {
        text();
        text();
        cursor_.take(65 + 2 * setting(TextureSize));
        if (cursor_.read<uint8_t>() != 0)
            unread.insert("sphere maps");
        const bool has_shared_toon = cursor_.read<uint8_t>() != 0;
        cursor_.take(has_shared_toon ? 1 : setting(TextureSize));
        text();
        cursor_.take(4);
    }

    void skip_bone() {
        text();
        text();
        cursor_.take(16 + setting(BoneSize));
        const auto flags = cursor_.read<uint16_t>();
        const auto size_if = [&](unsigned flag, size_t size) { return (flags & flag) != 0 ? size : 0; };
        const size_t tail = (flags & 1U) != 0 ? setting(BoneSize) : 12;
        cursor_.take(tail + size_if(0x300, setting(BoneSize) + 4) + size_if(0x400, 12) + size_if(0x800, 24) +
                     size_if(0x2000, 4));
        if ((flags & 0x320U) != 0)
            unread.insert("IK and bones that follow others");
        if ((flags & 0x20U) == 0)
            return;
        cursor_.take(setting(BoneSize) + 8);
        repeat([&] {
            cursor_.take(setting(BoneSize));
            cursor_.take(cursor_.read<uint8_t>() != 0 ? 24 : 0);
        });
    }

    /// The bytes of one entry of a morph that moves no vertex itself.
    size_t entry_size(uint8_t kind) const {
        switch (kind) {
        case 2: return setting(BoneSize) + 28;
        case 8: return setting(MaterialSize) + 113;
        case 9: return setting(MorphSize) + 4;
        case 10: return setting(BodySize) + 25;
        default: return setting(VertexSize) + 16;
        }
    }

    void read_morph() {
        PmxMorph& morph = morphs.emplace_back(PmxMorph{text()});
        text();
        cursor_.take(1);
        const auto kind = cursor_.read<uint8_t>();
        repeat([&] {
            if (kind == 0) {
                const uint32_t member = index(MorphSize);
                morph.members.emplace_back(member, cursor_.read<float>());
            } else if (kind == 1) {
                const uint32_t vertex = index(VertexSize);
                morph.offsets.emplace_back(vertex, cursor_.vector());
            } else {
                cursor_.take(entry_size(kind));
                unread.insert("morphs of bones, UVs and materials");
            }
        });
    }

    void skip_display_frame() {
        text();
        text();
        cursor_.take(1);
        repeat([&] { cursor_.take(setting(cursor_.read<uint8_t>() == 0 ? BoneSize : MorphSize)); });
    }

    ByteCursor cursor_;
    std::array<uint8_t, 8> settings_{};
};

void add_pmx_morphs(const PmxWalker& file, Draft& draft) {
    std::multimap<uint32_t, uint32_t> corners_of;
    for (uint32_t corner = 0; corner < file.corners.size(); ++corner)
        corners_of.emplace(file.corners[corner], corner);
    uint64_t work = 0; // groups can multiply a small file's offsets
    for (const PmxMorph& morph : file.morphs) {
        std::map<uint32_t, glm::vec3> moves;
        const auto add = [&](const PmxMorph& part, float share) {
            limits::check(limits::points, work += part.offsets.size());
            for (const auto& [vertex, offset] : part.offsets)
                moves.try_emplace(vertex, 0).first->second += share * offset;
        };
        add(morph, 1);
        for (const auto& [member, share] : morph.members) {
            if (member < file.morphs.size())
                add(file.morphs[member], share);
        }
        DraftShape shape;
        for (const auto& [vertex, move] : moves) {
            for (auto [entry, end] = corners_of.equal_range(vertex); entry != end; ++entry) {
                shape.points.push_back(entry->second);
                shape.position_deltas.emplace_back(move.x, move.y, -move.z); // Assimp mirrors the model
            }
        }
        limits::check(limits::points, work += shape.points.size());
        shape.normal_deltas.resize(shape.points.size()); // the format's morphs leave normals alone
        if (!shape.points.empty()) {
            shape.morph_target.channel = append(draft.morphs, MorphChannel{morph.name});
            draft.meshes[0].shapes.push_back(std::move(shape));
        }
    }
}

/// A bone without a parent is left at the origin, which tears it from its vertices. Its bind matrix has its place.
void place_root_bones(Draft& draft) {
    std::set<int> joints;
    for (const DraftCluster& cluster : draft.meshes[0].clusters)
        joints.insert(cluster.joint.bone);
    for (const DraftCluster& cluster : draft.meshes[0].clusters) {
        if (Bone& bone = draft.bones[cluster.joint.bone]; !joints.contains(bone.parent))
            bone.rest.translation = -glm::vec3(cluster.joint.mesh_to_bone[3]);
    }
}

} // namespace

void complete_pmx(std::string_view bytes, Draft& draft) {
    const PmxWalker file(bytes);
    if (!draft.meshes.empty()) {
        place_root_bones(draft);
        add_pmx_morphs(file, draft);
    }
    if (!file.unread.empty())
        draft.warn("not-read", std::format("not read: {}", join(file.unread, "; ")), file.unread.size());
}

} // namespace rigscope::assimp
