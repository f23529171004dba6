#include "base/text.h"
#include "import/xsi/geometry.h"
#include <algorithm>

namespace rigscope::xsi {
namespace {

enum class Semantic : uint8_t { Position, Normal, Uv, Color, Other };

/// One of a shape's arrays.
struct Array {
    Semantic semantic = Semantic::Other;
    std::string name; ///< by which the lists of faces refer to it
    std::vector<glm::vec4> values;
    std::vector<uint32_t> points;  ///< for each value, in an indexed shape
    std::vector<uint32_t> corners; ///< for each corner of the mesh so far, its value

    template <glm::length_t N>
    CornerAttribute<glm::vec<N, float>> attribute() const {
        return {{values.begin(), values.end()}, corners};
    }
};

Semantic semantic_of(const std::string& name) {
    if (name.starts_with("TEX"))
        return Semantic::Uv;
    if (name.starts_with("COLOR"))
        return Semantic::Color;
    return name == "POSITION" ? Semantic::Position : name == "NORMAL" ? Semantic::Normal : Semantic::Other;
}

void read_rows(Values& values, size_t count, int width, bool indexed, Array& array) {
    array.values.assign(count, glm::vec4(0, 0, 0, 1));
    for (glm::vec4& value : array.values) {
        if (indexed)
            array.points.push_back(values.index());
        for (int i = 0; i < width; ++i)
            value[i] = static_cast<float>(values.number());
    }
}

std::vector<Array> read_si_shape(const Block& shape) {
    Values values(shape);
    std::vector<Array> arrays(values.count());
    const bool indexed = values.text() == "INDEXED";
    for (Array& array : arrays) {
        const size_t count = values.count(2);
        array.name = values.text();
        array.semantic = semantic_of(array.name);
        if (values.at_text()) // the name of a texture projection
            values.text();
        read_rows(values, count,
                  array.semantic == Semantic::Uv      ? 2
                  : array.semantic == Semantic::Color ? 4
                                                      : 3,
                  indexed, array);
    }
    return arrays;
}

std::vector<Array> read_xsi_shape(const Block& shape) {
    const bool indexed = shape.text(0) == "INDEXED";
    std::vector<Array> arrays;
    for (const Block* list : shape.all("XSI_SubComponentAttributeList")) {
        Values values(*list);
        Array& array = arrays.emplace_back(Array{semantic_of(values.text()), list->name});
        const std::string& type = values.text(); // FLOAT, or FLOAT2 to FLOAT4, which counts an index too
        const int width = type.ends_with('4') ? 4 : type.ends_with('3') ? 3 : type.ends_with('2') ? 2 : 1;
        if (array.semantic != Semantic::Other)
            read_rows(values, values.count(width), indexed ? width - 1 : width, indexed, array);
    }
    return arrays;
}

class ListReader {
public:
    explicit ListReader(std::vector<Array> arrays) : arrays_(std::move(arrays)) {}

    ListedMesh read(const Block& block) && {
        for (const Block& list : block.children) {
            if (list.is("XSI_VertexList"))
                read_vertices(list);
        }
        for (const Block& list : block.children) {
            if (list.is("SI_TriangleList") || list.is("SI_PolygonList"))
                read_si_list(list);
            else if (list.is("XSI_TriangleList") || list.is("XSI_PolygonList"))
                read_xsi_list(list);
        }
        DraftMesh& mesh = result_.mesh;
        for (const Array& array : arrays_) {
            if (array.semantic == Semantic::Position && mesh.points.empty())
                mesh.points.assign(array.values.begin(), array.values.end());
            else if (array.corners.empty())
                continue;
            else if (array.semantic == Semantic::Normal && mesh.normals.values.empty())
                mesh.normals = array.attribute<3>();
            else if (array.semantic == Semantic::Color && mesh.colors.values.empty() &&
                     !contains_ignoring_case(array.name, "tangent"))
                mesh.colors = array.attribute<4>();
            else if (array.semantic == Semantic::Uv)
                mesh.uv_sets.push_back({array.name, array.attribute<2>()});
        }
        return std::move(result_);
    }

private:
    /// Null if the shape has none of this name.
    Array* array_named(std::string_view name) {
        const auto found = std::ranges::find(arrays_, name, &Array::name);
        return found == arrays_.end() ? nullptr : &*found;
    }

    std::vector<Array*> read_array_names(Values& values) {
        std::vector<Array*> named(values.count());
        for (Array*& array : named)
            array = array_named(values.text());
        return named;
    }

    static void set_corner(Array* array, size_t corner, uint32_t index) {
        if (array == nullptr)
            return;
        array->corners.resize(corner, UINT32_MAX); // earlier lists may lack this attribute
        array->corners.push_back(index);
    }

    void add_face(size_t size) {
        result_.mesh.face_sizes.push_back(static_cast<uint32_t>(size));
        result_.mesh.face_slots.push_back(static_cast<uint32_t>(result_.materials.size() - 1));
    }

    /// All of the position indices, then as many for each attribute.
    void read_si_list(const Block& list) {
        Values values(list);
        const size_t face_count = values.count(3);
        const std::string attributes = values.text();
        result_.materials.push_back(values.at_text() ? values.text() : "");
        const bool polygons = list.is("SI_PolygonList");
        values.skip(polygons ? 1 : 0);
        size_t corner_count = 0;
        for (size_t face = 0; face < face_count; ++face) {
            add_face(polygons ? values.count() : 3);
            corner_count += result_.mesh.face_sizes.back();
        }
        const size_t first = result_.mesh.corner_points.size();
        for (size_t corner = 0; corner < corner_count; ++corner)
            result_.mesh.corner_points.push_back(values.index());
        for (const std::string_view name : split(attributes, "| ")) {
            Array* const array = array_named(name);
            for (size_t corner = 0; corner < corner_count; ++corner)
                set_corner(array, first + corner, values.index());
        }
    }

    void read_vertices(const Block& list) {
        Values values(list);
        vertex_arrays_ = read_array_names(values);
        vertex_rows_.resize(values.count(vertex_arrays_.size()) * vertex_arrays_.size());
        for (uint32_t& index : vertex_rows_)
            index = values.index();
    }

    void add_vertex(uint32_t vertex) {
        std::vector<uint32_t>& points = result_.mesh.corner_points;
        uint32_t point = vertex;
        for (size_t column = 0; column < vertex_arrays_.size(); ++column) {
            const size_t place = vertex * vertex_arrays_.size() + column;
            const uint32_t index = place < vertex_rows_.size() ? vertex_rows_[place] : UINT32_MAX;
            if (vertex_arrays_[column] != nullptr && vertex_arrays_[column]->semantic == Semantic::Position)
                point = index;
            else
                set_corner(vertex_arrays_[column], points.size(), index);
        }
        points.push_back(point);
    }

    /// Each corner is a vertex, followed by an index for each attribute.
    void read_xsi_list(const Block& list) {
        Values values(list);
        const std::vector<Array*> attributes = read_array_names(values);
        result_.materials.push_back(values.text());
        const bool polygons = list.is("XSI_PolygonList");
        values.skip(polygons ? 1 : 0);
        for (size_t face = values.count(); face > 0; --face) {
            add_face(polygons ? values.count() : 3);
            for (uint32_t corner = 0; corner < result_.mesh.face_sizes.back(); ++corner) {
                add_vertex(values.index());
                for (Array* array : attributes)
                    set_corner(array, result_.mesh.corner_points.size() - 1, values.index());
            }
        }
    }

    std::vector<Array> arrays_;
    std::vector<Array*> vertex_arrays_;
    std::vector<uint32_t> vertex_rows_; ///< for each vertex, an index into each of `vertex_arrays_`
    ListedMesh result_;
};

} // namespace

ListedMesh read_listed_mesh(const Block& block) {
    if (const Block* shape = block.find("SI_Shape"))
        return ListReader(read_si_shape(*shape)).read(block);
    if (const Block* shape = block.find("XSI_Shape"))
        return ListReader(read_xsi_shape(*shape)).read(block);
    throw block.damaged("it has no shape");
}

DraftShape read_shape_offsets(const Block& shape, const DraftMesh& mesh) {
    DraftShape offsets;
    const bool is_xsi = shape.is("XSI_Shape");
    for (const Array& array : is_xsi ? read_xsi_shape(shape) : read_si_shape(shape)) {
        const bool holds_offsets = is_xsi && !array.points.empty(); // the others hold where the points end up
        for (uint32_t i = 0; array.semantic == Semantic::Position && i < array.values.size(); ++i) {
            const uint32_t point = array.points.empty() ? i : array.points[i];
            offsets.points.push_back(point);
            const glm::vec3 base = holds_offsets || point >= mesh.points.size() ? glm::vec3(0) : mesh.points[point];
            offsets.position_deltas.push_back(glm::vec3(array.values[i]) - base);
        }
    }
    return offsets;
}

} // namespace rigscope::xsi
