#include "import/fbx/reader.h"

#include "base/text.h"
#include "import/fbx/conversion.h"
#include "import/parsing.h"

#include <format>

namespace rigscope::fbx {
namespace {

/// What to call an object of a kind that is not read, or null.
const char* unread_kind(const Object& object) {
    const std::string_view subclass = object.subclass;
    const bool has_shape =
        object.kind == "Geometry" || (object.kind == "Model" && object.first_child("Geometry") == nullptr);
    if (has_shape && subclass.contains("Nurb"))
        return "NURBS object";
    if (has_shape && (subclass == "Patch" || subclass == "Line"))
        return subclass == "Patch" ? "patch surface" : "line object";
    if (object.kind == "Deformer" && subclass == "VertexCacheDeformer")
        return "geometry cache";
    if (object.kind == "Constraint")
        return "constraint";
    return object.kind == "Audio" ? "audio clip" : nullptr;
}

void warn_of_unread(Conversion& conversion) {
    std::map<std::string_view, std::vector<const Object*>> unread;
    for (const Object& object : conversion.document.objects()) {
        if (const char* kind = unread_kind(object))
            unread[kind].push_back(&object);
    }
    for (const auto& [kind, objects] : unread) {
        const Object& first = *objects[0];
        const Object& named = first.name.empty() && !first.parents.empty() ? *first.parents[0].object : first;
        const auto bone = conversion.bone_of.find(&named);
        conversion.draft.warn("not-read",
                              std::format("not read: {}, such as '{}'", counted(objects.size(), kind), named.name),
                              objects.size(), bone == conversion.bone_of.end() ? none : bone->second);
    }
}

} // namespace

bool recognizes(std::string_view start) {
    return is_binary(start) || is_ascii(start);
}

bool is_version_7(std::string_view start) {
    constexpr size_t version_at = 23;
    if (is_binary(start))
        return start.size() >= version_at + 4 && load<uint32_t>(start.data() + version_at) >= 7000;
    return start.contains("FBXVersion: 7");
}

Draft read(std::string_view bytes) {
    const Document document(bytes);
    Conversion conversion{document};
    convert_settings(conversion);
    convert_nodes(conversion);
    convert_meshes(conversion);
    convert_clips(conversion);
    warn_of_unread(conversion);
    return std::move(conversion.draft);
}

} // namespace rigscope::fbx
