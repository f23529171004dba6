#include "import/textures/load.h"

#include "base/files.h"
#include "import/textures/decoding.h"
#include "import/textures/finder.h"
#include "os/path.h"

#include <map>

namespace rigscope {
namespace {

bool is_embedded(const DraftTexture& texture) {
    return !texture.embedded_file.empty() || !texture.embedded_pixels.pixels.empty();
}

std::string listed(const std::vector<std::filesystem::path>& folders) {
    std::string list;
    for (const std::filesystem::path& folder : folders)
        list += (list.empty() ? "" : ", ") + shown(folder);
    return list;
}

void note_first_users(const Draft& draft, std::span<const Placement> placements, std::vector<Texture>& textures) {
    for (const Placement& placement : placements) {
        const auto note = [&](const TextureUse& map) {
            if (textures[map.texture].bone == none)
                textures[map.texture].bone = placement.bone;
        };
        for (int variant = none; variant < std::ssize(placement.variant_materials); ++variant) {
            for (const int material : placement.materials_in(variant)) {
                if (material != none)
                    for_each_map(draft.materials[material].material, note);
            }
        }
    }
}

} // namespace

LoadedTextures load_textures(Draft& draft, std::span<const Placement> placements,
                             const std::filesystem::path& model_path, std::span<const std::string> user_folders,
                             const Deferral& deferral) {
    if (draft.textures.empty())
        return {};
    TextureFinder finder(model_path, user_folders);
    std::vector<Texture> textures;
    std::vector<DraftTexture*> sources;
    std::vector<int> new_index;
    std::map<std::string, int> index_of_path;
    for (DraftTexture& source : draft.textures) {
        Texture texture{source.names.empty() ? std::format("embedded_{}", textures.size()) : source.names[0]};
        if (!is_embedded(source))
            texture.path = os::path_to_utf8(finder.find(source.names).value_or(""));
        const auto [same, is_new] = index_of_path.try_emplace(texture.path, static_cast<int>(textures.size()));
        if (!texture.path.empty() && !is_new) {
            new_index.push_back(same->second);
        } else {
            new_index.push_back(append(textures, std::move(texture)));
            sources.push_back(&source);
        }
    }
    for (DraftMaterial& material : draft.materials)
        for_each_map(material.material, [&](TextureUse& map) { map.texture = new_index[map.texture]; });

    note_first_users(draft, placements, textures);

    const std::vector<TextureRoles> roles = roles_of_textures(draft.materials, textures.size());
    std::vector<TextureJob> jobs;
    for (size_t i = 0; i < textures.size(); ++i) {
        if (!textures[i].path.empty() || is_embedded(*sources[i]))
            jobs.push_back({sources[i], &textures[i], roles[i]});
    }
    decode_textures(jobs, deferral);

    std::vector<ImageTraits> traits;
    const std::string searched = listed(finder.searched_folders());
    for (auto job = jobs.begin(); const Texture& texture : textures) {
        if (job == jobs.end() || job->texture != &texture) {
            draft.warn("texture-missing",
                       std::format("texture '{}' was not found; looked in {}", texture.name, searched), 1,
                       texture.bone);
            traits.emplace_back();
            continue;
        }
        if (job->problem)
            draft.warn("texture-unreadable",
                       std::format("texture '{}' cannot be read: {}", texture.name, job->problem->message), 1,
                       texture.bone);
        traits.push_back(job++->traits);
    }
    return {std::move(textures), std::move(traits)};
}

} // namespace rigscope
