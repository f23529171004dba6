#include "import/gltf/geometry.h"

#include "import/limits.h"
#include "import/parsing.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

namespace rigscope::gltf {
namespace {

constexpr uint64_t triangle_list = 4;
constexpr uint64_t triangle_strip = 5;
constexpr uint64_t triangle_fan = 6;

/// Earlier primitives may lack the attribute, and get `missing` for it.
template <typename T>
void put_at(size_t first, std::vector<T> values, const T& missing, std::vector<T>& all) {
    if (first == 0) {
        all = std::move(values);
        return;
    }
    all.resize(first, missing);
    all.insert(all.end(), values.begin(), values.end());
}

std::vector<glm::vec4> srgb_colors(const Accessor& accessor) {
    std::vector<glm::vec4> colors;
    if (accessor.width() == 3) {
        for (const glm::vec3& color : accessor.read<glm::vec3>())
            colors.emplace_back(color, 1);
    } else {
        colors = accessor.read<glm::vec4>();
    }
    for (glm::vec4& color : colors)
        color = {linear_to_srgb(color), color.a};
    return colors;
}

/// The sets are kept in the order of their numbers.
DraftUvSet& uv_set_numbered(const std::string& number, std::vector<DraftUvSet>& sets) {
    const auto rank = [](const DraftUvSet& set) { return std::pair(set.name.size(), std::string_view(set.name)); };
    const auto place = std::ranges::lower_bound(sets, std::pair(number.size(), std::string_view(number)), {}, rank);
    return place != sets.end() && place->name == number ? *place : *sets.insert(place, {number});
}

std::vector<uint32_t> listed_triangles(std::span<const uint32_t> corners, uint64_t mode) {
    std::vector<uint32_t> list;
    for (size_t i = 0; i + 2 < corners.size(); ++i) {
        const size_t odd = i % 2;
        if (mode == triangle_strip)
            list.insert(list.end(), {corners[i], corners[i + 1 + odd], corners[i + 2 - odd]});
        else
            list.insert(list.end(), {corners[i + 1], corners[i + 2], corners[0]});
    }
    return list;
}

void require_count(const Accessor& accessor, size_t count) {
    if (accessor.count() != count)
        accessor.item().refuse("it has {} elements, and its primitive has {} positions", accessor.count(), count);
}

} // namespace

bool has_triangles(const Item& primitive) {
    const uint64_t mode = primitive["mode"].whole(triangle_list);
    if (mode > triangle_fan)
        primitive["mode"].refuse("it must be 0 to {}", triangle_fan);
    return mode >= triangle_list && primitive["attributes"]["POSITION"];
}

void GeometryBuilder::add(const Item& primitive, uint32_t slot) {
    primitive_ = primitive;
    draco_.reset();
    if (const Item packing = primitive.extension("KHR_draco_mesh_compression")) {
        draco_.emplace(conversion_.file, packing);
        add_triangles(add_points(), slot);
        return;
    }
    // Primitives often differ only in their indices and their material.
    const Item targets = primitive["targets"];
    const std::string accessors = primitive["attributes"].json().dump() + (targets ? targets.json().dump() : "");
    const auto [shared, is_new] = shared_points_.try_emplace(accessors);
    if (is_new)
        shared->second = add_points();
    add_triangles(shared->second, slot);
}

Accessor GeometryBuilder::attribute(const std::string& name, PointRange range) const {
    Accessor accessor(conversion_.file, primitive_["attributes"][name], draco_ ? draco_->attribute(name) : nullptr);
    if (name != "POSITION")
        require_count(accessor, range.count);
    return accessor;
}

GeometryBuilder::PointRange GeometryBuilder::add_points() {
    const Accessor positions = attribute("POSITION", {});
    limits::check(limits::points, totals_.points += positions.count());
    const PointRange range{static_cast<uint32_t>(mesh_.points.size()), static_cast<uint32_t>(positions.count())};
    put_at(range.first, positions.read<glm::vec3>(), glm::vec3(0), mesh_.points);
    for (const std::string& name : primitive_["attributes"].keys())
        add_attribute(name, range);
    if (!mesh_.clusters.empty())
        add_weights(range);
    const Item targets = primitive_["targets"];
    for (size_t i = 0; i < targets.size(); ++i)
        add_target(targets.at(i), range, mesh_.shapes[i]);
    return range;
}

void GeometryBuilder::add_attribute(const std::string& name, PointRange range) {
    constexpr std::string_view uv_prefix = "TEXCOORD_";
    if (name == "NORMAL") {
        put_at(range.first, attribute(name, range).read<glm::vec3>(), glm::vec3(0), mesh_.normals.values);
    } else if (name == "TANGENT") {
        if (primitive_["attributes"]["NORMAL"]) // without them, the specification has tangents ignored
            put_at(range.first, attribute(name, range).read<glm::vec4>(), glm::vec4(0), mesh_.tangents.values);
    } else if (name == "COLOR_0") {
        put_at(range.first, srgb_colors(attribute(name, range)), glm::vec4(1), mesh_.colors.values);
    } else if (name.starts_with(uv_prefix)) {
        std::vector<glm::vec2> uvs = attribute(name, range).read<glm::vec2>();
        for (glm::vec2& uv : uvs)
            uv.y = 1 - uv.y;
        put_at(range.first, std::move(uvs), glm::vec2(0),
               uv_set_numbered(name.substr(uv_prefix.size()), mesh_.uv_sets).uvs.values);
    } else if (name.starts_with("COLOR_")) {
        conversion_.leave_out("sets of vertex colours after the first are not read");
    } else if (name != "POSITION" && !name.starts_with("JOINTS_") && !name.starts_with("WEIGHTS_")) {
        conversion_.leave_out("custom attributes of vertices or instances are not read");
    }
}

void GeometryBuilder::add_weights(PointRange range) {
    constexpr std::string_view prefix = "JOINTS_";
    std::vector<std::vector<glm::vec4>> joints;
    std::vector<std::vector<glm::vec4>> weights;
    for (const std::string& name : primitive_["attributes"].keys()) {
        if (name.starts_with(prefix)) {
            joints.push_back(attribute(name, range).read<glm::vec4>());
            weights.push_back(attribute("WEIGHTS_" + name.substr(prefix.size()), range).read<glm::vec4>());
        }
    }
    const auto add_weight = [&](uint32_t point, uint32_t joint, float weight) {
        if (joint >= mesh_.clusters.size()) {
            conversion_.warn_once("bad-index", "dropped the weights of joints that their skin does not have");
            return;
        }
        DraftCluster& cluster = mesh_.clusters[joint];
        if (cluster.points.empty() || cluster.points.back() != point) {
            cluster.points.push_back(point);
            cluster.weights.push_back(0);
        }
        cluster.weights.back() += weight;
    };
    for (uint32_t i = 0; i < range.count; ++i) {
        for (size_t set = 0; set < joints.size(); ++set) {
            for (int k = 0; k < 4; ++k) {
                if (weights[set][i][k] != 0)
                    add_weight(range.first + i, to_index(joints[set][i][k]), weights[set][i][k]);
            }
        }
    }
}

void GeometryBuilder::add_target(const Item& target, PointRange range, DraftShape& shape) {
    constexpr std::array<std::string_view, 3> names{"POSITION", "NORMAL", "TANGENT"};
    const std::array outputs{&shape.position_deltas, &shape.normal_deltas, &shape.tangent_deltas};
    for (const std::string& name : target.keys()) {
        if (std::ranges::find(names, name) == names.end())
            conversion_.leave_out("morphs of UVs, colours or custom attributes are not read");
    }

    std::array<SparseVectors, 3> deltas;
    std::vector<uint32_t> moved;
    for (size_t k = 0; k < names.size(); ++k) {
        if (!target[names[k]] || !primitive_["attributes"][names[k]])
            continue;
        const Accessor accessor(conversion_.file, target[names[k]]);
        require_count(accessor, range.count);
        deltas[k] = accessor.read_nonzero();
        std::vector<uint32_t> both;
        std::ranges::set_union(moved, deltas[k].indices, std::back_inserter(both));
        moved = std::move(both);
    }

    const size_t first = shape.points.size();
    for (const uint32_t point : moved)
        shape.points.push_back(range.first + point);
    for (size_t k = 0; k < names.size(); ++k) {
        if (k > 0 && deltas[k].indices.empty() && outputs[k]->empty())
            continue;
        outputs[k]->resize(shape.points.size(), glm::vec3(0));
        for (size_t i = 0, next = 0; next < deltas[k].indices.size(); ++i) {
            if (moved[i] == deltas[k].indices[next])
                (*outputs[k])[first + i] = deltas[k].values[next++];
        }
    }
}

void GeometryBuilder::add_triangles(PointRange range, uint32_t slot) {
    const uint64_t mode = draco_ ? triangle_list : primitive_["mode"].whole(triangle_list);
    const auto count_corners = [&](uint64_t count) {
        limits::check(limits::corners, totals_.corners += mode == triangle_list ? count : 3 * count);
    };
    std::vector<uint32_t> corners;
    if (draco_) {
        count_corners(draco_->corners().size());
        corners = draco_->corners();
    } else if (const Item index = primitive_["indices"]) {
        const Accessor indices(conversion_.file, index);
        count_corners(indices.count());
        corners = indices.read<uint32_t>();
    } else {
        count_corners(range.count);
        corners.resize(range.count);
        std::iota(corners.begin(), corners.end(), 0U);
    }
    if (mode != triangle_list)
        corners = listed_triangles(corners, mode);
    if (corners.size() % 3 != 0)
        conversion_.warn_once("bad-index", "dropped the last corners of a list, which make no whole triangle");
    corners.resize(corners.size() / 3 * 3);
    for (uint32_t& corner : corners)
        corner = corner < range.count ? range.first + corner : UINT32_MAX;
    mesh_.face_sizes.insert(mesh_.face_sizes.end(), corners.size() / 3, 3);
    mesh_.face_slots.insert(mesh_.face_slots.end(), corners.size() / 3, slot);
    put_at(mesh_.corner_points.size(), std::move(corners), 0U, mesh_.corner_points);
}

} // namespace rigscope::gltf
