#include "import/assimp/reader.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/text.h"
#include "import/assimp/files.h"
#include "import/assimp/gltf_recovery.h"
#include "import/assimp/mending.h"
#include "import/assimp/signatures.h"
#include "import/read_error.h"
#include "os/large_stack.h"
#include "os/path.h"

#include <assimp/Importer.hpp>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>

#include <algorithm>
#include <cmath>
#include <format>

namespace rigscope::assimp {
namespace {

std::string metadata_text(const aiScene& scene, const char* name) {
    aiString value;
    return scene.mMetaData != nullptr && scene.mMetaData->Get(name, value) ? text(value) : "";
}

double metadata_number(const aiScene& scene, const char* name, double missing) {
    if (scene.mMetaData == nullptr)
        return missing;
    if (int32_t whole = 0; scene.mMetaData->Get(name, whole))
        return whole;
    if (float single = 0; scene.mMetaData->Get(name, single))
        return single;
    scene.mMetaData->Get(name, missing);
    return missing;
}

/// Tells the format by the name of the reader that Assimp chose.
std::pair<Format, std::string> format_of(const aiScene& scene, std::string_view extension) {
    struct Known {
        const char* reader;
        Format format;
        const char* name;
    };
    constexpr std::array<Known, 6> known{{{"FBX", Format::Fbx, "FBX"},
                                          {"Direct3D XFile", Format::X, "X"},
                                          {"glTF", Format::Gltf, "glTF"},
                                          {"Collada", Format::Collada, "COLLADA"},
                                          {"Wavefront", Format::Obj, "OBJ"},
                                          {"BVH", Format::Bvh, "BVH"}}};
    const std::string reader = metadata_text(scene, AI_METADATA_SOURCE_FORMAT);
    for (const Known& entry : known) {
        if (contains_ignoring_case(reader, entry.reader))
            return {entry.format, entry.name};
    }
    std::string name(extension);
    std::ranges::transform(name, name.begin(), [](char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; });
    return {Format::Other, name};
}

void describe_source(Conversion& conversion) {
    const aiScene& scene = conversion.scene;
    Source& source = conversion.draft.source;
    source.reader = "assimp";
    source.format_version = metadata_text(scene, AI_METADATA_SOURCE_FORMAT_VERSION);
    for (const auto& [label, name] :
         {std::pair("Program", AI_METADATA_SOURCE_GENERATOR), std::pair("Copyright", AI_METADATA_SOURCE_COPYRIGHT)}) {
        if (std::string value = metadata_text(scene, name); !value.empty())
            source.facts.push_back({label, std::move(value)});
    }
    if (conversion.format == Format::Fbx) {
        const auto axis_named = [&](const std::string& name, double missing) {
            const auto axis = static_cast<int>(std::clamp(metadata_number(scene, name.c_str(), missing), 0.0, 2.0));
            return static_cast<SignedAxis>(axis + (metadata_number(scene, (name + "Sign").c_str(), 1) < 0 ? 3 : 0));
        };
        source.up = axis_named("UpAxis", 1);
        conversion.draft.state_front(axis_named("FrontAxis", 2), axis_named("CoordAxis", 0));
        const double centimeters = metadata_number(scene, "UnitScaleFactor", 1);
        source.meters_per_unit = centimeters > 0 && std::isfinite(centimeters) ? centimeters / 100 : 0.01;
    }
}

/// A file on its way through Assimp.
struct Input {
    std::filesystem::path path; ///< empty for bytes in memory
    std::string start;
    std::string extension; ///< that chooses the reader, with its dot; empty if Assimp has to guess
};

/// The first extension of the reader that Assimp chose, without a dot.
std::string reader_of(const Assimp::Importer& importer) {
    const std::string name = metadata_text(*importer.GetScene(), AI_METADATA_SOURCE_FORMAT);
    for (size_t i = 0; i < importer.GetImporterCount(); ++i) {
        if (const aiImporterDesc* reader = importer.GetImporterInfo(i); reader != nullptr && name == reader->mName) {
            const std::string_view list = reader->mFileExtensions;
            return to_lower(list.substr(0, list.find(' ')));
        }
    }
    return "";
}

[[noreturn]] void throw_reason(const Assimp::Importer& importer, const Input& input) {
    const std::string reason = join(split(importer.GetErrorString(), " \r\n"), " ");
    // The error of a reader that was only guessed at is about another format.
    const bool is_guess = input.extension.empty() || (reason.starts_with("OBJ:") && input.extension != ".obj") ||
                          (reason.starts_with("BLEND:") && input.extension != ".blend");
    if (is_guess || reason.starts_with("No suitable reader"))
        throw ReadError("this is not a model in any format that Rigscope reads");
    throw ReadError("{}", cause_of_refusal(input.start, input.extension, reason));
}

void configure(Assimp::Importer& importer) {
    // Without the pivot helpers, Assimp aims channels at nodes that it has removed.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, false);
}

/// Post-processing is slow, loses triangles, and refuses files without a mesh.
constexpr unsigned no_post_processing = 0;

Draft convert(const Assimp::Importer& importer, const Input& input) {
    const std::filesystem::path& path = input.path;
    const aiScene* scene = importer.GetScene();
    if (scene == nullptr || scene->mRootNode == nullptr)
        throw_reason(importer, input);

    const std::string reader = reader_of(importer);
    const auto [format, format_name] = format_of(*scene, input.extension.empty() ? reader : input.extension.substr(1));
    Conversion conversion{*scene, format};
    conversion.draft.source.format = format_name;
    describe_source(conversion);
    convert_nodes(conversion);
    convert_materials(conversion);
    const bool is_gltf_2 = format == Format::Gltf && !conversion.draft.source.format_version.starts_with('1');
    if (is_gltf_2)
        recover_gltf_joints(conversion, path);
    convert_meshes(conversion);
    convert_clips(conversion);
    if (is_gltf_2 && !conversion.draft.clips.empty())
        recover_gltf_clips(conversion, path);
    if (conversion.draft.bones.empty() && (input.extension.empty() || reader == "irr"))
        throw_reason(importer, input);
    if (format == Format::Other || format == Format::Obj) {
        const std::string bytes = without_byte_order_mark(read_file(path).value_or(""));
        mend(conversion, reader, bytes);
        warn_of_unread(conversion.draft, reader, bytes);
    }
    return std::move(conversion.draft);
}

Draft read_with(const std::function<void(Assimp::Importer&)>& start, const Input& input) {
    Draft draft;
    os::run_on_large_stack([&] {
        Assimp::Importer importer;
        configure(importer);
        start(importer);
        draft = convert(importer, input);
    });
    return draft;
}

/// The file's own, unless its first bytes are surely those of another format.
std::string extension_to_read(const std::string& own, std::string_view start) {
    const Assimp::Importer importer;
    std::string sure(extension_by_signature(start));
    if (!sure.empty() && importer.GetImporterIndex(own.c_str()) != importer.GetImporterIndex(sure.c_str()))
        return sure;
    return !own.empty() && importer.IsExtensionSupported(own) ? own : "";
}

} // namespace

Draft read(const std::filesystem::path& path) {
    constexpr size_t sniffed_size = 2048;
    const std::string own = lower_extension(path);
    Input input{path, without_byte_order_mark(read_file(path, sniffed_size).value_or(""))};
    refuse_unread_format(input.start, own);
    input.extension = extension_to_read(own, input.start);
    const std::string alias = os::path_to_utf8(path) + (input.extension == own ? "" : input.extension);
    FileRequests requests;
    Draft draft = read_with(
        [&](Assimp::Importer& importer) {
            importer.SetIOHandler(std::make_unique<ModelFiles>(path, alias, requests).release());
            importer.ReadFile(alias, no_post_processing);
        },
        input);
    note_other_files(requests, draft);
    return draft;
}

Draft read_memory(std::string_view bytes, const char* extension) {
    return read_with(
        [&](Assimp::Importer& importer) {
            importer.ReadFileFromMemory(bytes.data(), bytes.size(), no_post_processing, extension);
        },
        {.extension = std::format(".{}", extension)});
}

std::vector<std::string> extensions() {
    std::string list;
    Assimp::Importer().GetExtensionList(list);
    std::vector<std::string> result;
    for (const std::string_view extension : split(list, "*;"))
        result.push_back(to_lower(extension));
    return result;
}

} // namespace rigscope::assimp
