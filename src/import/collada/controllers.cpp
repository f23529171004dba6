#include "import/collada/controllers.h"

#include "base/text.h"
#include "import/collada/geometry.h"
#include "import/collada/steps.h"
#include "import/limits.h"
#include "import/parsing.h"

#include <algorithm>
#include <set>

namespace rigscope::collada {
namespace {

/// The identity if the numbers end before it does.
glm::mat4 matrix_at(const std::vector<double>& numbers, size_t index) {
    Step::Values values{};
    if (numbers.size() / values.size() <= index)
        return glm::mat4(1);
    std::ranges::copy(std::span(numbers).subspan(index * values.size(), values.size()), values.begin());
    return glm::mat4(matrix_of(Step::Kind::Matrix, values));
}

std::vector<int> skeleton_roots(const Conversion& conversion, Element instance, int mesh_bone) {
    std::vector<int> roots;
    for (const Element skeleton : instance.children("skeleton")) {
        const Element node = conversion.document.find(text_of(skeleton), "node");
        if (const int root = bone_near(conversion, conversion.by_id, attribute(node, "id"), mesh_bone); root != none)
            roots.push_back(root);
    }
    return roots;
}

/// A joint's name is a sid under one of the skeletons. Exporters also write ids and names, and leave skeletons out.
int find_joint(const Conversion& conversion, const std::string& name, bool is_id, std::span<const int> roots,
               int mesh_bone) {
    const std::array indices{is_id ? &conversion.by_id : &conversion.by_sid,
                             is_id ? &conversion.by_sid : &conversion.by_id, &conversion.by_name};
    for (const BoneIndex* index : indices) {
        for (const int root : roots) {
            if (const int bone = bone_within(conversion, *index, name, root); bone != none)
                return bone;
        }
    }
    for (const BoneIndex* index : indices) {
        if (const int bone = bone_near(conversion, *index, name, roots.empty() ? mesh_bone : roots[0]); bone != none)
            return bone;
    }
    return none;
}

/// The last cluster is the bind shape's, which the joint index -1 stands for. Returns whether a point has no weight.
bool read_weights(Conversion& conversion, Element skin, DraftMesh& mesh) {
    Document& document = conversion.document;
    const Element table = skin.child("vertex_weights");
    const Rows& weights = document.rows(input_of(table, "WEIGHT"));
    const auto offset_of = [](Element input) -> size_t { return to_index(number_attribute(input, "offset", 0)); };
    size_t stride = 1;
    for (const Element input : table.children("input"))
        stride = std::max(stride, offset_of(input) + 1);
    const size_t joint_offset = offset_of(input_of(table, "JOINT"));
    const size_t weight_offset = offset_of(input_of(table, "WEIGHT"));

    const std::vector<uint32_t> counts = document.indices(table.child("vcount"));
    const std::vector<uint32_t> pairs = document.indices(table.child("v"));
    const size_t bind_shape = mesh.clusters.size() - 1;
    size_t next = 0;
    size_t lost = 0;
    for (uint32_t point = 0; point < counts.size(); ++point) {
        if (counts[point] > pairs.size() / stride - next)
            document.refuse(table, "<v> has fewer numbers than <vcount> asks for");
        for (const size_t end = next + counts[point]; next < end; ++next) {
            const uint32_t joint = pairs[next * stride + joint_offset];
            const uint32_t weight = pairs[next * stride + weight_offset];
            if ((joint >= bind_shape && joint != UINT32_MAX) || weight >= weights.count) {
                ++lost;
                continue;
            }
            DraftCluster& cluster = mesh.clusters[std::min<size_t>(joint, bind_shape)];
            cluster.points.push_back(point);
            cluster.weights.push_back(static_cast<float>(weights.at(weight, 0)));
        }
    }
    if (lost > 0)
        conversion.draft.warn(
            "bad-index",
            std::format("mesh '{}': dropped {} with no valid joint or value", mesh.name, counted(lost, "skin weight")),
            lost);
    return counts.size() < mesh.points.size() || std::ranges::count(counts, 0U) > 0;
}

} // namespace

Deformed unwrap(Conversion& conversion, std::string_view url, bool is_controller) {
    constexpr int deepest = 16;
    const Document& document = conversion.document;
    Deformed result;
    for (int depth = 0;; ++depth, is_controller = false) {
        const Element controller = document.find(url, "controller");
        result.geometry = is_controller && !controller.empty() ? Element() : document.find(url, "geometry");
        if (!result.geometry.empty() || controller.empty())
            return result;
        if (depth == deepest)
            document.refuse(controller, std::format("controllers nest more than {} deep, or in a circle", deepest));
        const Element skin = controller.child("skin");
        if (skin.empty())
            result.morphs.push_back(controller.child("morph"));
        else if (result.skin.empty())
            result.skin = skin;
        else
            conversion.drop("skins inside another skin", url);
        url = attribute(skin.empty() ? controller.child("morph") : skin, "source");
    }
}

void add_skin(Conversion& conversion, Element skin, Element instance, DraftMesh& mesh, Placement& placement) {
    Document& document = conversion.document;
    const glm::mat4 bind_shape = matrix_at(document.numbers(skin.child("bind_shape_matrix")), 0);
    const Rows& bound = document.rows(input_of(skin.child("joints"), "JOINT"));
    const Rows& inverse_binds = document.rows(input_of(skin.child("joints"), "INV_BIND_MATRIX"));
    const Element weighted_input = input_of(skin.child("vertex_weights"), "JOINT");
    const Rows& weighted = weighted_input.empty() ? bound : document.rows(weighted_input);
    if (inverse_binds.numbers.size() / 16 < bound.names.size())
        document.refuse(skin, std::format("it has {} and {}", counted(bound.names.size(), "joint"),
                                          counted(inverse_binds.numbers.size() / 16, "bind matrix", "bind matrices")));

    const std::vector<int> roots = skeleton_roots(conversion, instance, placement.bone);
    for (size_t joint = 0; joint < weighted.names.size(); ++joint) {
        const std::string& name = weighted.names[joint];
        const size_t place = &weighted == &bound
                                 ? joint
                                 : static_cast<size_t>(std::ranges::find(bound.names, name) - bound.names.begin());
        mesh.clusters.push_back({{find_joint(conversion, name, weighted.names_are_ids, roots, placement.bone),
                                  matrix_at(inverse_binds.numbers, place) * bind_shape}});
    }
    mesh.clusters.push_back({{placement.bone, bind_shape}});
    if (read_weights(conversion, skin, mesh))
        placement.mesh_to_bone = bind_shape;
    if (mesh.clusters.back().points.empty())
        mesh.clusters.pop_back();

    for (size_t joint = 0; joint < weighted.names.size(); ++joint) {
        if (mesh.clusters[joint].joint.bone == none && !mesh.clusters[joint].points.empty())
            conversion.draft.warn("missing-bone",
                                  std::format("mesh '{}': dropped the weights of '{}', which is not a bone of the file",
                                              mesh.name, weighted.names[joint]),
                                  1, placement.bone);
    }
    std::erase_if(mesh.clusters, [](const DraftCluster& cluster) { return cluster.joint.bone == none; });
}

void add_morph(Conversion& conversion, Element morph, DraftMesh& mesh) {
    Document& document = conversion.document;
    const Element weight_input = input_of(morph.child("targets"), "MORPH_WEIGHT");
    const Rows& weights = document.rows(weight_input);
    const bool is_relative = attribute(morph, "method") == "RELATIVE";
    std::vector<int> channels;
    for (const std::string& id : document.rows(input_of(morph.child("targets"), "MORPH_TARGET")).names) {
        const Element target = unwrap(conversion, id, false).geometry;
        DraftShape shape{.position_deltas = read_points(document, target)};
        if (shape.position_deltas.size() != mesh.points.size()) {
            conversion.drop("morph targets that are missing, or have other points than their mesh", id);
            channels.push_back(none);
            continue;
        }
        limits::check(limits::points, (mesh.shapes.size() + 1) * mesh.points.size());
        for (uint32_t point = 0; point < mesh.points.size(); ++point) {
            shape.points.push_back(point);
            shape.position_deltas[point] -= is_relative ? glm::vec3(0) : mesh.points[point];
        }
        const double weight = channels.size() < weights.numbers.size() ? weights.numbers[channels.size()] : 0;
        shape.morph_target.channel =
            append(conversion.draft.morphs,
                   MorphChannel{first_attribute(target, {"name", "id"}),
                                static_cast<int>(conversion.draft.meshes.size()), static_cast<float>(weight)});
        channels.push_back(shape.morph_target.channel);
        mesh.shapes.push_back(std::move(shape));
    }
    const Element source = document.source_of(weight_input);
    for (const std::string_view id : std::set{attribute(morph.parent(), "id"), attribute(source, "id"),
                                              attribute(source.child("float_array"), "id")})
        conversion.morph_channels[std::string(id)].push_back(channels);
}

} // namespace rigscope::collada
