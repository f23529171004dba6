#include "import/xsi/reader.h"

#include "base/text.h"
#include "import/blocks/text_parser.h"
#include "import/xsi/conversion.h"

#include <format>
#include <set>

namespace rigscope::xsi {
namespace {

constexpr size_t header_size = 16;

std::set<std::string> lower_words(std::string_view text) {
    std::set<std::string> words;
    for (const std::string_view word : split(text, " "))
        words.insert(to_lower(word));
    return words;
}

void count_unknown(const Block& parent, std::map<std::string, size_t>& counts) {
    static const std::set<std::string> read = lower_words(
        "Animation AnimationKey AnimationSet Frame FrameTransformMatrix Material Mesh MeshMaterialList MeshNormals "
        "MeshTextureCoords TextureFilename SI_Angle SI_AnimationKey SI_CoordinateSystem SI_Envelope SI_EnvelopeList "
        "SI_FCurve SI_FileInfo SI_FrameBasePoseMatrix SI_GlobalMaterial SI_Material SI_MaterialLibrary SI_Mesh "
        "SI_MeshNormals SI_MeshTextureCoords SI_MeshVertexColors SI_Model SI_PolygonList SI_Scene SI_Shape "
        "SI_ShapeAnimation SI_Texture2D SI_Transform SI_TriangleList SI_Visibility XSI_Action XSI_BasePose "
        "XSI_ImageLibrary XSI_Material XSI_MaterialInfo XSI_Mesh XSI_Mixer XSI_PolygonList XSI_Shape XSI_StaticValues "
        "XSI_ShapeAnimation XSI_SubComponentAttributeList XSI_Transform XSI_TriangleList XSI_VertexList");
    // These, and all that is inside them, change neither a shape nor a motion.
    static const std::set<std::string> settings = lower_words(
        "SI_Ambience SI_AnimationParamKey SI_Camera SI_Cluster SI_Fog SI_IK_Effector SI_IK_Joint SI_IK_Root SI_Light "
        "SI_Null XSI_Camera XSI_CustomPSet XSI_Image XSI_Limit XSI_Shader XSI_Track");
    for (const Block& child : parent.children) {
        const std::string type = to_lower(child.type);
        if (read.contains(type))
            count_unknown(child, counts);
        else if (!child.is_reference() && !settings.contains(type))
            ++counts[child.type];
    }
}

void warn_of_unknown(Conversion& conversion) {
    std::map<std::string, size_t> counts;
    count_unknown(conversion.file, counts);
    size_t total = 0;
    std::vector<std::string> listed;
    for (const auto& [type, count] : counts) {
        total += count;
        listed.push_back(std::format("{} {}", count, type));
    }
    if (total > 0)
        conversion.draft.warn(
            "unknown-template",
            std::format("skipped {} that Rigscope does not read: {}", counted(total, "template"), join(listed, ", ")),
            total);
}

void convert_settings(Conversion& conversion) {
    const Block& file = conversion.file;
    Source& source = conversion.draft.source;
    if (const Block* info = file.find("SI_FileInfo")) {
        const std::vector<std::string> labels = info->texts.size() > 2
                                                    ? std::vector<std::string>{"Project", "Author", "Date", "Program"}
                                                    : std::vector<std::string>{"Date", "Program"};
        for (size_t i = 0; i < labels.size(); ++i) {
            if (!info->text(i).empty())
                source.facts.push_back({labels[i], info->text(i)});
        }
    }
    if (const Block* angle = file.find("SI_Angle"); angle != nullptr && Values(*angle).number() == 1)
        conversion.degrees_per_unit = glm::degrees(1.0);

    // Handedness, the directions of u and v, then those of x, y and z: right, left, up, down, in, out.
    const Block* const axes = file.find("SI_CoordinateSystem");
    for (size_t axis = 0; axes != nullptr && axes->numbers.size() == 6 && axis < 3; ++axis) {
        if (const double direction = axes->numbers[3 + axis]; direction == 2 || direction == 3)
            source.up = static_cast<UpAxis>(axis + (direction == 3 ? 3 : 0));
    }
}

} // namespace

bool recognizes(std::string_view start) {
    return equal_ignoring_case(start.substr(0, 4), "xsi ");
}

Draft read(std::string_view bytes) {
    if (bytes.size() < header_size)
        throw CutShort("line 1");
    if (!equal_ignoring_case(bytes.substr(8, 3), "txt"))
        throw ReadError("this is a binary dotXSI file, and Rigscope reads only text ones; export it again as ASCII");

    const Block file = blocks::parse_text(bytes.substr(header_size));
    Conversion conversion{file, {.source = {"dotXSI", std::string(bytes.substr(4, 4)), "rigscope"}}};
    convert_settings(conversion);
    convert_nodes(conversion);
    convert_meshes(conversion);
    convert_envelopes(conversion);
    convert_clips(conversion);
    warn_of_unknown(conversion);
    return std::move(conversion.draft);
}

} // namespace rigscope::xsi
