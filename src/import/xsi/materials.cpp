#include "base/text.h"
#include "import/xsi/conversion.h"

#include <algorithm>
#include <set>

namespace rigscope::xsi {
namespace {

int texture_at(Conversion& conversion, const std::string& path) {
    return trim(path).empty() ? none : conversion.draft.texture_named({blocks::single_backslashes(path)});
}

Material read_classic_material(Conversion& conversion, const Block& block) {
    Values values(block);
    Material material{.diffuse = srgb_to_linear(values.vector<3>())};
    const auto alpha = static_cast<float>(values.number());
    material.opacity = alpha > 0 ? alpha : 1;
    material.shininess = static_cast<float>(values.number());
    material.specular = srgb_to_linear(values.vector<3>());
    material.emissive = srgb_to_linear(values.vector<3>());
    if (values.numbers_left() >= 4) {
        constexpr double phong = 2; // after constant and Lambert, which have no highlight
        if (values.number() < phong)
            material.specular = glm::vec3(0);
        material.ambient = srgb_to_linear(values.vector<3>());
    }
    for (const Block& child : block.children) {
        const int texture =
            child.is("SI_Texture2D") || child.is("TextureFilename") ? texture_at(conversion, child.text(0)) : none;
        constexpr size_t alternate_at = 10; // after the mapping, size, crop, swap and repeats
        const auto wrap = [&](size_t at) {
            return at < child.numbers.size() && child.numbers[at] == 1 ? Wrap::Mirror : Wrap::Repeat;
        };
        if (TextureUse& map = material.map(MapKind::Diffuse); map.texture == none)
            map = {texture, wrap(alternate_at), wrap(alternate_at + 1)};
    }
    return material;
}

struct Connection {
    std::string port;
    std::string source;
    bool is_image = false;
};

struct Shader {
    std::map<std::string, double> numbers;
    std::vector<Connection> inputs;

    float number(const std::string& name, float missing) const {
        const auto found = numbers.find(name);
        return found == numbers.end() ? missing : static_cast<float>(found->second);
    }

    glm::vec3 color(const std::string& name, float missing) const {
        return {number(name + ".red", missing), number(name + ".green", missing), number(name + ".blue", missing)};
    }
};

Shader read_shader(const Block& block) {
    Values values(block);
    values.text();
    values.skip(1);
    const size_t parameter_count = values.count(3);
    Shader shader{.inputs = std::vector<Connection>(values.count(3))};
    for (size_t i = 0; i < parameter_count; ++i) {
        const std::string& name = values.text();
        values.text();
        if (values.at_text())
            values.text();
        else
            shader.numbers[name] = values.number();
    }
    for (Connection& input : shader.inputs)
        input = {values.text(), values.text(), values.text() == "IMAGE"};
    return shader;
}

/// An XSI_Material: shaders that feed each other, and the material's own ports.
class ShaderGraph {
public:
    explicit ShaderGraph(const Block& material) {
        for (const Block* shader : material.all("XSI_Shader"))
            shaders_.emplace(shader->name, read_shader(*shader));
        for (size_t i = 0; i + 1 < material.texts.size(); i += 2)
            ports_.inputs.push_back({material.text(i), material.text(i + 1)});
    }

    const Shader& ports() const { return ports_; }

    /// Every connection that feeds one of a shader's ports, the nearest first. An empty port takes them all.
    std::vector<Connection> feeding(const Shader& shader, std::string_view port) const {
        std::vector<Connection> found;
        std::ranges::copy_if(shader.inputs, std::back_inserter(found),
                             [&](const Connection& input) { return port.empty() || input.port == port; });
        std::set<const Shader*> visited;
        for (size_t i = 0; i < found.size(); ++i) {
            if (const Shader* source = source_of(found[i]); source != nullptr && visited.insert(source).second)
                found.insert(found.end(), source->inputs.begin(), source->inputs.end());
        }
        return found;
    }

    /// The shader that holds the surface's colours, or null.
    const Shader* illumination() const {
        for (const Connection& connection : feeding(ports_, "surface")) {
            const Shader* const shader = source_of(connection);
            if (shader != nullptr && (shader->numbers.contains("diffuse.red") || shader->numbers.contains("color.red")))
                return shader;
        }
        return nullptr;
    }

private:
    const Shader* source_of(const Connection& connection) const {
        const auto found = shaders_.find(connection.source);
        return connection.is_image || found == shaders_.end() ? nullptr : &found->second;
    }

    Shader ports_;
    std::map<std::string, Shader> shaders_;
};

int texture_of(Conversion& conversion, const Connection& connection) {
    for (const Block* library : conversion.file.all("XSI_ImageLibrary")) {
        for (const Block& image : library->children) {
            if (connection.is_image && image.name == connection.source)
                return texture_at(conversion, image.text(0));
        }
    }
    return none;
}

/// A real-time shader only numbers its textures, so their names must tell what they are for.
std::optional<MapKind> guess_map_kind(const Connection& connection) {
    const std::string name = to_lower(connection.port + ' ' + connection.source);
    const auto says = [&](const char* word) { return name.contains(word); };
    if (says("ambocc") || says("occlusion") || says("env") || says("reflect") || says("lightmap"))
        return std::nullopt;
    return says("normal") || says("bump") ? MapKind::Normal : says("spec") ? MapKind::Specular : MapKind::Diffuse;
}

Material read_graph_material(Conversion& conversion, const Block& block) {
    const ShaderGraph graph(block);
    Material material;
    const auto use = [&](std::optional<MapKind> kind, const Connection& connection) {
        const int texture = texture_of(conversion, connection);
        if (kind && material.map(*kind).texture == none)
            material.map(*kind).texture = texture;
    };
    if (const Shader* surface = graph.illumination()) {
        const std::string color = surface->numbers.contains("diffuse.red") ? "diffuse" : "color";
        material.diffuse = srgb_to_linear(surface->color(color, 0.7F));
        material.ambient = srgb_to_linear(surface->color("ambient", 0));
        material.specular = srgb_to_linear(surface->color("specular", 0) * surface->number("specular_inuse", 1));
        material.emissive = srgb_to_linear(surface->color("incandescence", 0) * surface->number("inc_inten", 0));
        material.opacity = 1 - surface->color("transparency", 0).g;
        material.shininess = surface->number("shiny", material.shininess);
        for (const Connection& connection : graph.feeding(*surface, color))
            use(MapKind::Diffuse, connection);
        for (const Connection& connection : graph.feeding(*surface, "specular"))
            use(MapKind::Specular, connection);
    }
    for (const char* port : {"RealTime", "surface"}) {
        for (const Connection& connection : graph.feeding(graph.ports(), port))
            use(port[0] == 'R' || graph.illumination() == nullptr ? guess_map_kind(connection) : std::nullopt,
                connection);
    }

    if (const Block* info = block.find("XSI_MaterialInfo")) {
        const auto wrap_of = [](double mode) {
            return mode == 1 ? Wrap::Repeat : mode == 2 ? Wrap::Mirror : Wrap::Clamp;
        };
        for (TextureUse& map : material.maps) {
            Values modes(*info);
            map = {map.texture, wrap_of(modes.number()), wrap_of(modes.number())};
        }
    }
    return material;
}

} // namespace

int material_for(Conversion& conversion, const Block& material) {
    const bool is_graph = material.is("XSI_Material");
    if (!is_graph && !material.is("SI_Material") && !material.is("Material"))
        return none;
    const auto [entry, added] = conversion.material_of.try_emplace(&material);
    if (added) {
        DraftMaterial draft{is_graph ? read_graph_material(conversion, material)
                                     : read_classic_material(conversion, material)};
        draft.material.name = material.name;
        entry->second = append(conversion.draft.materials, std::move(draft));
    }
    return entry->second;
}

int material_named(Conversion& conversion, const std::string& name) {
    std::vector<const Block*> libraries = conversion.file.all("SI_MaterialLibrary");
    libraries.push_back(&conversion.file);
    for (const Block* library : libraries) {
        for (const Block& material : library->children) {
            const bool fits = !name.empty() && (material.name == name || library->name + '.' + material.name == name);
            if (const int index = fits ? material_for(conversion, material) : none; index != none)
                return index;
        }
    }
    return none;
}

} // namespace rigscope::xsi
