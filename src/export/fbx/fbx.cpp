#include "export/fbx/fbx.h"

#include "base/files.h"
#include "base/version.h"
#include "export/fbx/file.h"
#include "os/path.h"

#include <algorithm>
#include <array>
#include <map>

namespace rigscope {
namespace fbx_output {
namespace {

constexpr ObjectId document_id = 1'000'000;

void add_header(Record& root) {
    const std::string creator = std::format("Rigscope {}", version());
    Record& header = root.add("FBXHeaderExtension");
    header.add("FBXHeaderVersion", {1003});
    header.add("FBXVersion", {file_version});
    header.add("EncryptionType", {0});
    Record& stamp = header.add("CreationTimeStamp");
    constexpr std::array<std::pair<const char*, int32_t>, 8> parts{{{"Version", 1000},
                                                                    {"Year", 1970},
                                                                    {"Month", 1},
                                                                    {"Day", 1},
                                                                    {"Hour", 10},
                                                                    {"Minute", 0},
                                                                    {"Second", 0},
                                                                    {"Millisecond", 0}}};
    for (const auto& [name, number] : parts)
        stamp.add(name, {number});
    header.add("Creator", {creator});
    add_file_identity(root);
    root.add("Creator", {creator});
}

int32_t time_mode_of(double frame_rate) {
    constexpr int32_t custom = 14;
    constexpr std::array<std::pair<double, int32_t>, 10> modes{
        {{120, 1}, {100, 2}, {60, 3}, {50, 4}, {48, 5}, {30, 6}, {25, 10}, {24, 11}, {96, 15}, {72, 16}}};
    for (const auto& [rate, mode] : modes) {
        if (std::abs(rate - frame_rate) < 1e-6)
            return mode;
    }
    return custom;
}

void add_axis(Record& properties, const std::string& name, const glm::vec3& direction) {
    const int32_t axis = direction.x != 0 ? 0 : direction.y != 0 ? 1 : 2;
    properties.add_integer(name, axis);
    properties.add_integer(name + "Sign", direction[axis] < 0 ? -1 : 1);
}

void add_settings(Record& root, const Model& model) {
    Record& settings = root.add("GlobalSettings");
    settings.add("Version", {1000});
    Record& properties = settings.add("Properties70");
    const glm::mat3 axes = upright_axes(model.source.up);
    add_axis(properties, "UpAxis", axes[1]);
    add_axis(properties, "FrontAxis", axes[2]);
    add_axis(properties, "CoordAxis", axes[0]);
    add_axis(properties, "OriginalUpAxis", axes[1]);
    properties.add_double("UnitScaleFactor", model.source.meters_per_unit * 100);
    properties.add_double("OriginalUnitScaleFactor", model.source.meters_per_unit * 100);
    properties.add_property("AmbientColor", "ColorRGB", "Color", "", {0.0, 0.0, 0.0});
    properties.add_text("DefaultCamera", "Producer Perspective");
    properties.add_enum("TimeMode", time_mode_of(frame_rate_of(model)));
    const double start = model.clips.empty() ? 0 : model.clips[0].first_frame / frame_rate_of(model);
    properties.add_time("TimeSpanStart", to_ticks(start));
    properties.add_time("TimeSpanStop", to_ticks(start + (model.clips.empty() ? 1 : model.clips[0].duration_seconds)));
    properties.add_double("CustomFrameRate", frame_rate_of(model));
}

void add_documents(Record& root, const Model& model) {
    Record& documents = root.add("Documents");
    documents.add("Count", {1});
    Record& document = documents.add("Document", {document_id, "Scene", "Scene"});
    Record& properties = document.add("Properties70");
    properties.add_property("SourceObject", "object", "", "", {});
    properties.add_text("ActiveAnimStackName", model.clips.empty() ? "" : model.clips[0].name);
    document.add("RootNode", {scene_root});
    root.add("References");
}

/// Without templates: each object states every property that it depends on.
void add_definitions(Record& root, const Record& objects) {
    std::map<std::string, int32_t> counts{{"GlobalSettings", 1}};
    for (const Record& object : objects.children)
        ++counts[object.name];
    Record& definitions = root.add("Definitions");
    definitions.add("Version", {100});
    definitions.add("Count", {static_cast<int32_t>(objects.children.size() + 1)});
    for (const auto& [kind, count] : counts)
        definitions.add("ObjectType", {kind}).add("Count", {count});
}

Result<Written> write_whole(const Model& model, const std::filesystem::path& path, bool with_image_files) {
    File file{model};
    add_nodes(file);
    // Files of their own carry the model's name, so that two exports into one folder keep theirs apart.
    add_materials(file, with_image_files ? os::path_to_utf8(path.stem()) + "_" : "");
    add_meshes(file);
    add_takes(file);

    Record root;
    add_header(root);
    add_settings(root, model);
    add_documents(root, model);
    add_definitions(root, file.objects);
    for (Record* section : {&file.objects, &file.connections, &file.takes})
        root.children.push_back(std::move(*section));
    Result<std::string> bytes = encode(root);
    if (!bytes)
        return fail("{}: {}", shown(path), bytes.error().message);

    Written written{.warnings = std::move(file.warnings)};
    written.files.push_back({path, std::move(*bytes)});
    if (with_image_files) {
        for (WrittenFile& image : file.images)
            written.files.push_back({path.parent_path() / image.path, std::move(image.bytes)});
    }
    return written;
}

} // namespace

Object File::add_object(std::string_view kind, std::string_view name, std::string_view name_class,
                        std::string_view subclass) {
    const ObjectId id = document_id + 1 + std::ssize(objects.children);
    Record& record = objects.add(kind, {id, std::format("{}{}\1{}", name, '\0', name_class), subclass});
    record.is_block = true;
    return {id, record};
}

void File::connect(ObjectId child, ObjectId parent) {
    connections.add("C", {"OO", child, parent});
}

void File::connect(ObjectId child, ObjectId parent, std::string_view property) {
    connections.add("C", {"OP", child, parent, property});
}

} // namespace fbx_output

Result<Written> write_fbx(const Model& flat, const std::filesystem::path& path) {
    return fbx_output::write_whole(flat, path, false);
}

Result<Written> write_fbx_and_textures(const Model& flat, const std::filesystem::path& path) {
    return fbx_output::write_whole(flat, path, true);
}

} // namespace rigscope
