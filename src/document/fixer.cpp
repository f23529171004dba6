#include "document/fixer.h"

#include "base/files.h"
#include "base/text.h"
#include "document/moved_bone.h"
#include "fixes/pivot.h"
#include "fixes/refresh.h"
#include "fixes/remove.h"
#include "fixes/resize.h"
#include "fixes/socket.h"
#include "fixes/texture.h"
#include "fixes/turn.h"
#include "fixes/weights.h"
#include "image/decode.h"
#include "import/finish/normals.h"
#include "os/path.h"
#include "scene/lookup.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Beyond this, or below its inverse, the squares of lengths no longer fit a float.
constexpr double longest_length = 1e12;

Result<int> still_there(int index, std::string_view noun, std::string_view name) {
    return index != none ? Result<int>(index) : fail("there is no {} '{}'", noun, printable(name));
}

std::vector<bool> all_but(int index, size_t count) {
    std::vector<bool> stays(count, true);
    stays[index] = false;
    return stays;
}

/// Import makes them only where a normal map needs them.
void give_tangents(Model& model, int material) {
    for (const Placement& placement : model.placements) {
        Mesh& mesh = model.meshes[placement.mesh];
        for (const MeshPart& part : mesh.parts) {
            for (int variant = none; variant < std::ssize(placement.variant_materials); ++variant) {
                if (placement.materials_in(variant)[part.material_slot] == material)
                    compute_tangents(mesh, part, model.materials[material].map(MapKind::Normal));
            }
        }
        round_authored_tangents(mesh);
    }
}

} // namespace

Result<int> Fixer::bone_at(const std::string& path) const {
    int bone = bone_with_key(applied_.skeleton, path);
    if (bone == none)
        bone = find_moved_bone(applied_.skeleton, path, earlier_);
    return still_there(bone == none ? none : applied_.bones.now[bone], "bone", path);
}

NameList Fixer::bone_names() const {
    return names_in(model_.bones);
}

NameList Fixer::listed_clip_names() const {
    const std::vector<int>& now = applied_.clips.now;
    return names_in(std::span(model_.clips).first(now.size() - std::ranges::count(now, none)));
}

Result<> Fixer::turn(const Fix& fix) {
    return upright_turn(fix.up, fix.front).transform([&](const glm::mat3& turn) {
        const std::vector<glm::mat3> turns = turn_of_each_bone(model_, turn);
        for (size_t bone = 0; bone < turns.size(); ++bone)
            applied_.bone_spaces[bone] = glm::mat4(turns[bone]) * applied_.bone_spaces[bone];
        applied_.model_space = turn * applied_.model_space;
        model_ = turned(std::move(model_), turn);
    });
}

Result<> Fixer::resize(double factor) {
    const Bounds& bounds = model_.rest_bounds;
    double reach = bounds.diagonal() + glm::length(glm::dvec3(bounds.center()));
    for (const Mesh& mesh : model_.meshes)
        reach = std::max<double>(reach, mesh.bounds.diagonal());
    const double so_far = glm::length(glm::dvec3(applied_.model_space[0]));
    if (const double least = bounds.diagonal() > 0 ? std::min<double>(bounds.diagonal(), so_far) : so_far;
        std::max(reach, so_far) * factor > longest_length || least * factor < 1 / longest_length)
        return fail("a factor of {:g} makes it too {} to compute with", factor, factor > 1 ? "large" : "small");
    for (glm::mat4& space : applied_.bone_spaces)
        space = glm::mat4(glm::mat3(static_cast<float>(factor))) * space;
    applied_.model_space *= static_cast<float>(factor);
    model_ = resized(std::move(model_), static_cast<float>(factor));
    return {};
}

Result<> Fixer::rename_bones(const Result<NameList>& names) {
    return names.transform([&](const NameList& given) {
        for (size_t bone = 0; bone < given.size(); ++bone)
            model_.bones[bone].name = given[bone];
    });
}

Result<> Fixer::rename_clips(const Result<NameList>& names) {
    return names.transform([&](const NameList& given) {
        for (size_t clip = 0; clip < given.size(); ++clip)
            model_.clips[clip].name = given[clip];
    });
}

void Fixer::remove_mesh(int mesh) {
    std::vector<bool> morph_stays;
    morph_stays.reserve(model_.morphs.size());
    for (const MorphChannel& morph : model_.morphs)
        morph_stays.push_back(morph.mesh != mesh);
    applied_.morphs.keep(morph_stays);
    applied_.meshes.keep(all_but(mesh, model_.meshes.size()));
    const std::vector<bool> used_before = materials_in_use(model_);
    model_ = without_mesh(std::move(model_), mesh);

    std::vector<bool> material_stays = materials_in_use(model_);
    for (size_t material = 0; material < material_stays.size(); ++material)
        material_stays[material] = material_stays[material] || !used_before[material];
    applied_.materials.keep(material_stays);
    model_ = with_only_materials(std::move(model_), material_stays);
}

void Fixer::remove_clip(int clip) {
    applied_.clips.keep(all_but(clip, model_.clips.size()));
    model_.clips.erase(model_.clips.begin() + clip);
}

Result<> Fixer::remove_bone(int bone) {
    if (needed_bones(model_, std::vector<bool>(model_.bones.size(), false))[bone])
        return fail("the bone '{}' is needed: it, or one below it, moves the model",
                    printable(model_.bones[bone].name));
    std::vector<bool> stays(model_.bones.size(), true);
    std::fill(stays.begin() + bone, stays.begin() + model_.bones[bone].subtree_end, false);
    return keep_bones(stays);
}

Result<> Fixer::remove_unused_bones(const Fix& fix) {
    std::vector<bool> wanted(model_.bones.size(), false);
    for (const std::string& path : fix.kept) {
        if (const Result<int> bone = bone_at(path))
            wanted[*bone] = true;
    }
    for (size_t bone = 0; bone < applied_.skeleton.size(); ++bone) {
        if (applied_.is_socket[bone] && applied_.bones.now[bone] != none)
            wanted[applied_.bones.now[bone]] = true;
    }
    return keep_bones(needed_bones(model_, std::move(wanted)));
}

Result<> Fixer::keep_bones(const std::vector<bool>& stays) {
    if (std::find(stays.begin(), stays.end(), true) == stays.end())
        return fail("a model needs one bone at least");
    applied_.bones.keep(stays);
    keep_only(applied_.bone_spaces, stays);
    model_ = with_only_bones(std::move(model_), stays);
    return {};
}

Result<glm::vec3> Fixer::point_now(int bone, const glm::vec3& point) const {
    const glm::vec3 now = transform_point(applied_.bone_spaces[bone], point);
    if (!is_finite(now) || glm::length(glm::dvec3(now)) > longest_length)
        return fail("the point is too far from '{}' to compute with", printable(model_.bones[bone].name));
    return now;
}

Result<> Fixer::move_pivot(int bone, const Fix& fix) {
    if (!can_move_pivot(model_, bone))
        return fail("'{}' does not inherit its parent's scale plainly, so its mesh would move with its pivot",
                    printable(model_.bones[bone].name));
    return point_now(bone, fix.point).transform([&](const glm::vec3& point) {
        applied_.bone_spaces[bone][3] -= glm::vec4(point, 0);
        model_ = with_pivot(std::move(model_), bone, point);
    });
}

Result<> Fixer::add_socket(int parent, const Fix& fix) {
    NameList names = bone_names();
    names.emplace_back();
    const Result<NameList> named = with_name(names, static_cast<int>(names.size()) - 1, fix.name, "bone");
    const Result<glm::vec3> point = point_now(parent, fix.point);
    if (!named || !point)
        return fail(named ? point.error() : named.error());

    const int place = model_.bones[parent].subtree_end;
    model_ = with_socket(std::move(model_), fix.name, parent, *point);
    applied_.bone_spaces.insert(applied_.bone_spaces.begin() + place,
                                glm::mat4(glm::mat3(applied_.bone_spaces[parent])));

    Descent& bones = applied_.bones;
    const int first_parent = bones.before(parent);
    const int first_place = applied_.skeleton[first_parent].subtree_end;
    applied_.skeleton = with_socket({.bones = applied_.skeleton}, fix.name, first_parent, fix.point).bones;
    for (int& index : bones.now)
        index += index >= place ? 1 : 0;
    bones.now.insert(bones.now.begin() + first_place, place);
    applied_.is_socket.insert(applied_.is_socket.begin() + first_place, true);
    bones.names = names_in(applied_.skeleton);
    return {};
}

Result<> Fixer::change_texture(const Fix& fix) {
    const Result<int> material = still_there(applied_.materials.find(fix.subject), "material", fix.subject);
    Result<std::string> bytes = material.and_then([&](int) { return read_file(fix.file); });
    if (!bytes)
        return fail(bytes.error());
    Result<MipChain> levels = decode_image(*bytes);
    if (!levels)
        return fail("{}: {}", shown(fix.file), levels.error().message);
    model_ = with_texture(
        std::move(model_), *material, fix.map,
        {shown(fix.file.filename()), os::path_to_utf8(fix.file), std::move(*levels), none, std::move(*bytes)});
    if (fix.map == MapKind::Normal)
        give_tangents(model_, *material);
    return {};
}

Result<> Fixer::apply(const Fix& fix) {
    const auto with_bone = [&](const auto& change) { return bone_at(fix.subject).and_then(change); };
    const auto clip = [&] { return still_there(applied_.clips.find(fix.subject), "clip", fix.subject); };
    switch (fix.kind) {
    case FixKind::Turn: return turn(fix);
    case FixKind::Scale: return resize(fix.amount);
    case FixKind::Height:
        if (height_in_meters(model_) == 0)
            return fail("the model is flat, and has no height to change");
        return resize(fix.amount / height_in_meters(model_));
    case FixKind::Meters:
        return resize(model_.source.meters_per_unit).transform([&] { model_.source.meters_per_unit = 1; });
    case FixKind::Stand: {
        const glm::vec3 move = move_to_stand(model_);
        model_ = shifted(std::move(model_), move);
        return {};
    }
    case FixKind::RenameBone:
        return with_bone([&](int bone) { return rename_bones(with_name(bone_names(), bone, fix.name, "bone")); });
    case FixKind::RenameBones: return rename_bones(with_pattern(bone_names(), fix.subject, fix.name, "bone"));
    case FixKind::NumberTwins: return rename_bones(with_twins_numbered(bone_names(), "bone"));
    case FixKind::RenameClip:
        return clip().and_then(
            [&](int index) { return rename_clips(with_name(listed_clip_names(), index, fix.name, "clip")); });
    case FixKind::RenameClips: return rename_clips(with_pattern(listed_clip_names(), fix.subject, fix.name, "clip"));
    case FixKind::RemoveMesh:
        return still_there(applied_.meshes.find(fix.subject), "mesh", fix.subject).transform([&](int mesh) {
            remove_mesh(mesh);
        });
    case FixKind::RemoveClip: return clip().transform([&](int index) { remove_clip(index); });
    case FixKind::RemoveBone: return with_bone([&](int bone) { return remove_bone(bone); });
    case FixKind::RemoveUnusedBones: return remove_unused_bones(fix);
    case FixKind::FourWeights: model_ = with_four_weights(std::move(model_)); return {};
    case FixKind::Pivot: return with_bone([&](int bone) { return move_pivot(bone, fix); });
    case FixKind::Socket: return with_bone([&](int bone) { return add_socket(bone, fix); });
    case FixKind::Texture: break;
    }
    return change_texture(fix);
}

} // namespace rigscope
