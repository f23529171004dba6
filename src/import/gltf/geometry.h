#pragma once

#include "import/gltf/conversion.h"
#include "import/gltf/draco.h"

namespace rigscope::gltf {

/// Over all of a file's meshes, to check against the limits before each allocation.
struct GeometryTotals {
    uint64_t points = 0;
    uint64_t corners = 0;
};

/// Gathers a mesh's primitives into one draft mesh. Each is a material slot.
class GeometryBuilder {
public:
    /// `mesh` has a cluster for each joint of its skin, and a shape for each morph target.
    GeometryBuilder(Conversion& conversion, GeometryTotals& totals, DraftMesh& mesh)
        : conversion_(conversion), totals_(totals), mesh_(mesh) {}

    /// It must have triangles.
    void add(const Item& primitive, uint32_t slot);

private:
    struct PointRange {
        uint32_t first = 0;
        uint32_t count = 0;
    };

    PointRange add_points();
    void add_attribute(const std::string& name, PointRange range);
    void add_weights(PointRange range);
    void add_target(const Item& target, PointRange range, DraftShape& shape);
    void add_triangles(PointRange range, uint32_t slot);
    Accessor attribute(const std::string& name, PointRange range) const;

    Conversion& conversion_;
    GeometryTotals& totals_;
    DraftMesh& mesh_;
    Item primitive_; ///< that is being added
    std::optional<DracoPrimitive> draco_;
    std::map<std::string, PointRange> shared_points_; ///< by the accessors that they came from
};

/// As against points, lines, or no positions.
bool has_triangles(const Item& primitive);

} // namespace rigscope::gltf
