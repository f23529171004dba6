#include "import/collada/geometry.h"

#include "base/text.h"
#include "import/limits.h"
#include "import/parsing.h"

#include <algorithm>

namespace rigscope::collada {
namespace {

constexpr uint32_t no_value = UINT32_MAX;
constexpr size_t most_uv_sets = 8;

template <glm::length_t N>
void append_rows(const Rows& rows, float missing, std::vector<glm::vec<N, float>>& values) {
    limits::check(limits::points, values.size() + rows.count);
    for (size_t row = 0; row < rows.count; ++row) {
        glm::vec<N, float>& value = values.emplace_back();
        for (glm::length_t i = 0; i < N; ++i)
            value[i] = static_cast<float>(rows.at(row, static_cast<size_t>(i), missing));
    }
}

/// Where the corners of one list of faces take an attribute from.
struct Feed {
    std::vector<uint32_t>* indices;
    size_t offset; ///< among a corner's indices
    size_t first_value;
    size_t value_count;
};

class GeometryReader {
public:
    GeometryReader(Conversion& conversion, Element geometry) : conversion_(conversion), document_(conversion.document) {
        result_.mesh.name = first_attribute(geometry, {"id"});
        result_.mesh.points = read_points(document_, geometry);
        result_.mesh.uv_sets.reserve(most_uv_sets); // feeds point into it
    }

    void add(Element faces) {
        const std::string_view kind = faces.name();
        if (kind == "lines" || kind == "linestrips")
            conversion_.drop("lists of lines", result_.mesh.name);
        if (kind != "triangles" && kind != "polylist" && kind != "polygons" && kind != "trifans" && kind != "tristrips")
            return;
        const size_t faces_before = result_.mesh.face_sizes.size();
        begin_slot(faces);
        if (kind == "polylist")
            add_polylist(faces);
        else
            add_runs(faces, kind);
        const size_t added = result_.mesh.face_sizes.size() - faces_before;
        if (const size_t stated = to_index(number_attribute(faces, "count", 0)); added < stated)
            conversion_.draft.warn("bad-index", std::format("mesh '{}': <{}> states {}, and has the corners of {}",
                                                            result_.mesh.name, kind, counted(stated, "face"), added));
        if (added == 0)
            result_.slots.pop_back();
    }

    Geometry finish() && {
        if (bad_values_ > 0)
            conversion_.draft.warn("bad-index",
                                   std::format("mesh '{}': dropped {} to normals, UVs or colours that it does not have",
                                               result_.mesh.name, counted(bad_values_, "reference")),
                                   bad_values_);
        return std::move(result_);
    }

private:
    template <typename T>
    void feed(CornerAttribute<T>& attribute, Element input, size_t offset, float missing) {
        const Rows& rows = document_.rows(input);
        const auto [first, is_new] = first_values_.try_emplace({&attribute.indices, &rows}, attribute.values.size());
        if (is_new)
            append_rows(rows, missing, attribute.values);
        attribute.indices.resize(result_.mesh.corner_points.size(), no_value);
        feeds_.push_back({&attribute.indices, offset, first->second, rows.count});
    }

    bool is_fed(const std::vector<uint32_t>& indices) const {
        return std::ranges::find(feeds_, &indices, &Feed::indices) != feeds_.end();
    }

    void add_input(Element input, size_t offset) {
        DraftMesh& mesh = result_.mesh;
        std::vector<std::string_view>& sets = result_.slots.back().uv_sets;
        const std::string_view semantic = attribute(input, "semantic");
        if (semantic == "NORMAL" && !is_fed(mesh.normals.indices)) {
            feed(mesh.normals, input, offset, 0);
        } else if (semantic == "COLOR" && !is_fed(mesh.colors.indices)) {
            feed(mesh.colors, input, offset, 1);
        } else if (semantic == "TEXCOORD" && sets.size() < most_uv_sets) {
            if (sets.size() == mesh.uv_sets.size())
                mesh.uv_sets.push_back({std::to_string(sets.size())});
            feed(mesh.uv_sets[sets.size()].uvs, input, offset, 0);
            sets.push_back(attribute(input, "set"));
        } else if (semantic == "COLOR" || semantic == "TEXCOORD") {
            conversion_.drop("further sets of colours or UVs", mesh.name);
        }
    }

    void begin_slot(Element faces) {
        result_.slots.push_back({attribute(faces, "material")});
        feeds_.clear();
        stride_ = 1;
        point_offset_ = 0;
        for (const Element input : faces.children("input")) {
            const size_t offset = to_index(number_attribute(input, "offset", 0));
            stride_ = std::max(stride_, offset + 1);
            if (attribute(input, "semantic") != "VERTEX") {
                add_input(input, offset);
                continue;
            }
            point_offset_ = offset;
            for (const Element shared : faces.parent().child("vertices").children("input"))
                add_input(shared, offset);
        }
    }

    void add_corner(const std::vector<uint32_t>& run, size_t corner) {
        const uint32_t* const indices = &run[corner * stride_];
        result_.mesh.corner_points.push_back(indices[point_offset_]);
        for (const Feed& source : feeds_) {
            const uint32_t index = indices[source.offset];
            const bool exists = index < source.value_count;
            source.indices->push_back(exists ? static_cast<uint32_t>(source.first_value + index) : no_value);
            bad_values_ += !exists && index != no_value && source.value_count > 0 ? 1 : 0;
        }
    }

    void end_face(size_t size) {
        limits::check(limits::corners, result_.mesh.corner_points.size());
        result_.mesh.face_sizes.push_back(static_cast<uint32_t>(size));
        result_.mesh.face_slots.push_back(static_cast<uint32_t>(result_.slots.size() - 1));
    }

    void add_face(const std::vector<uint32_t>& run, size_t first, size_t size) {
        for (size_t corner = first; corner < first + size; ++corner)
            add_corner(run, corner);
        end_face(size);
    }

    void add_polylist(Element faces) {
        const std::vector<uint32_t> run = document_.indices(faces.child("p"));
        size_t first = 0;
        for (const size_t size : document_.indices(faces.child("vcount"))) {
            if (first + size > run.size() / stride_)
                break;
            add_face(run, first, size);
            first += size;
        }
    }

    void add_run(const std::vector<uint32_t>& run, std::string_view kind) {
        const size_t corners = run.size() / stride_;
        if (kind == "polygons") {
            add_face(run, 0, corners);
            return;
        }
        const bool is_list = kind == "triangles";
        const bool is_fan = kind == "trifans";
        for (size_t first = 0; first + 2 < corners; first += is_list ? 3 : 1) {
            const size_t swap = !is_list && !is_fan ? first % 2 : 0;
            for (const size_t corner : {is_fan ? 0 : first + swap, first + 1 - swap, first + 2})
                add_corner(run, corner);
            end_face(3);
        }
    }

    void add_runs(Element faces, std::string_view kind) {
        for (const Element child : faces.children()) {
            if (is_a(child, "p")) {
                add_run(document_.indices(child), kind);
            } else if (is_a(child, "ph")) {
                add_run(document_.indices(child.child("p")), kind);
                conversion_.drop("holes in polygons", result_.mesh.name);
            }
        }
    }

    Conversion& conversion_;
    Document& document_;
    Geometry result_;
    std::map<std::pair<const std::vector<uint32_t>*, const Rows*>, size_t> first_values_;
    size_t bad_values_ = 0;
    // Of the list of faces being read.
    std::vector<Feed> feeds_;
    size_t stride_ = 1;
    size_t point_offset_ = 0;
};

} // namespace

std::vector<glm::vec3> read_points(Document& document, Element geometry) {
    std::vector<glm::vec3> points;
    append_rows(document.rows(input_of(geometry.child("mesh").child("vertices"), "POSITION")), 0, points);
    return points;
}

Geometry read_geometry(Conversion& conversion, Element geometry) {
    if (geometry.child("mesh").empty())
        conversion.drop("splines and other shapes that are not meshes", attribute(geometry, "id"));
    GeometryReader reader(conversion, geometry);
    for (const Element faces : geometry.child("mesh").children())
        reader.add(faces);
    return std::move(reader).finish();
}

} // namespace rigscope::collada
