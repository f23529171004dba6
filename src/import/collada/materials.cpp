#include "base/text.h"
#include "import/collada/conversion.h"
#include "import/word_reader.h"

#include <charconv>
#include <cmath>

namespace rigscope::collada {
namespace {

Element descendant(Element top, std::string_view name) {
    return top.find_node([&](Element element) { return is_a(element, name); });
}

Element effect_of(const Document& document, Element material) {
    return document.find(attribute(material.child("instance_effect"), "url"), "effect");
}

Element shading_of(Element effect) {
    return effect.child("profile_COMMON").child("technique").find_child([](Element child) {
        return is_a(child, "phong") || is_a(child, "blinn") || is_a(child, "lambert") || is_a(child, "constant");
    });
}

std::string from_hex(const std::string& digits) {
    std::string packed = digits;
    std::erase_if(packed, [](char c) { return c <= ' '; });
    std::string bytes;
    for (size_t i = 0; i + 1 < packed.size(); i += 2) {
        uint8_t byte = 0;
        std::from_chars(&packed[i], &packed[i] + 2, byte, 16);
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

std::string path_of_uri(std::string_view uri) {
    uri.remove_prefix(uri.starts_with("file://") ? 7 : 0);
    uri.remove_prefix(uri.size() > 2 && uri[0] == '/' && uri[2] == ':' ? 1 : 0);
    return percent_decoded(std::string(uri));
}

/// Maya's scale, turn about the middle, and offset.
glm::mat3 maya_uv_matrix(Element extra) {
    const auto number = [&](const char* name, double missing) {
        return static_cast<float>(parse_listed_number(text_of(descendant(extra, name))).value_or(missing));
    };
    const glm::vec2 scale(number("repeatU", 1), number("repeatV", 1));
    const float angle = number("rotateUV", 0);
    const glm::mat2 turn(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle));
    const glm::vec2 middle = scale * 0.5F;
    const glm::vec2 move = glm::vec2(number("offsetU", 0), number("offsetV", 0)) + middle - turn * middle;
    return {glm::vec3(turn[0] * scale.x, 0), glm::vec3(turn[1] * scale.y, 0), glm::vec3(move, 1)};
}

/// By the sampler's mode, or by Maya's switches.
Wrap wrap_along(Element mode, Element wraps, Element mirrors) {
    const std::string name = text_of(mode);
    if (name == "CLAMP" || name == "BORDER" || !parse_switch(text_of(wraps)).value_or(text_of(wraps) != "0"))
        return Wrap::Clamp;
    return name.starts_with("MIRROR") || parse_switch(text_of(mirrors)).value_or(text_of(mirrors) == "1")
               ? Wrap::Mirror
               : Wrap::Repeat;
}

/// Reads one material's effect.
class EffectReader {
public:
    EffectReader(Conversion& conversion, Element material)
        : conversion_(conversion), material_(material), effect_(effect_of(conversion.document, material)),
          shading_(shading_of(effect_)) {}

    DraftMaterial read() {
        DraftMaterial draft{.material = {.name = first_attribute(material_, {"name", "id"})}, .uv_set = "0"};
        Material& material = draft.material;
        if (shading_.empty()) {
            conversion_.drop("effects that are missing or have only shader code", material.name);
            return draft;
        }
        material.diffuse = srgb_to_linear(glm::vec3(color("diffuse", is_a(shading_, "constant") ? 0 : 0.6F)));
        material.ambient = srgb_to_linear(glm::vec3(color("ambient", 0.1F)));
        material.emissive = srgb_to_linear(glm::vec3(color("emission", 0)));
        material.shininess = number("shininess", 10);
        if (material.shininess > 0)
            material.specular = srgb_to_linear(glm::vec3(color("specular", 0)));
        material.opacity = opacity();
        for (const auto& [kind, holder] : {std::pair(MapKind::Diffuse, shading_.child("diffuse")),
                                           std::pair(MapKind::Normal, descendant(effect_, "bump")),
                                           std::pair(MapKind::Specular, shading_.child("specular")),
                                           std::pair(MapKind::Emissive, shading_.child("emission")),
                                           std::pair(MapKind::Opacity, shading_.child("transparent"))}) {
            if (const Element texture = holder.child("texture"); !attribute(texture, "texture").empty())
                material.map(kind) = map_of(texture);
        }
        for (const char* undrawn : {"ambient", "reflective"}) {
            if (!shading_.child(undrawn).child("texture").empty())
                conversion_.drop("ambient and reflection maps", material.name);
        }
        return draft;
    }

private:
    /// The material's own value for a parameter, or else the effect's.
    Element parameter(std::string_view sid) const {
        const Element own = material_.child("instance_effect").find_child([&](Element child) {
            return is_a(child, "setparam") && attribute(child, "ref") == sid;
        });
        return !own.empty() ? own : effect_.find_node([&](Element child) {
            return is_a(child, "newparam") && attribute(child, "sid") == sid;
        });
    }

    std::vector<double> numbers(const char* name) const {
        Element holder = shading_.child(name);
        if (const Element reference = holder.child("param"); !reference.empty())
            holder = parameter(attribute(reference, "ref"));
        return conversion_.document.numbers(holder.find_child(
            [](Element child) { return is_a(child, "color") || std::string_view(child.name()).starts_with("float"); }));
    }

    glm::vec4 color(const char* name, float missing) const {
        const std::vector<double> given = numbers(name);
        glm::vec4 result(missing, missing, missing, 1);
        for (size_t i = 0; i < std::min<size_t>(given.size(), 4); ++i)
            result[static_cast<int>(i)] = static_cast<float>(given[i]);
        return result;
    }

    float number(const char* name, float missing) const {
        const std::vector<double> given = numbers(name);
        return given.empty() ? missing : static_cast<float>(given[0]);
    }

    float opacity() const {
        const std::string_view mode = attribute(shading_.child("transparent"), "opaque");
        const glm::vec4 filter = color("transparent", 1);
        const float luminance = glm::dot(glm::vec3(filter), glm::vec3(0.212671F, 0.715160F, 0.072169F));
        const float amount = number("transparency", 1) * (mode.starts_with("RGB") ? luminance : filter.a);
        const float result = mode.ends_with("ZERO") ? 1 - amount : amount;
        return result > 0 ? result : 1; // exporters that mix up opacity and transparency write 0 for a solid
    }

    int texture_of(Element image, const std::string& name) {
        Draft& draft = conversion_.draft;
        const Element origin = image.child("init_from");
        const std::string path = path_of_uri(text_of(origin.child("ref").empty() ? origin : origin.child("ref")));
        std::string bytes = from_hex(text_of(origin.child("hex")) + text_of(image.child("data")));
        if (path.empty() && bytes.empty()) {
            conversion_.drop("textures that name no image", name);
            return none;
        }
        const int index = draft.texture_named({path.empty() ? first_attribute(image, {"id"}) : path});
        draft.textures[index].embedded_file = std::move(bytes);
        return index;
    }

    /// A texture names a sampler, which names a surface in 1.4 and the image in 1.5. Exporters skip any of these.
    TextureUse map_of(Element texture) {
        std::string name(attribute(texture, "texture"));
        const Element sampler = parameter(name).child("sampler2D");
        if (!sampler.empty())
            name = text_of(sampler.child("source")) + std::string(attribute(sampler.child("instance_image"), "url"));
        if (const Element surface = parameter(name).child("surface"); !surface.empty())
            name = text_of(surface.child("init_from"));
        const Element extra = texture.child("extra");
        return {texture_of(conversion_.document.find(name, "image"), name),
                wrap_along(sampler.child("wrap_s"), descendant(extra, "wrapU"), descendant(extra, "mirrorU")),
                wrap_along(sampler.child("wrap_t"), descendant(extra, "wrapV"), descendant(extra, "mirrorV")),
                maya_uv_matrix(extra)};
    }

    Conversion& conversion_;
    Element material_;
    Element effect_;
    Element shading_;
};

} // namespace

void convert_materials(Conversion& conversion) {
    for (const Element material : conversion.document.library("library_materials", "material"))
        conversion.materials[material] = append(conversion.draft.materials, EffectReader(conversion, material).read());
    if (conversion.materials.empty()) // the name by which scenes know it
        conversion.draft.materials.push_back({.material = {.name = "DefaultMaterial"}});
}

std::string uv_name_of(const Document& document, Element material) {
    const Element effect = effect_of(document, material);
    const Element diffuse = shading_of(effect).child("diffuse").child("texture");
    return std::string(attribute(diffuse.empty() ? descendant(effect, "texture") : diffuse, "texcoord"));
}

} // namespace rigscope::collada
