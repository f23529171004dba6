#include "document/members.h"

#include "base/files.h"
#include "document/scene_file.h"
#include "document/schema/containers.h"

#include <algorithm>

// Each `add` gives a member's name in the file and in `set`, where it is in the document, where it is in the scene,
// and its kind with its limits. Nothing else needs to know of it.
namespace rigscope::schema {
namespace {

/// No release has read this version yet. On releasing it, write its number in place of each use, and count on.
constexpr int unreleased_version = 2;
static_assert(unreleased_version == scene_format_version);

constexpr double longest_seconds = 1e7;

constexpr BoneReference required_bone(Need::Required);
constexpr BoneReference optional_bone(Need::Optional);

Choice axis() {
    return {"x", "y", "z"};
}

Choice signed_axis() {
    return {"+x", "+y", "+z", "-x", "-y", "-z"};
}

Choice loop_mode() {
    return {"once", "loop", "ping-pong"};
}

template <typename Stored, typename Live, typename GetLive>
void add_timing(Record<Stored, Live>& record, GetLive live) {
    const auto add = [&](const char* name, auto member, auto kind) {
        record.add(name, through(&Stored::timing, member), through(live, member), std::move(kind));
    };
    add("start", &Timing::start_seconds, Number(-longest_seconds, longest_seconds));
    add("speed", &Timing::speed, Number(0.01, 100));
    add("loop", &Timing::loop, loop_mode());
}

Record<StepEntry, Step> step() {
    Record<StepEntry, Step> record;
    record.add("clip", &StepEntry::clip, &Step::clip, ClipReference(Need::Optional));
    add_timing(record, &Step::timing);
    record.add("transition", &StepEntry::transition, &Step::transition, Choice{"cut", "lead-in", "cross-fade"});
    record.add("frames", &StepEntry::transition_frames, &Step::transition_frames, Number(0, 1e6));
    return record;
}

Record<LayerEntry, Layer> layer() {
    Record<LayerEntry, Layer> record;
    record.keep_orphans_in(&Layer::orphans);
    record.add("clip", &LayerEntry::clip, &Layer::clip, ClipReference(Need::Required));
    add_timing(record, &Layer::timing);
    record.add("weight", &LayerEntry::weight, &Layer::weight, Number(0, 1));
    record.add("additive", &LayerEntry::additive, &Layer::additive, Flag());
    record.add("muted", &LayerEntry::muted, &Layer::muted, Flag());
    record.add("solo", &LayerEntry::solo, &Layer::solo, Flag());
    record.add("masked", &LayerEntry::masked, &Layer::masked, Flag());
    record.add("mask", &LayerEntry::mask, &Layer::mask, BoneSet());
    return record;
}

Record<SpinEntry, Spin> spin() {
    Record<SpinEntry, Spin> record;
    record.add("bone", &SpinEntry::bone, &Spin::bone, required_bone);
    record.add("axis", &SpinEntry::axis, &Spin::axis, axis());
    record.add("rate", &SpinEntry::degrees_per_second, &Spin::degrees_per_second, Number());
    return record;
}

Record<SwingEntry, Swing> swing() {
    Record<SwingEntry, Swing> record;
    record.add("bone", &SwingEntry::bone, &Swing::bone, required_bone);
    record.add("axis", &SwingEntry::axis, &Swing::axis, axis());
    record.add("amplitude", &SwingEntry::amplitude_degrees, &Swing::amplitude_degrees, Number());
    record.add("frequency", &SwingEntry::frequency_hertz, &Swing::frequency_hertz, Number());
    record.add("phase", &SwingEntry::phase_degrees, &Swing::phase_degrees, Number());
    return record;
}

Record<AimEntry, Aim> aim() {
    Record<AimEntry, Aim> record;
    record.add("yaw_bone", &AimEntry::yaw_bone, &Aim::yaw_bone, required_bone);
    record.add("pitch_bone", &AimEntry::pitch_bone, &Aim::pitch_bone, required_bone);
    record.add("target", &AimEntry::target, &Aim::target, TargetReference(Need::Required));
    record.add("forward", &AimEntry::forward, &Aim::forward, signed_axis());
    record.add("up", &AimEntry::up, &Aim::up, signed_axis());
    record.add("barrel", &AimEntry::barrel, &Aim::barrel, Vector());
    return record;
}

Record<LookAtEntry, LookAt> look_at() {
    Record<LookAtEntry, LookAt> record;
    record.add("bone", &LookAtEntry::bone, &LookAt::bone, required_bone);
    record.add("target", &LookAtEntry::target, &LookAt::target, TargetReference(Need::Required));
    record.add("forward", &LookAtEntry::forward, &LookAt::forward, signed_axis());
    record.add("weight", &LookAtEntry::weight, &LookAt::weight, Number(0, 1));
    record.add("cone", &LookAtEntry::cone_degrees, &LookAt::cone_degrees, Number(0, widest_cone_degrees));
    return record;
}

Record<ReachEntry, Reach> reach() {
    Record<ReachEntry, Reach> record;
    record.add("bone", &ReachEntry::bone, &Reach::bone, required_bone);
    record.add("target", &ReachEntry::target, &Reach::target, TargetReference(Need::Required));
    record.add("pole", &ReachEntry::pole, &Reach::pole, TargetReference(Need::Optional));
    return record;
}

Record<Limit> limit() {
    Record<Limit> record;
    record.add("low", &Limit::low_degrees, Vector());
    record.add("high", &Limit::high_degrees, Vector());
    record.with_rule([](const Limit& limit, Place& place) {
        if (glm::any(glm::lessThan(limit.high_degrees, limit.low_degrees)))
            place.within("high", [&] { place.refuse("must not be less than low"); });
    });
    return record;
}

Record<SpringEntry, Spring> spring() {
    Record<SpringEntry, Spring> record;
    record.add("bone", &SpringEntry::bone, &Spring::bone, required_bone);
    record.add("stiffness", &SpringEntry::stiffness, &Spring::stiffness, Number(0, 1));
    record.add("damping", &SpringEntry::damping, &Spring::damping, Number(0, 1));
    record.add("gravity", &SpringEntry::gravity, &Spring::gravity, Number(-100, 100));
    record.add("ground", &SpringEntry::meets_ground, &Spring::meets_ground, Flag());
    return record;
}

Record<BindingEntry, DriveBinding> binding() {
    Record<BindingEntry, DriveBinding> record;
    record.add("bone", &BindingEntry::bone, &DriveBinding::bone, optional_bone);
    record.add("axis", &BindingEntry::axis, &DriveBinding::axis, axis());
    record.add("reversed", &BindingEntry::reversed, &DriveBinding::reversed, Flag());
    return record;
}

Record<PinEntry, Pin> pin() {
    Record<PinEntry, Pin> record;
    record.add("label", &PinEntry::label, &Pin::label, Text());
    record.add("bone", &PinEntry::bone, &Pin::bone, required_bone);
    record.add("space", &PinEntry::space, &Pin::space, Choice{"local", "parent", "world"});
    record.add("axis", &PinEntry::axis, &Pin::axis, axis());
    record.add("low", &PinEntry::low_degrees, &Pin::low_degrees, Number());
    record.add("high", &PinEntry::high_degrees, &Pin::high_degrees, Number());
    record.after_reading([](PinEntry& pin) { pin.high_degrees = std::max(pin.high_degrees, pin.low_degrees); });
    return record;
}

template <typename Stored, typename Live>
void add_edits_and_morphs(Record<Stored, Live>& record) {
    record.add("edits", &Stored::edits, &Live::edits, Map("bone", required_bone, edit_record()));
    record.add("morphs", &Stored::morph_weights, &Live::morph_weights,
               Map("morph", MorphReference(), Record<float>().add("weight", itself, Number())));
}

Record<PoseEntry, NamedPose> named_pose() {
    Record<PoseEntry, NamedPose> record;
    record.keep_orphans_in(&NamedPose::orphans);
    record.add("name", &PoseEntry::name, &NamedPose::name, Text());
    add_edits_and_morphs(record);
    return record;
}

auto joint_choices() {
    return Since(unreleased_version, Map("joint", Text(), Record<std::string>().add("bone", itself, Text())));
}

Record<BorrowedFile> borrowed_file() {
    Record<BorrowedFile> record;
    record.add("file", &BorrowedFile::path, File(Need::Required));
    record.add("pairs", &BorrowedFile::pairs, Map("from", Text(), Record<std::string>().add("to", itself, Text())));
    record.add("retarget", &BorrowedFile::retarget,
               Since(unreleased_version, Unless(RetargetMode::Off, Choice{"off", "auto", "names", "humanoid"})));
    record.add("joints", &BorrowedFile::joints, joint_choices());
    return record;
}

Record<Fix> fix() {
    Record<Fix> record;
    record.add("fix", &Fix::kind,
               Choice{"turn", "scale", "height", "metres", "stand", "rename-bone", "rename-bones", "number-twins",
                      "rename-clip", "rename-clips", "remove-mesh", "remove-clip", "remove-bone", "remove-unused-bones",
                      "four-weights", "pivot", "socket", "texture"});
    record.add("of", &Fix::subject, Unless(std::string(), Text()));
    record.add("name", &Fix::name, Unless(std::string(), Text()));
    record.add("up", &Fix::up, Unless(Fix().up, signed_axis()));
    record.add("front", &Fix::front, Unless(Fix().front, signed_axis()));
    record.add("amount", &Fix::amount, Unless(1.0, Number(1e-12, 1e12)));
    record.add("point", &Fix::point, Unless(glm::vec3(0), Vector()));
    record.add("map", &Fix::map, Unless(Fix().map, Choice{"diffuse", "normal", "specular", "emissive", "opacity"}));
    record.add("file", &Fix::file, File(Need::Optional));
    record.add("kept", &Fix::kept, List(Record<std::string>().add("bone", itself, Text())));
    return record;
}

void add_files(Record<InstanceEntry, InstanceSetup>& record) {
    const auto files = [](auto member) { return through(&InstanceEntry::files, member); };
    const auto options = [&](auto member) {
        return through(through(files(&InstanceFiles::model), &ModelFile::options), member);
    };
    record.add("model", through(files(&InstanceFiles::model), &ModelFile::path), File(Need::Required));
    record.add("importer", options(&ImportOptions::importer), Choice{"auto", "assimp"});
    record.add("ticks_per_second", options(&ImportOptions::ticks_per_second), Unless(0.0, Number(0)));
    record.add("texture_folders", options(&ImportOptions::texture_folders),
               List(Record<std::string>().add("folder", itself, Folder())));
    record.add("takes", files(&InstanceFiles::takes), File(Need::Optional));
    record.add("takes_text", files(&InstanceFiles::takes_text), Optional(Text()));
    record.add("takes_base", files(&InstanceFiles::takes_base), Optional(Text()));
    record.add("animations", files(&InstanceFiles::borrowed), List(borrowed_file()));
    const auto body = [&](auto member) { return through(files(&InstanceFiles::body), member); };
    record.add("joints", body(&BodyFit::joints), joint_choices());
    record.add("arm_spacing", body(&BodyFit::arm_spacing_degrees),
               Since(unreleased_version, Unless(0.0F, Number(-90, 90))));
    record.add("foot_ik", body(&BodyFit::plants_feet), Since(unreleased_version, Unless(true, Flag())));
    record.add("mirrored", files(&InstanceFiles::mirrored),
               Since(unreleased_version, List(Record<std::string>().add("clip", itself, Text()))));
    record.add("made", files(&InstanceFiles::made),
               Since(unreleased_version, List(Record<std::string>().add("clip", itself, Text()))));
    record.add("fixes", files(&InstanceFiles::fixes), Since(unreleased_version, List(fix())));
}

void tidy(InstanceEntry& entry) {
    if (entry.name.empty())
        entry.name = shown(entry.files.model.path.filename());
    if (!entry.files.takes_text)
        entry.files.takes_base.reset();
    std::ranges::stable_sort(entry.sequence, {}, [](const StepEntry& step) { return step.timing.start_seconds; });
}

void refuse_twin_revisions(const InstanceEntry& entry, Place& place) {
    for (const RevisionEntry& revision : entry.revisions) {
        if (std::ranges::count(entry.revisions, revision.clip, &RevisionEntry::clip) > 1)
            place.within("revisions", [&] { place.refuse("must name each clip only once"); });
    }
}

Record<InstanceEntry, InstanceSetup> instance() {
    using Entry = InstanceEntry;
    using Setup = InstanceSetup;
    const auto transform = [](auto member) { return through(&Setup::placement, member); };
    const auto program = [](auto member) { return through(&Setup::program, member); };
    const auto drivers = [](auto member) { return through(&Setup::drivers, member); };
    const auto pair = [](KeyPair keys) {
        return [keys](auto& both) -> auto& { return both.at(static_cast<size_t>(keys)); };
    };

    Record<Entry, Setup> record;
    record.keep_orphans_in(&Setup::orphans).after_reading(tidy).with_rule(refuse_twin_revisions);
    add_files(record);
    record.add("name", &Entry::name, &Setup::name, Text());
    record.add("position", &Entry::position, transform(&BoneTransform::translation), Vector());
    record.add("rotation", &Entry::rotation_degrees, transform(&BoneTransform::rotation), Rotation());
    record.add("scale", &Entry::scale, transform(&BoneTransform::scale), Vector());
    record.add("leans", &Entry::leans, &Setup::leans, Flag());
    record.add("attached_to", &Entry::attachment, &Setup::attachment, BoneOfInstanceReference(0));
    record.add("compared", &Entry::compared, &Setup::compared,
               Since(unreleased_version, Unless(Compared::No, Choice{"no", "overlaid", "beside"})));

    record.add("clip", &Entry::clip, program(&Program::clip), ClipReference(Need::Optional));
    add_timing(record, program(&Program::timing));
    record.add("in_place", &Entry::in_place, program(&Program::in_place), Flag());
    record.add("heading", &Entry::carries_heading, program(&Program::carries_heading),
               Since(unreleased_version, Unless(false, Flag())));
    record.add("sequence", &Entry::sequence, program(&Program::sequence), List(step()));
    record.add("layers", &Entry::layers, program(&Program::layers), List(layer()));
    record.add("bind_pose", &Entry::shows_bind_pose, &Setup::shows_bind_pose, Flag());
    add_edits_and_morphs(record);

    record.add("spins", &Entry::spins, drivers(&Drivers::spins), List(spin()));
    record.add("swings", &Entry::swings, drivers(&Drivers::swings), List(swing()));
    record.add("aims", &Entry::aims, drivers(&Drivers::aims), List(aim()));
    record.add("look_ats", &Entry::look_ats, drivers(&Drivers::look_ats), List(look_at()));
    record.add("reaches", &Entry::reaches, drivers(&Drivers::reaches), List(reach()));
    record.add("limits", &Entry::limits, drivers(&Drivers::limits), Map("bone", required_bone, limit()));
    record.add("springs", &Entry::springs, drivers(&Drivers::springs), List(spring()));

    for (const KeyPair keys : {KeyPair::LeftRight, KeyPair::UpDown})
        record.add(keys == KeyPair::LeftRight ? "left_right_keys" : "up_down_keys",
                   through(&Entry::arrow_keys, pair(keys)), through(&Setup::drives, pair(keys)), Optional(binding()));
    record.add("pins", &Entry::pins, &Setup::pins, List(pin()));
    record.add("poses", &Entry::poses, &Setup::poses, List(named_pose()));
    record.add("hidden", &Entry::hidden, &Setup::hidden, BoneSet());
    record.add("isolated", &Entry::isolated, &Setup::isolated, optional_bone);
    record.add("variant", &Entry::variant, &Setup::variant, Since(unreleased_version, Unless(std::string(), Text())));
    record.add("lod", &Entry::detail_level, &Setup::detail_level, Since(unreleased_version, Unless(0, Number(0, 1e6))));
    record.add("revisions", &Entry::revisions, &Setup::revisions, Since(unreleased_version, List(revision_record())));
    return record;
}

Record<BoneEdit> edit() {
    Record<SpaceEdit> part;
    part.add("turn", &SpaceEdit::turn_degrees, Vector());
    part.add("move", &SpaceEdit::move, Vector());
    Record<BoneEdit> record;
    for (const Space space : all_spaces)
        record.add(name_of(space), [space](auto& edit) -> auto& { return edit.in(space); }, Unless(SpaceEdit{}, part));
    record.add("scale", &BoneEdit::scale, Unless(glm::vec3(1), Vector()));
    return record;
}

Record<Target> target() {
    Record<Target> record;
    record.add("name", &Target::name, Text());
    record.add("position", &Target::position, Vector());
    record.add("radius", &Target::circle_radius, Number(0));
    record.add("period", &Target::period_seconds, Number(0.01, 1e6));
    return record;
}

Record<World> world() {
    Record<World> record;
    record.add("up", &World::up, signed_axis());
    record.add("meters_per_unit", &World::meters_per_unit, Number(1e-12, 1e12));
    return record;
}

Record<TerrainSettings> terrain() {
    Record<TerrainSettings> record;
    record.add("cells", &TerrainSettings::cells, Number(1, most_terrain_cells));
    record.add("cell_size", &TerrainSettings::cell_size, Number(1e-6, 1e9));
    record.add("height", &TerrainSettings::height, Number(0, 1e12));
    record.add("heightmap", &TerrainSettings::heightmap, File(Need::Optional));
    record.add("base_texture", &TerrainSettings::base_texture, File(Need::Optional));
    record.add("detail_texture", &TerrainSettings::detail_texture, File(Need::Optional));
    record.add("detail_tiles", &TerrainSettings::detail_tiles, Number(0.01, 1e5));
    record.add("fog_distance", &TerrainSettings::fog_distance, Number(0, 1e15));
    return record;
}

Record<HiddenMap> hidden_map() {
    Record<HiddenMap> record;
    record.add("material", &HiddenMap::material, Text());
    record.add("map", &HiddenMap::kind, std::apply([](auto... words) { return Choice{words...}; }, map_words));
    return record;
}

Record<Display> display() {
    Record<Display> record;
    record.add("shadow", &Display::shadow, Flag());
    record.add("skeleton", &Display::skeleton, Flag());
    record.add("names", &Display::names, Flag());
    record.add("trail", &Display::trail, Flag());
    record.add("bind_skeleton", &Display::bind_skeleton, Flag());
    record.add("wireframe", &Display::wireframe, Flag());
    record.add("cull_back_faces", &Display::cull_back_faces, Flag());
    record.add("surface", &Display::surface,
               Choice{"lit", "weights", "normals", "checker"}.and_since(2, {"base-color", "metal", "roughness",
                                                                            "occlusion", "emission", "normal-map",
                                                                            "vertex-color", "bones", "influences"}));
    record.add("exposure", &Display::exposure, Since(unreleased_version, Unless(1.0F, Number(0.001, 1000))));
    record.add("idle_bones", &Display::idle_bones, Since(unreleased_version, Unless(true, Flag())));
    record.add("hidden_maps", &Display::hidden_maps, Since(unreleased_version, List(hidden_map())));
    record.add("onion_skins", &Display::onion_skins, Since(unreleased_version, Unless(false, Flag())));
    record.add("onion_count", &Display::onion_count, Since(unreleased_version, Unless(2, Number(1, 8))));
    record.add("onion_seconds", &Display::onion_seconds, Since(unreleased_version, Unless(0.1, Number(0, 60))));
    return record;
}

template <typename Member>
auto of_document(Member member) {
    return through(&Work::document, member);
}

template <typename Member>
auto of_view(Member member) {
    return through(&Work::view, member);
}

Record<Work, Scene> camera() {
    Record<Work, Scene> record;
    const auto add = [&](const char* name, auto member, auto kind) {
        record.add(name, through(of_view(&View::camera), member), through(&Scene::camera, member), std::move(kind));
    };
    add("target", &Camera::target, Vector());
    add("distance", &Camera::distance, Number(shortest(least_camera_distance), shortest(most_camera_distance)));
    add("yaw", &Camera::yaw_degrees, Number());
    add("pitch", &Camera::pitch_degrees, Number(-90, 90));
    add("orthographic", &Camera::orthographic, Flag());
    record.after_reading([](Work& work) { work.view.camera_is_set = true; });
    record.written_if([](const Work& work) { return work.view.camera_is_set; });
    return record;
}

Record<Work, Scene> timeline() {
    Record<TimeRange> range;
    range.add("first", &TimeRange::first_seconds, Number());
    range.add("last", &TimeRange::last_seconds, Number());

    Record<Work, Scene> record;
    const auto add_play = [&](const char* name, auto member, auto kind) {
        record.add(name, through(of_view(&View::play), member), through(&Scene::play, member), std::move(kind));
    };
    record.add("time", through(of_view(&View::clock), &Clock::time_seconds), Number());
    record.add("length", of_document(&Document::length_seconds), &Scene::length_seconds, Number(0, longest_seconds));
    add_play("speed", &PlaySettings::speed, Number(0.01, 100));
    add_play("reverse", &PlaySettings::reverse, Flag());
    add_play("loop", &PlaySettings::loop, loop_mode());
    add_play("range", &PlaySettings::range, Optional(range));
    return record;
}

Record<Work, Scene> work() {
    Record<Work, Scene> record;
    record.keep_orphans_in(&Scene::orphans);
    record.add("targets", of_document(&Document::targets), List(target()));
    record.add("instances", of_document(&Document::instances), List(Sharing(instance_record())));
    record.add("world", of_document(&Document::world), Optional(world()));
    record.add("ground", of_document(&Document::ground), &Scene::ground, Choice{"none", "grid", "terrain"});
    record.add("terrain", of_document(&Document::terrain), Optional(terrain()));
    record.add("followed", of_view(&View::followed), &Scene::followed, BoneOfInstanceReference(none));
    record.add("active_instance", of_view(&View::active), InstanceReference());
    record.add("selected_bone", of_view(&View::selected_bone), &Scene::selected_bone, optional_bone);
    record.add("timeline", itself, itself, timeline());
    record.add("camera", itself, itself, camera());
    record.add("display", of_view(&View::display), &Scene::display, display());
    record.add("environment", of_view(&View::environment), &Scene::environment_file,
               Since(unreleased_version, File(Need::Optional)));
    record.after_reading([](Work& work) {
        if (work.document.ground == GroundKind::Terrain && !work.document.terrain)
            work.document.terrain.emplace();
    });
    return record;
}

} // namespace

const Record<BoneEdit>& edit_record() {
    static const Record<BoneEdit> record = edit();
    return record;
}

const Record<InstanceEntry, InstanceSetup>& instance_record() {
    static const Record<InstanceEntry, InstanceSetup> record = instance();
    return record;
}

const Record<Work, Scene>& work_record() {
    static const Record<Work, Scene> record = work();
    return record;
}

} // namespace rigscope::schema
