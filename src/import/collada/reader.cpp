#include "import/collada/reader.h"

#include "base/files.h"
#include "base/text.h"
#include "import/collada/conversion.h"

#include <cmath>

namespace rigscope::collada {
namespace {

Source describe(Element root) {
    const Element asset = root.child("asset");
    Source source{"COLLADA", std::string(attribute(root, "version")), "rigscope"};
    const std::string up = to_lower(text_of(asset.child("up_axis")));
    source.up = up == "z_up" ? UpAxis::PlusZ : up == "x_up" ? UpAxis::PlusX : UpAxis::PlusY;
    if (const double meters = number_attribute(asset.child("unit"), "meter", 1); meters > 0 && std::isfinite(meters))
        source.meters_per_unit = meters;
    const Element contributor = asset.child("contributor");
    for (const auto& [label, element] :
         {std::pair("Title", asset.child("title")), std::pair("Author", contributor.child("author")),
          std::pair("Program", contributor.child("authoring_tool")),
          std::pair("Copyright", contributor.child("copyright"))}) {
        if (std::string value = text_of(element); !value.empty())
            source.facts.push_back({label, std::move(value)});
    }
    return source;
}

/// The one that <scene> names, or else the first.
Element chosen_scene(Conversion& conversion) {
    const Document& document = conversion.document;
    const std::vector<Element> scenes = document.library("library_visual_scenes", "visual_scene");
    if (scenes.empty())
        throw ReadError("it has no <visual_scene>, so it places no bones and no meshes");
    const Element named =
        document.find(attribute(document.root().child("scene").child("instance_visual_scene"), "url"), "visual_scene");
    const Element chosen = named.empty() ? scenes[0] : named;
    for (const Element scene : scenes) {
        if (scene != chosen)
            conversion.drop("other scenes", attribute(scene, "id"));
    }
    return chosen;
}

} // namespace

bool recognizes(std::string_view start, const std::filesystem::path& path) {
    return (trim(start).starts_with('<') && start.contains("<COLLADA")) ||
           (lower_extension(path) == ".dae" && !start.starts_with("PK"));
}

Draft read(std::string_view text) {
    Document document(text);
    Conversion conversion{document, {.source = describe(document.root())}};
    convert_nodes(conversion, chosen_scene(conversion));
    convert_materials(conversion);
    convert_meshes(conversion);
    convert_clips(conversion);
    for (const auto& [what, dropped] : conversion.dropped)
        conversion.draft.warn("not-read",
                              std::format("did not read {}: {}, such as '{}'", what, dropped.count, dropped.example),
                              dropped.count);
    return std::move(conversion.draft);
}

} // namespace rigscope::collada
