#include "base/files.h"
#include "base/text.h"
#include "document/fixer.h"
#include "document/work_file.h"
#include "fixes/texture.h"
#include "fixes/turn.h"
#include "image/decode.h"
#include "scene/lookup.h"
#include "scene/pose_request.h"
#include "session/operations/fix_list.h"
#include "session/operations/fix_words.h"

#include <algorithm>

// Each turns the user's words, which speak of the model as it is now, into a fix, which speaks of it as its file has
// it.
namespace rigscope::operations {
namespace {

/// By its present name, or else by the one that its file gives it.
Result<int> bone_to_fix(const Task& task, const std::string& word) {
    const std::shared_ptr<const AppliedFixes>& fixes = task.instance().fixes;
    Result<int> bone = task.bone(word);
    const Result<int> former = !bone && fixes ? find_bone(fixes->skeleton, word) : fail("");
    return former && fixes->bones.now[*former] != none ? fixes->bones.now[*former] : bone;
}

/// From a bone's own space now to that in the file.
glm::vec3 point_in_file(const Task& task, int bone, const glm::vec3& point) {
    const std::shared_ptr<const AppliedFixes>& fixes = task.instance().fixes;
    return fixes ? transform_point(inverse_or_identity(fixes->bone_spaces[bone]), point) : point;
}

std::string clip_in_file(const Task& task, int clip) {
    return task.names().saved(task.names().clip(clip)).text;
}

/// By its name, or by its index, as in "#2".
Result<int> one_named(const Task& task, const NameList& names, const std::string& word, std::string_view noun) {
    if (const int index = index_with_key(names, word); index != none)
        return index;
    for (int index = 0; index < std::ssize(names); ++index) {
        if (word == std::format("#{}", index))
            return index;
    }
    const std::string hint =
        names.empty() ? "it has none" : std::format("the nearest: '{}'", printable(nearest_names(word, names, 1)[0]));
    return fail(task.about_the_model({std::format("no {} is named '{}'; {}", noun, printable(word), hint)}));
}

Result<> turn_upright(Task& task, SignedAxis up, const std::optional<SignedAxis>& front) {
    return add_fix(task, {.kind = FixKind::Turn, .up = up, .front = front.value_or(nearest_axis(upright_axes(up)[2]))});
}

Result<> turn_to_front(Task& task, SignedAxis front) {
    return turn_upright(task, task.instance().model->source.up, front);
}

auto with_amount(FixKind kind) {
    return [kind](Task& task, double amount) { return add_fix(task, {.kind = kind, .amount = amount}); };
}

auto by_pattern(FixKind kind) {
    return [kind](Task& task, const WordPair& words) { return add_fix(task, {kind, words.first, words.second}); };
}

auto plain_fix(FixKind kind) {
    return [kind](Task& task) { return add_fix(task, {kind}); };
}

Result<> rename_bone(Task& task, const WordPair& words) {
    return bone_to_fix(task, words.first).and_then([&](int bone) {
        return add_fix(task, {FixKind::RenameBone, task.names().bone(bone).text, words.second});
    });
}

Result<> rename_clip(Task& task, const WordPair& words) {
    return task.clip(words.first).and_then([&](int clip) {
        return add_fix(task, {FixKind::RenameClip, clip_in_file(task, clip), words.second});
    });
}

Result<> strip_prefix(Task& task, const std::string& prefix) {
    const std::string pattern = prefix + '*';
    const auto fits = [&](const std::string& name) { return fits_pattern(name, pattern); };
    const bool of_clips = std::ranges::any_of(clip_names(*task.instance().library), fits);
    if (!of_clips || std::ranges::any_of(names_in(task.instance().model->bones), fits)) {
        if (Result<> added = add_fix(task, {FixKind::RenameBones, pattern, "*"}); !added || !of_clips)
            return added;
    }
    return add_fix(task, {FixKind::RenameClips, pattern, "*"});
}

Result<> remove_mesh(Task& task, const std::string& word) {
    const Instance& instance = task.instance();
    const NameList names = names_in(instance.model->meshes);
    return one_named(task, names, word, "mesh").and_then([&](int mesh) {
        return add_fix(task, {FixKind::RemoveMesh,
                              instance.fixes ? instance.fixes->meshes.key_of(mesh) : key_of_index(names, mesh)});
    });
}

Result<> remove_clip(Task& task, const std::string& word) {
    return task.clip(word).and_then([&](int clip) {
        change_fixed_alike(task, [&](InstanceEntry& entry) {
            if (task.names().find(entry.clip) == clip)
                entry.clip = {};
        });
        return add_fix(task, {FixKind::RemoveClip, clip_in_file(task, clip)});
    });
}

Result<> remove_bone(Task& task, const std::string& word) {
    return bone_to_fix(task, word).and_then([&](int bone) -> Result<> {
        const Skeleton& bones = task.instance().model->bones;
        for (const int used : bones_in_use(task)) {
            if (in_subtree(bones, bone, used))
                return fail("the bone '{}' is needed: the scene has a setting on '{}'", printable(bones[bone].name),
                            printable(bones[used].name));
        }
        return add_fix(task, {FixKind::RemoveBone, task.names().bone(bone).text});
    });
}

Result<> remove_unused_bones(Task& task) {
    Fix fix{FixKind::RemoveUnusedBones};
    for (const int bone : bones_in_use(task))
        fix.kept.push_back(task.names().bone(bone).text);
    return add_fix(task, fix).transform([&] {
        const size_t left = task.state().assets.prototype(task.entry().files)->instance->model->bones.size();
        task.outcome().status = "Removed " + counted(task.instance().model->bones.size() - left, "bone");
    });
}

Result<> move_pivot(Task& task, const NamedPoint& pivot) {
    return bone_to_fix(task, pivot.name).and_then([&](int bone) -> Result<> {
        const glm::dmat4 to_world(rest_pose(*task.instance().model).world.bone_to_world[bone]);
        if (glm::determinant(to_world) == 0)
            return fail("the bone '{}' has a zero scale, so its pivot cannot move", printable(pivot.name));
        const glm::vec3 own(glm::inverse(to_world) * glm::dvec4(pivot.point, 1));
        return add_fix(
            task,
            {.kind = FixKind::Pivot, .subject = task.names().bone(bone).text, .point = point_in_file(task, bone, own)});
    });
}

Result<> add_socket(Task& task, const NamedPoint& socket) {
    const size_t mark = socket.name.find('=');
    if (mark == std::string::npos)
        return fail("socket: '{}' is not like NAME=BONE", printable(socket.name));
    return bone_to_fix(task, socket.name.substr(mark + 1)).and_then([&](int bone) {
        return add_fix(task, {.kind = FixKind::Socket,
                              .subject = task.names().bone(bone).text,
                              .name = socket.name.substr(0, mark),
                              .point = point_in_file(task, bone, socket.point)});
    });
}

Result<> give_texture(Task& task, const TextureChoice& choice) {
    const Instance& instance = task.instance();
    const NameList names = names_in(instance.model->materials);
    const Result<int> material = one_named(task, names, choice.material, "material");
    if (!material)
        return fail(material.error());
    const FileQuestion question{.title = "Choose a texture",
                                .extensions = {image_extensions.begin(), image_extensions.end()}};
    return task.file_or_ask(choice.file, beside_the_model(task, question))
        .and_then([&](const std::filesystem::path& path) {
            return add_fix(task, {.kind = FixKind::Texture,
                                  .subject = instance.fixes ? instance.fixes->materials.key_of(*material)
                                                            : key_of_index(names, *material),
                                  .map = choice.map,
                                  .file = full_path(path)});
        });
}

Result<> take_fixes_of(Task& task, const OptionalFile& given) {
    const FileQuestion question{.title = "Apply the fixes of a scene", .extensions = {std::string(scene_extension)}};
    return task.file_or_ask(given, beside_the_model(task, question)).and_then([&](const std::filesystem::path& path) {
        return read_file(path)
            .and_then([&](const std::string& bytes) { return parse_work(bytes, path); })
            .transform([&](const ParsedWork& other) {
                const Document& document = other.work.document;
                const std::vector<Fix>& theirs =
                    document.instances[std::max(document.index_of(other.work.view.active), 0)]->files.fixes;
                if (theirs.empty())
                    task.warn(path, "its active instance has no fixes");
                std::vector<Fix> fixes = task.entry().files.fixes;
                fixes.insert(fixes.end(), theirs.begin(), theirs.end());
                set_fixes(task, fixes);
            });
    });
}

Result<> remove_fix(Task& task, int place) {
    std::vector<Fix> fixes = task.entry().files.fixes;
    if (place >= std::ssize(fixes))
        return fail("there is no fix {}: it has {}, counted from 0", place, counted(fixes.size(), "fix", "fixes"));
    fixes.erase(fixes.begin() + place);
    set_fixes(task, fixes);
    return {};
}

} // namespace

std::vector<Operation> fix_operations() {
    const auto axis = [](const char* name) { return parsed(name, parse_axis); };
    return {
        operation("fixes", "Apply the fixes of that scene's active instance", take_fixes_of, maybe(file("SCENE"))),
        operation("up", "Where the model's top really points; it is turned to +y", turn_upright, axis("AXIS"),
                  maybe(axis("FRONT"))),
        operation("front", "Where its front really points; it is turned to +z", turn_to_front, axis("AXIS")),
        operation("scale", "Resize it, in the vertices and keys", with_amount(FixKind::Scale), above_zero("FACTOR")),
        operation("height", "Resize it to this height at rest", with_amount(FixKind::Height), above_zero("METRES")),
        operation("metres", "Make its unit a metre, and keep its size", plain_fix(FixKind::Meters)),
        operation("stand", "Stand it on the ground, at the origin", plain_fix(FixKind::Stand)),
        operation("rename-bone", "Rename a bone", rename_bone, word_pair("BONE=NAME")),
        operation("rename-bones", "Rename bones by a pattern, as in 'Bip01_*=*'", by_pattern(FixKind::RenameBones),
                  word_pair("PATTERN=NAME")),
        operation("rename-clip", "Rename a clip", rename_clip, word_pair("CLIP=NAME")),
        operation("rename-clips", "Rename clips by a pattern, as in 'Armature|*=*'", by_pattern(FixKind::RenameClips),
                  word_pair("PATTERN=NAME")),
        operation("strip-prefix", "Take this off the names of bones and clips", strip_prefix, word("PREFIX")),
        operation("number-twins", "Number the bones that share a name", plain_fix(FixKind::NumberTwins)),
        operation("remove-mesh", "Remove a mesh", remove_mesh, word("MESH")),
        operation("remove-clip", "Remove a clip", remove_clip, word("CLIP")),
        operation("remove-bone", "Remove a bone that nothing needs, and those below it", remove_bone, word("BONE")),
        operation("remove-unused-bones", "Remove all bones that nothing needs", remove_unused_bones),
        operation("four-weights", "Keep each vertex's four strongest weights", plain_fix(FixKind::FourWeights)),
        operation("socket", "Add an empty bone at that point of BONE's own space", add_socket,
                  named_point("NAME=BONE@X,Y,Z", '@')),
        operation("pivot", "The world point, at rest, that the bone turns about", move_pivot,
                  named_point("BONE=X,Y,Z", '=')),
        operation("texture", "Give a material another image; MAP is diffuse, normal, specular, emissive or opacity",
                  give_texture, texture_choice()),
        operation("remove-fix", "Take a fix away, by its number from 0", remove_fix, whole_number("N", 0)),
    };
}

} // namespace rigscope::operations
