#include "import/finish/names.h"

#include "base/encoding.h"

#include <format>
#include <map>
#include <set>

namespace rigscope {
namespace {

void name_the_nameless(Draft& draft, const std::string& file_stem) {
    for (const Placement& placement : draft.placements) {
        std::string& mesh = draft.meshes[placement.mesh].name;
        std::string& bone = draft.bones[placement.bone].name;
        if (bone.empty())
            bone = !mesh.empty() ? mesh : draft.bones.size() == 1 ? file_stem : "";
        if (mesh.empty())
            mesh = bone;
    }
    const auto number = [](auto& items, std::string_view kind) {
        for (size_t i = 0; i < items.size(); ++i) {
            if (items[i].name.empty())
                items[i].name = std::format("{}_{}", kind, i);
        }
    };
    number(draft.bones, "unnamed");
    number(draft.meshes, "mesh");
    number(draft.morphs, "morph");
    number(draft.clips, "clip");
}

/// A variant is chosen by its name.
void make_variants_unique(std::vector<std::string>& variants) {
    std::set<std::string> taken;
    std::map<std::string, size_t> repeats;
    for (size_t i = 0; i < variants.size(); ++i) {
        const std::string given = variants[i].empty() ? std::format("variant_{}", i) : variants[i];
        variants[i] = given;
        while (!taken.insert(variants[i]).second)
            variants[i] = std::format("{} ({})", given, ++repeats[given] + 1);
    }
}

} // namespace

void finish_names(Draft& draft, const std::string& file_stem) {
    decode_strings(draft.all_text());
    name_the_nameless(draft, file_stem);
    make_variants_unique(draft.variants);
}

} // namespace rigscope
