#include "export/fbx/geometry.h"

#include <algorithm>
#include <map>

namespace rigscope::fbx_output {
namespace {

/// Writes a geometry's layer elements, and then the layers that list them.
class Layers {
public:
    /// `corners` has the vertex of each polygon's corner.
    Layers(Record& geometry, const std::vector<int32_t>& corners) : geometry_(geometry), corners_(corners) {}

    Record& add(const std::string& kind, std::string_view name, const char* mapping, const char* reference) {
        const auto index = static_cast<int32_t>(std::ranges::count(kinds_, kind));
        kinds_.push_back(kind);
        Record& element = geometry_.add(kind, {index});
        element.add("Version", {101});
        element.add("Name", {name});
        element.add("MappingInformationType", {mapping});
        element.add("ReferenceInformationType", {reference});
        return element;
    }

    /// Directions are repeated for each corner, since not every reader takes indices for them.
    void add_directions(const std::string& kind, const char* array, const std::vector<glm::vec3>& of_vertices) {
        std::vector<double> numbers;
        for (const int32_t vertex : corners_)
            append_components(numbers, of_vertices[vertex]);
        add(kind, "", "ByPolygonVertex", "Direct").add(array, {numbers});
    }

    void add_indexed(const std::string& kind, std::string_view name, const char* array, const char* indices,
                     const std::vector<double>& of_vertices) {
        Record& element = add(kind, name, "ByPolygonVertex", "IndexToDirect");
        element.add(array, {of_vertices});
        element.add(indices, {corners_});
    }

    void list() {
        std::vector<Record*> layers;
        std::map<std::string, int32_t> counts;
        for (const std::string& kind : kinds_) {
            const int32_t index = counts[kind]++;
            if (index == std::ssize(layers)) {
                layers.push_back(&geometry_.add("Layer", {index}));
                layers.back()->add("Version", {100});
            }
            Record& entry = layers[index]->add("LayerElement");
            entry.add("Type", {kind});
            entry.add("TypedIndex", {index});
        }
    }

private:
    Record& geometry_;
    const std::vector<int32_t>& corners_;
    std::vector<std::string> kinds_;
};

void add_surface_directions(Layers& layers, const Geometry& geometry) {
    const Mesh& mesh = geometry.mesh;
    const glm::mat3 normal_matrix = geometry.normal_matrix();
    const glm::mat3 axes(geometry.baked);
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> tangents;
    std::vector<glm::vec3> binormals;
    bool has_tangents = false;
    for (size_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vertex& vertex = mesh.vertices[i];
        const bool is_authored = !mesh.authored_tangents.empty() && mesh.authored_tangents[i] != glm::vec4(0);
        const glm::vec4 tangent = is_authored ? mesh.authored_tangents[i] : glm::vec4(vertex.tangent);
        const glm::vec3 binormal = glm::cross(vertex.normal, glm::vec3(tangent)) * tangent.w;
        has_tangents = has_tangents || tangent != glm::vec4(0);
        normals.push_back(normalize_or(normal_matrix * vertex.normal, vertex.normal));
        tangents.push_back(normalize_or(axes * glm::vec3(tangent), {1, 0, 0}));
        binormals.push_back(normalize_or(axes * binormal, {0, 1, 0}));
    }
    layers.add_directions("LayerElementNormal", "Normals", normals);
    if (has_tangents) {
        layers.add_directions("LayerElementBinormal", "Binormals", binormals);
        layers.add_directions("LayerElementTangent", "Tangents", tangents);
    }
}

void add_colors_and_uvs(Layers& layers, const Mesh& mesh) {
    std::vector<double> numbers;
    if (std::ranges::any_of(mesh.vertices, [](const Vertex& vertex) { return vertex.color != glm::u8vec4(255); })) {
        for (const Vertex& vertex : mesh.vertices)
            append_components(numbers, glm::vec4(vertex.color) / 255.0F);
        layers.add_indexed("LayerElementColor", "Color", "Colors", "ColorIndex", numbers);
    }
    for (size_t set = 0; set < std::max<size_t>(mesh.uv_sets.size(), 1); ++set) {
        numbers.clear();
        for (size_t i = 0; i < mesh.vertices.size(); ++i)
            append_components(numbers, mesh.uv_sets.empty() ? mesh.vertices[i].uv : mesh.uv_sets[set].uvs[i]);
        const bool is_named = !mesh.uv_sets.empty() && !mesh.uv_sets[set].name.empty();
        layers.add_indexed("LayerElementUV", is_named ? mesh.uv_sets[set].name : std::format("map{}", set + 1), "UV",
                           "UVIndex", numbers);
    }
}

void add_material_layer(Layers& layers, const Mesh& mesh, const std::vector<int32_t>& places) {
    std::vector<int32_t> of_triangles;
    for (const MeshPart& part : mesh.parts)
        of_triangles.insert(of_triangles.end(), part.index_count / 3, places[part.material_slot]);
    const bool all_first = std::ranges::all_of(of_triangles, [](int32_t place) { return place == 0; });
    if (all_first)
        of_triangles = {0};
    layers.add("LayerElementMaterial", "", all_first ? "AllSame" : "ByPolygon", "IndexToDirect")
        .add("Materials", {of_triangles});
}

/// `material_places` has, for each slot, the place of its material among those of the node.
Geometry add_geometry(File& file, const Mesh& mesh, const glm::mat4& baked,
                      const std::vector<int32_t>& material_places) {
    const Object object = file.add_object("Geometry", mesh.name, "Geometry", "Mesh");
    Geometry geometry{mesh, object.id, baked};
    std::vector<const Vertex*> vertex_of_point(mesh.point_count);
    for (const Vertex& vertex : mesh.vertices)
        vertex_of_point[vertex.point] = &vertex;
    std::vector<int32_t> control_point_of(mesh.point_count);
    std::vector<double> positions;
    for (uint32_t point = 0; point < mesh.point_count; ++point) {
        if (vertex_of_point[point] == nullptr)
            continue;
        control_point_of[point] = static_cast<int32_t>(geometry.points.size());
        geometry.points.push_back(point);
        append_components(positions, transform_point(baked, vertex_of_point[point]->position));
    }

    std::vector<int32_t> corners(mesh.indices.begin(), mesh.indices.end());
    if (glm::determinant(glm::dmat3(baked)) < 0) {
        for (size_t i = 0; i < corners.size(); i += 3)
            std::swap(corners[i + 1], corners[i + 2]);
    }
    std::vector<int32_t> polygons;
    for (const int32_t vertex : corners) {
        const int32_t point = control_point_of[mesh.vertices[vertex].point];
        polygons.push_back(polygons.size() % 3 == 2 ? ~point : point);
    }
    object.record.add("Vertices", {positions});
    object.record.add("PolygonVertexIndex", {polygons});
    object.record.add("GeometryVersion", {124});

    Layers layers(object.record, corners);
    add_surface_directions(layers, geometry);
    add_colors_and_uvs(layers, mesh);
    add_material_layer(layers, mesh, material_places);
    layers.list();
    return geometry;
}

/// Connects each material once, since the SDK ignores a second link, and returns the place of each slot's.
std::vector<int32_t> connect_materials(File& file, const Placement& placement, ObjectId node) {
    std::map<int, int32_t> place_of;
    std::vector<int32_t> places;
    for (const int material : placement.materials) {
        const auto [entry, is_new] = place_of.try_emplace(material, static_cast<int32_t>(place_of.size()));
        if (is_new)
            file.connect(file.materials[material], node);
        places.push_back(entry->second);
    }
    return places;
}

} // namespace

void add_meshes(File& file) {
    const Model& model = file.model;
    file.morph_channels.resize(model.morphs.size());
    std::vector<SkinnedPlacement> skinned;
    std::map<std::pair<int, std::vector<int32_t>>, ObjectId> shared;
    for (int i = 0; i < std::ssize(model.placements); ++i) {
        const Placement& placement = model.placements[i];
        const Mesh& mesh = model.meshes[placement.mesh];
        const ObjectId node = file.placement_nodes[i];
        const std::pair key(placement.mesh, connect_materials(file, placement, node));
        const bool bakes = bakes_transform(model, placement);
        const bool can_share = !bakes && mesh.skin.joints.empty();
        if (can_share && shared.contains(key)) {
            file.connect(shared.at(key), node);
            continue;
        }
        const Geometry geometry = add_geometry(file, mesh, bakes ? placement.mesh_to_bone : glm::mat4(1), key.second);
        file.connect(geometry.id, node);
        if (can_share)
            shared.emplace(key, geometry.id);
        if (!mesh.skin.joints.empty())
            skinned.push_back({i, geometry});
        add_morphs(file, geometry);
    }
    add_skins(file, skinned);
}

} // namespace rigscope::fbx_output
