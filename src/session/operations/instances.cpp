#include "base/files.h"
#include "base/text.h"
#include "document/opening.h"
#include "image/decode.h"
#include "scene/arrange.h"
#include "session/operations/groups.h"

#include <algorithm>

// Where an instance comes to stand depends on the models, so each of these tries the change on a copy of the scene, and
// writes into the document what came of it.
namespace rigscope::operations {
namespace {

Result<> check_room_for(Task& task, size_t more) {
    if (task.document().instances.size() + more > most_instances)
        return fail("a scene holds at most {}", counted(most_instances, "instance"));
    return {};
}

/// So that the scene's axes and units no longer depend on its first model. While that is missing they are not known.
void keep_world(Task& task) {
    if (task.scene().instances[0].id == task.document().instances[0]->id)
        task.document().world = world_of(task.scene());
}

void activate(Task& task, InstanceId id) {
    task.view().active = id;
    task.view().selected_bone = {};
}

Result<> choose_instance(Task& task, const std::string& name) {
    return task.instance_in_scene(name).transform([&](int index) { activate(task, task.scene().instances[index].id); });
}

Result<> add_model(Task& task, const OptionalFile& given) {
    const Result<std::filesystem::path> path =
        task.file_or_ask(given, {.title = "Add a model", .extensions = model_extensions()});
    if (!path)
        return fail(path.error());
    InstanceFiles files{{full_path(*path)}};
    if (Result<> loaded = check_room_for(task, 1).and_then([&] { return task.load({&files.model, 1}); }); !loaded)
        return loaded;
    for (const Shared<InstanceEntry>& entry : task.document().instances) { // another copy shares its clips
        if (entry->files.model == files.model)
            files = entry->files;
    }
    const SharedPrototype prototype = task.state().assets.prototype(files);
    if (!prototype->instance)
        return fail(prototype->problems[0]);

    Scene scene = task.scene();
    InstanceEntry entry = entry_for_new(add_instance(scene, *prototype->instance), {task.state().fresh_id()}, files);
    entry.clip = prototype->names->clip(prototype->instance->library->clips.empty() ? none : 0);
    activate(task, entry.id);
    task.document().instances.emplace_back(std::move(entry));
    keep_world(task);
    loop_first_clips(task.document());
    task.outcome().files_used = {*path};
    return {};
}

/// The carrier stays the active instance, so that its socket can be moved with the prop in it.
Result<> add_prop(Task& task, const std::string& word, const OptionalFile& given) {
    const Result<int> bone = task.bone(word);
    if (!bone)
        return fail(bone.error());
    const View view = task.view();
    return add_model(task, given).transform([&] {
        InstanceEntry& prop = task.entry_of(task.view().active);
        const glm::vec3 scale = glm::abs(prop.scale / decompose(socket_of(task.pose(), *bone)).scale);
        set_transform(prop, {.scale = is_finite(scale) ? scale : glm::vec3(1)});
        prop.attachment = {task.instance().id, task.names().bone(*bone)};
        task.view() = view;
    });
}

/// Of the active instance: those that `scene` has more than the task's.
void add_copies_from(Task& task, const Scene& scene) {
    const InstanceEntry original = task.entry();
    for (size_t i = task.scene().instances.size(); i < scene.instances.size(); ++i) {
        const InstanceSetup& setup = scene.instances[i].setup;
        InstanceEntry copy = original;
        copy.id = {task.state().fresh_id()};
        copy.name = setup.name;
        copy.compared = Compared::No;
        copy.position = setup.placement.translation;
        copy.timing = setup.program.timing;
        task.document().instances.emplace_back(std::move(copy));
    }
}

/// All that hangs on an instance, at any depth; each after its carrier.
std::vector<Shared<InstanceEntry>> props_of(const Document& document, InstanceId carrier) {
    std::vector<Shared<InstanceEntry>> props;
    for (size_t next = 0; next <= props.size(); ++next) {
        const InstanceId above = next == 0 ? carrier : props[next - 1]->id;
        std::ranges::copy_if(document.instances, std::back_inserter(props),
                             [&](const Shared<InstanceEntry>& entry) { return entry->attachment.instance == above; });
    }
    return props;
}

Result<> duplicate(Task& task) {
    Document& document = task.document();
    const std::vector<Shared<InstanceEntry>> props = props_of(document, task.instance().id);
    return check_room_for(task, 1 + props.size()).transform([&] {
        Scene scene = task.scene();
        duplicate_instance(scene);
        add_copies_from(task, scene);
        activate(task, document.instances.back()->id);
        std::map<int, InstanceId> copies{{task.instance().id.number, task.view().active}};
        for (const Shared<InstanceEntry>& prop : props) {
            InstanceEntry copy = *prop;
            copy.id = copies[prop->id.number] = {task.state().fresh_id()};
            copy.name = std::format("{} {}", prop->name, document.instances.size() + 1);
            copy.attachment.instance = copies.at(prop->attachment.instance.number);
            document.instances.emplace_back(std::move(copy));
        }
        loop_first_clips(document);
    });
}

Result<> lay_out_copies(Task& task, int count) {
    return check_room_for(task, static_cast<size_t>(count) - 1).transform([&] {
        Scene scene = task.scene();
        add_copies(scene, count);
        add_copies_from(task, scene);
    });
}

Result<> remove_one(Task& task, const std::optional<std::string>& name) {
    Document& document = task.document();
    const Result<int> place = name ? task.instance_named(*name) : document.index_of(task.instance().id);
    if (!place)
        return fail(place.error());
    const InstanceId id = document.instances[*place]->id;
    Scene scene = task.scene();
    if (const auto found = std::ranges::find(scene.instances, id, &Instance::id); found != scene.instances.end()) {
        if (scene.instances.size() == 1)
            return fail("a scene must keep one instance");
        if (found == scene.instances.begin())
            keep_world(task);
        remove_instance(scene, static_cast<int>(found - scene.instances.begin()), task.state().poses());
    }

    document.instances.erase(document.instances.begin() + *place);
    for (Shared<InstanceEntry>& entry : document.instances) { // what hung on it stays where it is
        if (entry->attachment.instance != id)
            continue;
        entry.edit().attachment = {};
        if (const auto hung = std::ranges::find(scene.instances, entry->id, &Instance::id);
            hung != scene.instances.end())
            set_transform(entry.edit(), hung->setup.placement);
    }
    return {};
}

Result<> hang_on(Task& task, BoneRef carrier) {
    Scene scene = task.scene();
    return attach(scene, scene.active, carrier, task.state().poses()).transform([&] {
        set_transform(task.entry(), scene.active_instance()->setup.placement);
        task.entry().attachment = {};
        if (carrier.instance != none)
            task.entry().attachment = {scene.instances[carrier.instance].id,
                                       task.state().resolver.names(carrier.instance).bone(carrier.bone)};
    });
}

Result<> attach_to(Task& task, const std::string& instance, const std::optional<std::string>& bone_name) {
    const Result<int> carrier = task.instance_in_scene(instance);
    if (!carrier)
        return fail(carrier.error());
    const Result<int> bone = bone_name ? task.state().resolver.names(*carrier).typed_bone(*bone_name) : 0;
    if (!bone)
        return fail("{}: {}", printable(task.scene().instances[*carrier].setup.name), bone.error().message);
    return hang_on(task, {*carrier, *bone});
}

/// The script gets the place that came of it, which does not depend on how the time was cut into frames.
void steer_instance(Task& task, double lengths, double left_degrees) {
    Scene scene = task.scene();
    steer(scene, static_cast<float>(lengths), static_cast<float>(left_degrees));
    InstanceEntry& entry = task.entry();
    set_transform(entry, scene.active_instance()->setup.placement);
    task.record_as(
        {call_of("set", assignment("position", entry.position), assignment("rotation", entry.rotation_degrees))});
    if (scene.followed.instance == scene.active) {
        store_camera(task, scene.camera);
        task.recorded().push_back(call_for(task.view().camera));
    }
}

void set_ground(Task& task, int kind) {
    Scene scene = task.scene();
    choose_ground(scene, static_cast<GroundKind>(kind));
    task.document().ground = scene.ground;
    if (!scene.terrain)
        return;
    task.document().terrain = scene.terrain->settings();
    task.state().assets.put(scene.terrain, scene.camera.up);
}

Result<> set_terrain_image(Task& task, int which, const OptionalFile& given) {
    constexpr std::array images{&TerrainSettings::heightmap, &TerrainSettings::base_texture,
                                &TerrainSettings::detail_texture};
    std::optional<TerrainSettings>& terrain = task.document().terrain;
    if (!terrain)
        return fail("the scene has no terrain; begin with `ground terrain`");
    std::filesystem::path& image = (*terrain).*images.at(which);
    const FileQuestion question{.title = "Choose an image",
                                .start = (image.empty() ? task.instance().file.path : image).parent_path(),
                                .extensions = {image_extensions.begin(), image_extensions.end()}};
    return task.file_or_ask(given, question).transform([&](const std::filesystem::path& path) {
        image = full_path(path);
    });
}

} // namespace

std::vector<Operation> instance_operations() {
    return {
        operation("instance", "Work on this instance, by its name or its number from 0", choose_instance,
                  word("INSTANCE")),
        operation("add-model", "Add a model beside the others, in their axes and units", add_model, maybe(file())),
        operation("duplicate", "Add a copy of the instance, with its props, beside the others", duplicate),
        operation("copies", "Make it so many instances, in a grid", lay_out_copies, whole_number("N", 1)),
        operation("remove-instance", "Remove an instance, or else the active one", remove_one, maybe(word("INSTANCE"))),
        operation("attach", "Hang the instance on a bone of another", attach_to, word("INSTANCE"), maybe(word("BONE"))),
        operation("prop", "Add a model at its real size, and hang it on this bone or socket", add_prop, word("BONE"),
                  maybe(file())),
        operation("detach", "Take it off, and leave it where it is", [](Task& task) { return hang_on(task, {}); }),
        operation("steer", "Turn it to its left, and drive it so many of its lengths ahead", steer_instance,
                  number("LENGTHS", -1e6, 1e6), number("DEGREES", -1e6, 1e6)),
        operation("ground", "What the models stand on", set_ground, choice({"none", "grid", "terrain"})),
        operation("terrain-image", "Give the terrain an image", set_terrain_image,
                  choice({"heightmap", "base_texture", "detail_texture"}), maybe(file())),
    };
}

} // namespace rigscope::operations
