#include "base/files.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/many_files.h"
#include "document/humanoid_of.h"
#include "inspect/gait.h"
#include "model/property_json.h"
#include "os/path.h"
#include "session/model_files.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace rigscope::cli {
namespace {

using Json = nlohmann::ordered_json;

template <typename Items, typename Describe>
Json list_of(const Items& items, const Describe& describe) {
    Json list = Json::array();
    for (const auto& item : items)
        list.push_back(describe(item));
    return list;
}

const char* origin_of(const ListedClip& listed) {
    return std::array{"file", "takes", "animation", "mirror", "made"}.at(static_cast<size_t>(listed.origin));
}

Json describe_event(const ClipEvent& event) {
    return {{"name", event.name}, {"time", event.time_seconds}};
}

Json describe_bone(const Bone& bone) {
    Json json{{"name", bone.name}, {"parent", bone.parent}, {"kind", name_of(bone.kind)}, {"visible", bone.visible}};
    for (const UserProperty& property : bone.properties)
        json["properties"][property.name] = property_json<Json>(property);
    return json;
}

Json describe_texture(const Texture& texture) {
    Json json{{"name", texture.name}, {"found", texture.found()}};
    if (!texture.path.empty())
        json["path"] = decode_path(os::path_from_utf8(texture.path));
    if (texture.found())
        json.update({{"width", texture.levels[0].width}, {"height", texture.levels[0].height}});
    return json;
}

Json describe_warning(const Warning& warning) {
    Json json{{"code", warning.code}, {"message", warning.message}, {"count", warning.count}};
    if (warning.bone != none)
        json["bone"] = warning.bone;
    return json;
}

Json as_json(const Instance& instance) {
    const Model& model = *instance.model;
    const Source& source = model.source;
    Json json{
        {"format", source.format},  {"format_version", source.format_version},   {"reader", source.reader},
        {"up", name_of(source.up)}, {"meters_per_unit", source.meters_per_unit}, {"triangles", triangle_count(model)}};
    json["front"] = name_of(front_of(source));
    json["handedness"] = source.left_handed ? "left" : "right";
    json["detail_levels"] = detail_level_count(model.bones);
    if (source.ticks_per_second > 0)
        json["ticks_per_second"] = source.ticks_per_second;
    json["file_info"] = Json::object();
    for (const FileFact& fact : source.facts)
        json["file_info"][to_lower(fact.label)] = fact.value;
    json["bones"] = list_of(model.bones, describe_bone);
    json["meshes"] = list_of(model.placements, [&](const Placement& placement) {
        const Mesh& mesh = model.meshes[placement.mesh];
        return Json{{"name", mesh.name},
                    {"bone", placement.bone},
                    {"triangles", mesh.triangle_count()},
                    {"vertices", mesh.vertices.size()},
                    {"joints", mesh.skin.joints.size()},
                    {"materials", list_of(mesh.parts, [&](const MeshPart& part) {
                         return placement.materials[part.material_slot];
                     })}};
    });
    json["materials"] =
        list_of(model.materials, [](const Material& material) { return Json{{"name", material.name}}; });
    const HumanoidTable humanoid = table_of(humanoid_of(instance));
    json["humanoid"] = humanoid.empty() ? Json() : Json(humanoid);
    json["variants"] = model.variants;
    json["morphs"] = list_of(model.morphs, [](const MorphChannel& morph) {
        return Json{{"name", morph.name}, {"default_weight", morph.default_weight}};
    });
    json["clips"] = list_of(instance.library->clips, [](const ListedClip& listed) {
        const Clip& clip = *listed.clip;
        return Json{{"name", clip.name},
                    {"duration", clip.duration_seconds},
                    {"frame_rate", clip.frame_rate},
                    {"first_frame", clip.first_frame},
                    {"origin", origin_of(listed)},
                    {"events", list_of(clip.events, describe_event)}};
    });
    const std::vector<Gait> gaits = measure_gaits(instance);
    for (size_t clip = 0; clip < gaits.size(); ++clip) {
        json["clips"][clip]["root_speed"] = gaits[clip].root_speed;
        json["clips"][clip]["ground_speed"] = gaits[clip].ground_speed ? Json(*gaits[clip].ground_speed) : Json();
    }
    json["textures"] = list_of(model.textures, describe_texture);
    json["warnings"] = list_of(instance.warnings(), describe_warning);
    return json;
}

std::vector<std::string> event_lines(const ClipLibrary& library) {
    std::vector<std::string> lines;
    for (const ListedClip& listed : library.clips) {
        for (const ClipEvent& event : listed.clip->events)
            lines.push_back(std::format("{}: {} at frame {:g}, {:.4g} s", listed.clip->name, event.name,
                                        listed.clip->frame_at(event.time_seconds), event.time_seconds));
    }
    return lines;
}

/// A heading with a count, and a line for each item.
template <typename Items, typename Describe>
void add_section(std::string& text, std::string_view heading, const Items& items, const Describe& describe) {
    if (items.empty())
        return;
    text += std::format("\n{} ({})\n", heading, items.size());
    for (size_t i = 0; i < items.size(); ++i)
        text += std::format("{:>5}  {}\n", i, printable(describe(items[i])));
}

std::string as_text(const Instance& instance) {
    std::string text;
    const Model& model = *instance.model;
    const Source& source = model.source;
    text += std::format("{}: {}, {}, {:g} m a unit, {}\n", printable(instance.setup.name),
                        trim(source.format + ' ' + printable(source.format_version)), axes_text(source),
                        source.meters_per_unit, counted(triangle_count(model), "triangle"));
    for (const FileFact& fact : source.facts)
        text += std::format("  {}: {}\n", fact.label, printable(fact.value));

    constexpr size_t deepest_indent = 40;
    std::vector<size_t> depths;
    add_section(text, "Bones", model.bones, [&](const Bone& bone) {
        depths.push_back(bone.parent == none ? 0 : depths[bone.parent] + 1);
        return std::format("{}{}  [{}{}]", std::string(2 * std::min(depths.back(), deepest_indent), ' '), bone.name,
                           name_of(bone.kind), bone.visible ? "" : ", hidden");
    });
    std::vector<std::string> properties;
    for (const Bone& bone : model.bones) {
        for (const UserProperty& property : bone.properties)
            properties.push_back(std::format("{}: {} = {}", bone.name, property.name, property_text(property)));
    }
    add_section(text, "User properties", properties, [](const std::string& line) { return line; });
    add_section(text, "Meshes", model.placements, [&](const Placement& placement) {
        const Mesh& mesh = model.meshes[placement.mesh];
        return std::format("{}: {} on bone {}{}", mesh.name, counted(mesh.triangle_count(), "triangle"), placement.bone,
                           mesh.skin.joints.empty() ? "" : ", skinned to " + counted(mesh.skin.joints.size(), "joint"));
    });
    const retarget::Humanoid humanoid = humanoid_of(instance);
    std::vector<std::string> joints;
    for (int role = 0; role < (humanoid.is_whole() ? retarget::role_count : 0); ++role) {
        if (const int bone = humanoid.bones.at(role); bone != none)
            joints.push_back(std::format("{}: {}{}", retarget::role_name(role), model.bones[bone].name,
                                         humanoid.doubtful.test(role) ? "  [doubtful]" : ""));
    }
    add_section(text, "Humanoid", joints, [](const std::string& line) { return line; });
    add_section(text, "Variants", model.variants, [](const std::string& name) { return name; });
    add_section(text, "Morphs", model.morphs, [](const MorphChannel& morph) { return morph.name; });
    const std::vector<Gait> gaits = measure_gaits(instance);
    add_section(text, "Clips", instance.library->clips, [&](const ListedClip& listed) {
        const Clip& clip = *listed.clip;
        const std::string speeds = describe_speeds(gaits[&listed - instance.library->clips.data()]);
        return std::format("{}: {:.4g} s, frames {:g} to {:g} at {:g} a second{}{}", clip.name, clip.duration_seconds,
                           clip.first_frame, clip.last_frame(), clip.frame_rate, speeds.empty() ? "" : "; ", speeds);
    });
    add_section(text, "Events", event_lines(*instance.library), [](const std::string& line) { return line; });
    add_section(text, "Textures", model.textures, [](const Texture& texture) {
        if (!texture.found())
            return texture.name + (texture.path.empty() ? ": missing" : ": unreadable");
        return std::format("{}: {}x{}, {}", texture.name, texture.levels[0].width, texture.levels[0].height,
                           texture.path.empty() ? "embedded" : decode_path(os::path_from_utf8(texture.path)));
    });
    return text;
}

std::string one_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Result<> info_of_one(const Arguments& arguments) {
    Batch batch;
    if (Result<> prepared = prepare(batch, arguments); !prepared)
        return prepared;
    const Instance& instance = *batch.session().scene().active_instance();
    print(arguments.json ? one_line(as_json(instance)) : as_text(instance));
    std::fflush(stdout);
    print_warnings(batch, arguments);
    return {};
}

/// What is kept of one of several files, so that its model can be freed.
struct Listing { // NOLINT(bugprone-exception-escape): only when memory runs out as Json is destroyed
    Json json;
    std::string text;
    std::optional<Error> error;
};

Listing listing_of(const std::filesystem::path& file, Arguments arguments) {
    arguments.files = {os::path_to_utf8(file)};
    Listing listing{.text = std::format("== {}\n", shown(file))};
    listing.json["file"] = decode_path(file);
    Batch batch;
    if (const Result<> prepared = prepare(batch, arguments); !prepared) {
        listing.error = prepared.error();
        listing.json["error"] = prepared.error().message;
        listing.text += std::format("error: {}\n", printable(prepared.error().message));
        return listing;
    }
    const Instance& instance = *batch.session().scene().active_instance();
    if (arguments.json) {
        listing.json.update(as_json(instance));
    } else {
        listing.text += as_text(instance);
        add_section(listing.text, "Warnings", instance.warnings(),
                    [](const Warning& warning) { return warning.message; });
    }
    return listing;
}

ExitStatus info_of_several(std::span<const std::filesystem::path> files, const Arguments& arguments) {
    std::vector<Listing> listings(files.size());
    work_on_each(files.size(), "read", [&](size_t i) { listings[i] = listing_of(files[i], arguments); });
    if (arguments.json) {
        print(one_line({{"files", list_of(listings, [](const Listing& listing) { return listing.json; })}}));
    } else {
        for (const Listing& listing : listings)
            print((&listing == listings.data() ? "" : "\n") + listing.text);
    }
    std::fflush(stdout);

    ExitStatus status = ExitStatus::Done;
    for (const Listing& listing : listings) {
        if (listing.error) {
            std::fputs(std::format("rigscope: {}\n", printable(listing.error->message)).c_str(), stderr);
            status = ExitStatus::Failed;
        }
    }
    return status;
}

} // namespace

Result<ExitStatus> run_info(const Arguments& arguments) {
    if (arguments.files.size() == 1 && !is_a_folder(os::path_from_utf8(arguments.files[0])))
        return info_of_one(arguments).transform([] { return ExitStatus::Done; });
    return files_named_by(arguments.files).transform([&](const auto& files) {
        return info_of_several(files, arguments);
    });
}

} // namespace rigscope::cli
