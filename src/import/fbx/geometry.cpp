#include "import/fbx/geometry.h"

#include <numeric>

namespace rigscope::fbx {
namespace {

enum class Mapping : uint8_t { Corner, Point, Face, Same };

Mapping mapping_of(const Record& layer, size_t count, const DraftMesh& mesh) {
    const std::string_view stated = layer["MappingInformationType"].text();
    if (stated == "ByPolygon")
        return Mapping::Face;
    if (stated == "AllSame")
        return Mapping::Same;
    // Some exporters mislabel the other two, and then the count tells.
    if (stated == "ByPolygonVertex")
        return count < mesh.corner_points.size() && count == mesh.points.size() ? Mapping::Point : Mapping::Corner;
    return count != mesh.points.size() && count == mesh.corner_points.size() ? Mapping::Corner : Mapping::Point;
}

/// For each corner, its place in a layer with this mapping.
std::vector<uint32_t> places_of_corners(Mapping mapping, const DraftMesh& mesh) {
    if (mapping == Mapping::Point)
        return mesh.corner_points;
    std::vector<uint32_t> places;
    if (mapping == Mapping::Face) {
        for (uint32_t face = 0; face < mesh.face_sizes.size(); ++face)
            places.insert(places.end(), mesh.face_sizes[face], face);
    }
    places.resize(mesh.corner_points.size());
    if (mapping == Mapping::Corner)
        std::iota(places.begin(), places.end(), 0U);
    return places;
}

template <glm::length_t N>
CornerAttribute<glm::vec<N, float>> read_layer(const Record& layer, const char* values_name, const char* indices_name,
                                               const DraftMesh& mesh) {
    CornerAttribute<glm::vec<N, float>> attribute{read_vectors<N>(layer[values_name])};
    if (attribute.values.empty())
        return attribute;
    std::vector<uint32_t> indices;
    if (layer["ReferenceInformationType"].text() != "Direct")
        indices = layer[indices_name].template numbers<uint32_t>();
    const Mapping mapping = mapping_of(layer, indices.empty() ? attribute.values.size() : indices.size(), mesh);
    if (mapping == Mapping::Corner && !indices.empty()) {
        attribute.indices = std::move(indices);
    } else if (mapping != Mapping::Point || !indices.empty()) {
        attribute.indices = places_of_corners(mapping, mesh);
        for (uint32_t& place : attribute.indices)
            place = indices.empty() ? place : place < indices.size() ? indices[place] : UINT32_MAX;
    }
    return attribute;
}

/// The last corner of each face is stored with its bits inverted.
void read_faces(const Record& geometry, DraftMesh& mesh) {
    mesh.corner_points = geometry["PolygonVertexIndex"].numbers<uint32_t>();
    uint32_t size = 0;
    for (uint32_t& point : mesh.corner_points) {
        ++size;
        if (point > INT32_MAX) {
            point = ~point;
            mesh.face_sizes.push_back(std::exchange(size, 0));
        }
    }
    if (size > 0)
        mesh.face_sizes.push_back(size);
}

} // namespace

void read_geometry(const Record& geometry, DraftMesh& mesh) {
    mesh.points = read_vectors<3>(geometry["Vertices"]);
    read_faces(geometry, mesh);
    const Record& normals = geometry["LayerElementNormal"] ? geometry["LayerElementNormal"] : geometry;
    mesh.normals = read_layer<3>(normals, "Normals", "NormalsIndex", mesh);
    if (mesh.normals.values.empty())
        mesh.normals = normals_from_smoothing(geometry, mesh);
    mesh.colors = read_layer<4>(geometry["LayerElementColor"], "Colors", "ColorIndex", mesh);
    for (const Record& layer : geometry.children) {
        if (layer.name == "LayerElementUV")
            mesh.uv_sets.push_back({std::string(layer["Name"].text()), read_layer<2>(layer, "UV", "UVIndex", mesh)});
    }
}

std::vector<int32_t> read_face_numbers(const Record& layer, std::string_view array_name, const DraftMesh& mesh,
                                       int32_t missing) {
    const std::vector<int32_t> numbers = layer[array_name].numbers<int32_t>();
    const std::string_view mapping = layer["MappingInformationType"].text();
    const bool same = mapping == "AllSame" || (numbers.size() == 1 && mapping != "NoMappingInformation");
    std::vector<int32_t> of_faces(mesh.face_sizes.size(), same ? 0 : missing);
    for (size_t face = 0, corner = 0; face < of_faces.size(); corner += mesh.face_sizes[face++]) {
        const size_t place = same                            ? 0
                             : mapping == "ByPolygonVertex"  ? corner
                             : mapping.starts_with("ByVert") ? mesh.corner_points[corner]
                                                             : face;
        if (place < numbers.size())
            of_faces[face] = numbers[place];
    }
    return of_faces;
}

} // namespace rigscope::fbx
