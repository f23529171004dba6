#include "import/finish/finish.h"

#include "base/files.h"
#include "base/text.h"
#include "errors/assert.h"
#include "import/finish/clips.h"
#include "import/finish/hierarchy.h"
#include "import/finish/materials.h"
#include "import/finish/mesh.h"
#include "import/finish/names.h"
#include "import/limits.h"
#include "import/read_error.h"
#include "import/textures/load.h"
#include "model/validate.h"
#include "pose/deform.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace rigscope {
namespace {

void add_needs(const DraftMaterial& draft, SlotNeeds& slot) {
    const Material& material = draft.material;
    // The colour map comes first.
    for_each_map(material, [&](const TextureUse& map) { slot.uv_set = slot.uv_set.value_or(map.uv_set); });
    for (const MapKind kind : {MapKind::Normal, MapKind::ClearcoatNormal}) {
        if (material.has_map(kind) && !slot.normal_map)
            slot.normal_map = material.map(kind);
    }
}

/// What each material slot of a mesh needs, over all of its placements and variants.
std::vector<std::vector<SlotNeeds>> slot_needs(const Draft& draft) {
    std::vector<std::vector<SlotNeeds>> needs(draft.meshes.size());
    for (const Placement& placement : draft.placements) {
        std::vector<SlotNeeds>& slots = needs[placement.mesh];
        for (int variant = none; variant < std::ssize(placement.variant_materials); ++variant) {
            const std::vector<int>& materials = placement.materials_in(variant);
            slots.resize(std::max(slots.size(), materials.size()));
            for (size_t slot = 0; slot < materials.size(); ++slot) {
                if (materials[slot] != none)
                    add_needs(draft.materials[materials[slot]], slots[slot]);
            }
        }
    }
    return needs;
}

void name_uv_sets_of_maps(Draft& draft) {
    for (DraftMaterial& material : draft.materials) {
        for_each_map(material.material, [&](TextureUse& map) {
            if (map.uv_set.empty())
                map.uv_set = material.uv_set;
        });
    }
}

std::vector<Mesh> finish_meshes(Draft& draft, const ImportObserver& observer) {
    const std::vector<std::vector<SlotNeeds>> needs = slot_needs(draft);
    std::vector<Mesh> meshes(draft.meshes.size());
    std::vector<MeshRepairs> repairs(draft.meshes.size());
    tbb::parallel_for(size_t{0}, meshes.size(), [&](size_t i) {
        meshes[i] = finish_mesh(std::move(draft.meshes[i]), needs[i], repairs[i]);
        observer.on_progress();
    });

    for (const Placement& placement : draft.placements) {
        for (Warning& warning : warnings_for(repairs[placement.mesh], meshes[placement.mesh].name)) {
            warning.bone = placement.bone;
            draft.warnings.push_back(std::move(warning));
        }
        repairs[placement.mesh] = {};
    }
    std::erase_if(draft.placements, [&](const Placement& placement) { return meshes[placement.mesh].parts.empty(); });
    return meshes;
}

void check_limits(const Draft& draft) {
    limits::check(limits::bones, draft.bones.size());
    uint64_t points = 0;
    uint64_t corners = 0;
    uint64_t keys = 0;
    for (const DraftMesh& mesh : draft.meshes) {
        limits::check(limits::points, points += mesh.points.size());
        limits::check(limits::corners, corners += mesh.corner_points.size());
    }
    for (const DraftClip& clip : draft.clips) {
        for (const DraftTrack& track : clip.tracks)
            limits::check(limits::keys, keys += track.key_ticks.size() + track.repeat_ticks.size());
    }
}

/// Those of `outline_points`, on all cores.
Bounds bounds_at_rest(const Model& model, const Pose& rest) {
    std::vector<Bounds> each(model.placements.size());
    tbb::parallel_for(size_t{0}, each.size(), [&](size_t i) {
        if (rest.local.visible[model.placements[i].bone] != 0)
            each[i] = bounds_of(posed_positions(model, model.placements[i], rest));
    });
    Bounds all;
    for (const Bounds& bounds : each)
        all.include(bounds);
    return all.empty() ? bounds_of(outline_points(model, rest)) : all;
}

void mark_bone_kinds(Model& model) {
    for (const Mesh& mesh : model.meshes) {
        for (const Joint& joint : mesh.skin.joints)
            model.bones[joint.bone].kind = BoneKind::Joint;
    }
    for (const Placement& placement : model.placements)
        model.bones[placement.bone].kind = BoneKind::Mesh;
}

} // namespace

Model finish(Draft draft, const std::filesystem::path& path, const ImportOptions& options,
             const ImportObserver& observer, const Deferral& deferral) {
    if (draft.bones.empty())
        throw ReadError("it holds no bones and no meshes");
    check_limits(draft);
    observer.on_stage(ImportStage::Meshes);
    finish_names(draft, decode_path(path.stem()));
    finish_hierarchy(draft);
    name_uv_sets_of_maps(draft);

    Model model{.source = draft.source, .bones = std::move(draft.bones), .morphs = std::move(draft.morphs)};
    model.meshes = finish_meshes(draft, observer);
    model.placements = std::move(draft.placements);
    model.variants = std::move(draft.variants);
    model.humanoid = std::move(draft.humanoid);
    mark_bone_kinds(model);
    const Pose rest = rest_pose(model);
    model.rest_bounds = bounds_at_rest(model, rest);

    observer.on_stage(ImportStage::Clips);
    choose_unbaked_tracks(draft.clips, deferral.most_samples);
    model.clips = finish_clips(draft, model, rest, observer);

    observer.on_stage(ImportStage::Textures);
    LoadedTextures loaded = load_textures(draft, model.placements, path, options.texture_folders, deferral);
    model.textures = std::move(loaded.textures);
    finish_materials(draft.materials, loaded.traits, model);
    model.warnings = std::move(draft.warnings);
    RIGSCOPE_ASSERT_SUCCESS(validate(model));
    return model;
}

} // namespace rigscope
