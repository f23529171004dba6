#include "import/iqm/mesh.h"

#include "base/text.h"
#include "import/limits.h"
#include "import/shader_material.h"

#include <glm/gtc/packing.hpp>

#include <limits>
#include <map>

namespace rigscope::iqm {
namespace {

enum class ArrayType : uint32_t { Position, Uv, Normal, Tangent, JointIndices, JointWeights, Color };

template <typename T>
float component(const char* bytes, bool as_fraction) {
    const auto value = static_cast<double>(load<T>(bytes));
    if constexpr (std::is_integral_v<T>)
        return static_cast<float>(as_fraction ? value / std::numeric_limits<T>::max() : value);
    return static_cast<float>(value);
}

float half_component(const char* bytes, bool) {
    return glm::unpackHalf1x16(load<uint16_t>(bytes));
}

/// The numbers of one vertex array.
struct VertexArray {
    std::vector<float> numbers;
    size_t width = 0;

    template <glm::length_t N>
    std::vector<glm::vec<N, float>> vectors(float missing = 0) const {
        std::vector<glm::vec<N, float>> result;
        for (size_t first = 0; first < numbers.size(); first += width) {
            glm::vec<N, float>& vector = result.emplace_back(missing);
            for (size_t i = 0; i < std::min<size_t>(width, N); ++i)
                vector[static_cast<glm::length_t>(i)] = numbers[first + i];
        }
        return result;
    }
};

VertexArray read_array(const File& file, const Table& arrays, size_t index) {
    struct NumberFormat {
        size_t size;
        float (*read)(const char*, bool);
    };
    constexpr std::array<NumberFormat, 9> formats{{{1, component<int8_t>},
                                                   {1, component<uint8_t>},
                                                   {2, component<int16_t>},
                                                   {2, component<uint16_t>},
                                                   {4, component<int32_t>},
                                                   {4, component<uint32_t>},
                                                   {2, half_component},
                                                   {4, component<float>},
                                                   {8, component<double>}}};
    if (arrays.at(index, 2) >= formats.size())
        throw ReadError("vertex array {} has the unknown number format {}", index, arrays.at(index, 2));
    const NumberFormat& format = formats.at(arrays.at(index, 2));
    const auto type = static_cast<ArrayType>(arrays.at(index, 0));
    const bool as_fraction = type != ArrayType::Position && type != ArrayType::Uv && type != ArrayType::JointIndices;
    VertexArray array{.width = arrays.at(index, 3)};
    const uint64_t count = uint64_t{file[Field::VertexCount]} * array.width;
    const char* const bytes = file.range(arrays.at(index, 4), count, format.size, "vertices");
    array.numbers.reserve(count);
    for (size_t i = 0; i < count; ++i)
        array.numbers.push_back(format.read(bytes + i * format.size, as_fraction));
    return array;
}

std::map<ArrayType, VertexArray> read_arrays(const File& file, Draft& draft) {
    const Table table = file.table(Field::Arrays, Field::ArrayCount, 5, "vertex arrays");
    std::map<ArrayType, VertexArray> arrays;
    for (size_t i = 0; i < table.count; ++i) {
        if (const auto type = static_cast<ArrayType>(table.at(i, 0));
            type <= ArrayType::Color && !arrays.contains(type))
            arrays[type] = read_array(file, table, i);
    }
    if (const size_t skipped = table.count - arrays.size(); skipped > 0)
        draft.warn("not-read", std::format("skipped {}", counted(skipped, "custom vertex array")), skipped);
    return arrays;
}

void add_skin(const VertexArray& indices, const VertexArray& weights, DraftMesh& mesh, Draft& draft) {
    std::vector<glm::mat4> world;
    for (const Bone& bone : draft.bones) {
        world.push_back((bone.parent == none ? glm::mat4(1) : world[bone.parent]) * to_matrix(bone.rest));
        mesh.clusters.push_back({{static_cast<int>(world.size()) - 1, inverse_or_identity(world.back())}});
    }
    size_t lost = 0;
    for (size_t i = 0; i < indices.numbers.size(); ++i) {
        const size_t point = i / indices.width;
        const size_t place = i % indices.width;
        const float first_alone = weights.width == 0 && place == 0 ? 1 : 0;
        const float weight = place < weights.width ? weights.numbers[point * weights.width + place] : first_alone;
        const uint32_t joint = to_index(indices.numbers[i]);
        if (weight == 0)
            continue;
        if (joint >= mesh.clusters.size()) {
            ++lost;
            continue;
        }
        mesh.clusters[joint].points.push_back(static_cast<uint32_t>(point));
        mesh.clusters[joint].weights.push_back(weight);
    }
    std::erase_if(mesh.clusters, [](const DraftCluster& cluster) { return cluster.points.empty(); });
    if (lost > 0 && !draft.bones.empty())
        draft.warn("missing-bone",
                   std::format("dropped {} of joints that the file does not have", counted(lost, "skin weight")), lost);
}

/// Tangents are left to finishing, since the file's are for a v that runs down the image.
DraftMesh read_vertices(const File& file, Draft& draft) {
    limits::check(limits::points, file[Field::VertexCount]);
    std::map<ArrayType, VertexArray> arrays = read_arrays(file, draft);
    DraftMesh mesh;
    mesh.points = arrays[ArrayType::Position].vectors<3>();
    mesh.normals.values = arrays[ArrayType::Normal].vectors<3>();
    mesh.colors.values = arrays[ArrayType::Color].vectors<4>(1);
    if (std::vector<glm::vec2> uvs = arrays[ArrayType::Uv].vectors<2>(); !uvs.empty()) {
        for (glm::vec2& uv : uvs)
            uv.y = 1 - uv.y;
        mesh.uv_sets.push_back({"0", {std::move(uvs)}});
    }
    add_skin(arrays[ArrayType::JointIndices], arrays[ArrayType::JointWeights], mesh, draft);
    return mesh;
}

} // namespace

void add_mesh(const File& file, std::string bone_name, TextureFinder& finder, Draft& draft) {
    const Table surfaces = file.table(Field::Meshes, Field::MeshCount, 6, "meshes");
    const Table triangles = file.table(Field::Triangles, Field::TriangleCount, 3, "triangles");
    if (surfaces.count == 0)
        return;
    DraftMesh mesh = read_vertices(file, draft);
    Placement placement{.bone = append(draft.bones, Bone{.name = std::move(bone_name)})};
    for (uint32_t slot = 0; slot < surfaces.count; ++slot) {
        const size_t first = surfaces.at(slot, 4);
        const size_t end = first + surfaces.at(slot, 5);
        if (end > triangles.count)
            throw ReadError("mesh {} ends at triangle {}, and the file has {}", slot, end, triangles.count);
        limits::check(limits::corners, mesh.corner_points.size() + 3 * (end - first));
        for (size_t triangle = first; triangle < end; ++triangle) {
            mesh.face_sizes.push_back(3);
            mesh.face_slots.push_back(slot);
            for (const size_t corner : {0U, 2U, 1U}) // the file's run clockwise
                mesh.corner_points.push_back(triangles.at(triangle, corner));
        }
        placement.materials.push_back(add_shader_material(file.text_at(surfaces.at(slot, 1)), finder, draft));
    }
    placement.mesh = append(draft.meshes, std::move(mesh));
    draft.placements.push_back(std::move(placement));
}

} // namespace rigscope::iqm
