#include "base/text.h"
#include "import/assimp/mending.h"
#include "import/parsing.h"

#include <algorithm>
#include <array>

namespace rigscope::assimp {
namespace {

struct Caveat {
    std::string_view reader;
    std::string_view marks; ///< separated by `|`; the file must hold one of them, if there are any
    std::string_view message;
};

constexpr auto caveats = std::to_array<Caveat>({
    {"3d", "", "only the first frame is read, and not the animation"},
    {"3mf", "", "the unit is not read, and is taken as millimetres"},
    {"amf", "<edge>|<normal>", "curved triangles are drawn flat"},
    {"amf", "<texmap|<map ", "textures and their UVs cannot be trusted"},
    {"amf", "<composite", "mixed materials are not read"},
    {"ase", "_TCB|_BEZIER", "keys are joined by straight lines, where the file has curves"},
    {"ase", "*MESH_ANIMATION", "the animation of vertices is not read"},
    {"ase", "*MESH_SOFTSKINVERTS|*MESH_WEIGHTS", "its skin cannot be trusted"},
    {"b3d", "BONE|KEYS", "its skin and keys are as Assimp reads them, which has not been checked"},
    {"blend", "",
     "armatures, animation, shape keys, procedural and node materials, and modifiers other than mirror and "
     "subdivision are not read; export it as glTF or FBX to see them"},
    {"bsp", "", "curved surfaces, shaders, light maps and entities are not read"},
    {"pk3", "", "curved surfaces, shaders, light maps and entities are not read"},
    {"cob", "", "bones, animation, most materials and the up axis are not read"},
    {"csm", "", "its markers are unconnected bones, and gaps in them are bridged"},
    {"dxf", "3DSOLID|AcDbSubDMesh|AcDbSurface|AcDbModelerGeometry|AcDbSpline|AcDbCircle|AcDbPolyline",
     "only 3D faces and polyface meshes are read, and not its solids, surfaces or curves"},
    {"ifc", "", "openings, boolean shapes and curved solids may be missing or wrong"},
    {"irr", "", "its scene cannot be trusted: Assimp loses nodes, meshes and animators"},
    {"irrmesh", "", "its materials and light maps cannot be trusted"},
    {"lwo", "MORF|SPOT", "its morphs are not read"},
    {"lwo", "WGHT|SKEL|POLSBONE", "its weight maps and bones are not read"},
    {"lwo", "PTCH|SUBD|PSUB", "its subdivision surfaces are drawn as their cages"},
    {"lwo", "PROC|GRAD|SHDR", "its procedural textures, gradients and shaders are not read"},
    {"lws", "", "bones, morphs and IK are not read, and keys are joined by straight lines"},
    {"md3", "", "tags do not move, and shaders are reduced to one texture"},
    {"mesh", "",
     "its poses, vertex animation and material scripts cannot be trusted, and its skeleton has not been checked"},
    {"ndo", "", "its materials and textures are not read"},
    {"obj", "\ncstype|\nsurf |\ncurv", "its free-form curves and surfaces are not read"},
    {"ogex", "Animation", "its animation is not read"},
    {"ogex", "Skin|BoneNode|Morph", "its bones, skins and morphs are not read"},
    {"ogex", "Translation|Rotation|Scale|\nNode|\tNode| Node|object = true|object=true",
     "its meshes may be missing or misplaced: only nodes that hold an object and one matrix are read"},
    {"q3o", "", "its textures, cameras and lights cannot be trusted"},
    {"x3d", "Interpolator|HAnim", "its animation and humanoids are not read"},
    {"x3d", "<Inline|<ProtoInstance|<Text|<Nurbs", "its inlined files, prototypes, text and NURBS are not read"},
    {"x3d", "<LOD|<Switch", "its switches and levels of detail cannot be trusted"},
});

uint32_t count_at(std::string_view bytes, size_t at) {
    return at + 4 <= bytes.size() ? load<uint32_t>(&bytes[at]) : 0;
}

/// How many whole shapes an id Software format has; 0 for any other.
uint32_t vertex_frame_count(std::string_view reader, std::string_view bytes) {
    if (reader == "md2")
        return count_at(bytes, 40);
    if (reader == "md3" || reader == "mdc")
        return count_at(bytes, 76);
    return reader == "mdl" && !bytes.starts_with("IDST") && !bytes.starts_with("MDL7") ? count_at(bytes, 68) : 0;
}

void warn_of_half_life_parts(Draft& draft, std::string_view bytes) {
    constexpr size_t controllers_at = 148;
    constexpr size_t textures_at = 180;
    constexpr size_t skin_families_at = 196;
    constexpr size_t attachments_at = 212;
    if (count_at(bytes, controllers_at) > 0 || count_at(bytes, attachments_at) > 0 ||
        count_at(bytes, skin_families_at) > 1)
        draft.warn("not-read", "its bone controllers, attachments and further skins are not read");
    constexpr size_t texture_size = 80;
    constexpr size_t flags_at = 64;
    constexpr uint32_t chrome_additive_or_masked = 0x62;
    for (size_t i = 0; i < std::min<size_t>(count_at(bytes, textures_at), draft.materials.size()); ++i) {
        if ((count_at(bytes, count_at(bytes, textures_at + 4) + i * texture_size + flags_at) &
             chrome_additive_or_masked) != 0)
            return draft.warn("not-read", "its chrome, additive and masked textures are drawn as plain ones");
    }
}

} // namespace

void warn_of_unread(Draft& draft, std::string_view reader, std::string_view bytes) {
    const auto holds = [&](std::string_view mark) { return bytes.contains(mark); };
    for (const Caveat& caveat : caveats) {
        if (caveat.reader == reader && (caveat.marks.empty() || std::ranges::any_of(split(caveat.marks, "|"), holds)))
            draft.warn("not-read", std::string(caveat.message));
    }
    if (const uint32_t frames = vertex_frame_count(reader, bytes); frames > 1)
        draft.warn("not-read", std::format("only the first of its {} is read", counted(frames, "frame")), frames - 1);
    if (reader == "mdl" && bytes.starts_with("MDL7"))
        draft.warn("not-read", "only its first frame is read, and its bones and up axis cannot be trusted");
    if (reader == "mdl" && bytes.starts_with("IDST"))
        warn_of_half_life_parts(draft, bytes);
    if (reader == "3ds" && !draft.clips.empty())
        draft.warn("not-read", "keys are joined by straight lines, where the file has splines; whole turns between two "
                               "keys, and tracks that hide or morph, are not read");
    for (const DraftMesh& mesh : draft.meshes) {
        if (mesh.face_sizes.empty() && !mesh.points.empty())
            draft.warn("not-read", std::format("{} without faces are not drawn", counted(mesh.points.size(), "point")),
                       mesh.points.size());
    }
}

} // namespace rigscope::assimp
