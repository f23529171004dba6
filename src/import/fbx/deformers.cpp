#include "import/fbx/deformers.h"

#include "import/fbx/geometry.h"
#include "import/fbx/transform.h"

#include <algorithm>
#include <format>
#include <glm/gtc/type_ptr.hpp>
#include <tbb/parallel_for.h>

namespace rigscope::fbx {
namespace {

std::optional<glm::mat4> read_matrix(const Record& record) {
    const std::vector<float> numbers = record.numbers<float>();
    if (numbers.size() < 16)
        return std::nullopt;
    return glm::mat4(glm::mat4x3(glm::make_mat4(numbers.data())));
}

std::vector<float> read_dual_quaternion_share(const Record& skin, size_t point_count) {
    const std::string_view type = skin["SkinningType"].text();
    if (type != "DualQuaternion" && type != "Blend")
        return {};
    std::vector<float> shares(point_count, type == "Blend" ? 0 : 1);
    const std::vector<uint32_t> points = skin["Indexes"].numbers<uint32_t>();
    const std::vector<float> weights = skin["BlendWeights"].numbers<float>();
    for (size_t i = 0; type == "Blend" && i < std::min(points.size(), weights.size()); ++i) {
        if (points[i] < point_count)
            shares[points[i]] = weights[i];
    }
    return shares;
}

DraftShape read_shape(const Record& shape, int channel) {
    return {{channel},
            shape["Indexes"].numbers<uint32_t>(),
            read_vectors<3>(shape["Vertices"]),
            read_vectors<3>(shape["Normals"])};
}

/// The percentage is the channel's own property or, in older files, one named after it on the mesh.
int add_channel(Conversion& conversion, const std::string& name, const Object* channel, const PlacedGeometry& source,
                int mesh_index) {
    std::vector<PropertyRef> sources{{source.node, name}, {source.geometry, name}};
    double percent = source.node->properties.number(name, source.geometry->properties.number(name, 0));
    if (channel != nullptr) {
        sources.insert(sources.begin(), {channel, "DeformPercent"});
        percent = channel->properties.has_own("DeformPercent") ? channel->properties.number("DeformPercent", 0)
                                                               : channel->record["DeformPercent"].number(0, percent);
    }
    conversion.morph_sources.push_back(std::move(sources));
    return append(conversion.draft.morphs, MorphChannel{name, mesh_index, static_cast<float>(percent / 100)});
}

void read_channel(Conversion& conversion, const Object& channel, const PlacedGeometry& source, int mesh_index) {
    const std::vector<const Object*> shapes = channel.children_of("Geometry", "Shape");
    if (shapes.empty())
        return;
    const int index = add_channel(conversion, channel.name, &channel, source, mesh_index);
    const std::vector<float> full_weights = channel.record["FullWeights"].numbers<float>();
    // FullWeights has the percentage at which each in-between applies. Blender writes one for each point instead.
    const bool per_point =
        conversion.document.tree().root["FBXHeaderExtension"]["Creator"].text().starts_with("Blender");
    for (size_t i = 0; i < shapes.size(); ++i) {
        DraftShape shape = read_shape(shapes[i]->record, index);
        if (!per_point && i < full_weights.size())
            shape.morph_target.full_at = full_weights[i] / 100;
        for (size_t k = 0; per_point && full_weights.size() == shape.position_deltas.size() && k < full_weights.size();
             ++k)
            shape.position_deltas[k] *= full_weights[k] / 100;
        conversion.draft.meshes[mesh_index].shapes.push_back(std::move(shape));
    }
}

} // namespace

const Object* skin_of(const Object& geometry) {
    for (const Object* skin : geometry.children_of("Deformer", "Skin")) {
        if (skin->first_child("Deformer") != nullptr)
            return skin;
    }
    return nullptr;
}

void read_skin(Conversion& conversion, const PlacedGeometry& source, DraftMesh& mesh) {
    const Object* const skin = skin_of(*source.geometry);
    if (skin == nullptr)
        return;
    const int own_bone = conversion.bone_of.at(source.node);
    if (const size_t count = source.geometry->children_of("Deformer", "Skin").size(); count > 1)
        conversion.draft.warn("not-read",
                              std::format("mesh '{}' has {} skins, and only the first is used", mesh.name, count),
                              count - 1, own_bone);
    const glm::mat4 mesh_to_node = geometric_transform(source.node->properties);
    const std::vector<const Object*> clusters = skin->children_of("Deformer");
    std::vector<DraftCluster> arrays(clusters.size());
    tbb::parallel_for(size_t{0}, clusters.size(), [&](size_t i) {
        arrays[i].points = clusters[i]->record["Indexes"].numbers<uint32_t>();
        arrays[i].weights = clusters[i]->record["Weights"].numbers<float>();
    });
    for (size_t i = 0; i < clusters.size(); ++i) {
        const Object* const cluster = clusters[i];
        const auto bone = conversion.bone_of.find(cluster->first_child("Model"));
        std::vector<uint32_t>& points = arrays[i].points;
        if (bone == conversion.bone_of.end()) {
            if (!points.empty())
                conversion.draft.warn(
                    "missing-bone",
                    std::format("mesh '{}': dropped the weights of '{}', which has no bone", mesh.name, cluster->name),
                    points.size(), own_bone);
            continue;
        }
        // Transform takes the mesh's node to the bone at bind time.
        const glm::mat4 node_to_bone =
            read_matrix(cluster->record["Transform"])
                .value_or(inverse_or_identity(read_matrix(cluster->record["TransformLink"]).value_or(glm::mat4(1))));
        mesh.clusters.push_back(
            {{bone->second, node_to_bone * mesh_to_node}, std::move(points), std::move(arrays[i].weights)});
    }
    mesh.dual_quaternion_share = read_dual_quaternion_share(skin->record, mesh.points.size());
}

void read_shapes(Conversion& conversion, const PlacedGeometry& source, int mesh_index) {
    for (const Record& shape : source.geometry->record.children) {
        if (shape.name == "Shape") {
            const int channel = add_channel(conversion, conversion.document.tree().unescaped(shape.text()), nullptr,
                                            source, mesh_index);
            conversion.draft.meshes[mesh_index].shapes.push_back(read_shape(shape, channel));
        }
    }
    for (const Object* deformer : source.geometry->children_of("Deformer", "BlendShape")) {
        for (const Object* channel : deformer->children_of("Deformer", "BlendShapeChannel"))
            read_channel(conversion, *channel, source, mesh_index);
    }
}

} // namespace rigscope::fbx
