#include "base/text.h"
#include "export/fbx/geometry.h"
#include "pose/pose.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace rigscope::fbx_output {
namespace {

glm::dmat4 geometry_to_bone(const Geometry& geometry, const Joint& joint) {
    return glm::dmat4(joint.mesh_to_bone) * glm::inverse(glm::dmat4(geometry.baked));
}

glm::dmat4 bone_to_geometry(const Geometry& geometry, const Joint& joint) {
    return glm::dmat4(geometry.baked) * glm::dmat4(inverse_or_identity(joint.mesh_to_bone));
}

void add_skinning_type(Record& skin, const Geometry& geometry) {
    const std::vector<float>& shares = geometry.mesh.skin.dual_quaternion_share;
    if (shares.empty())
        return;
    const bool is_blend = std::ranges::any_of(shares, [](float share) { return share != 1; });
    skin.add("SkinningType", {is_blend ? "Blend" : "DualQuaternion"});
    if (!is_blend)
        return;
    std::vector<int32_t> indices(geometry.points.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<double> weights;
    weights.reserve(geometry.points.size());
    for (const uint32_t point : geometry.points)
        weights.push_back(shares[point]);
    skin.add("Indexes", {indices});
    skin.add("BlendWeights", {weights});
}

struct Cluster {
    std::vector<int32_t> points;
    std::vector<double> weights;
};

std::vector<Cluster> clusters_of(const Geometry& geometry) {
    std::vector<Cluster> clusters(geometry.mesh.skin.joints.size());
    for (int32_t i = 0; i < std::ssize(geometry.points); ++i) {
        for (const Influence& influence : geometry.mesh.skin.influences.of(geometry.points[i])) {
            clusters[influence.joint].points.push_back(i);
            clusters[influence.joint].weights.push_back(influence.weight);
        }
    }
    return clusters;
}

/// Whether two matrices put a mesh in the same place, but for rounding.
bool place_alike(const Geometry& geometry, const glm::dmat4& a, const glm::dmat4& b) {
    constexpr double tolerance = 3e-4;
    const auto placed = [&](const glm::dmat4& matrix, const glm::vec3& point) {
        return matrix * glm::dvec4(transform_point(geometry.baked, point), 1);
    };
    const glm::vec3 low = geometry.mesh.bounds.low;
    const glm::vec3 high = geometry.mesh.bounds.high;
    const double size = glm::distance(placed(a, low), placed(a, high));
    return std::ranges::all_of(std::array{high, glm::vec3(high.x, low.y, low.z), glm::vec3(low.x, high.y, low.z),
                                          glm::vec3(low.x, low.y, high.z)},
                               [&](const glm::vec3& corner) {
                                   return glm::distance(placed(a, corner), placed(b, corner)) <= tolerance * size;
                               });
}

/// Blender and most engines keep one bind matrix for a bone, though FBX has one for each cluster. So where two skins
/// have a bone in different places, the later one is bound to a twin of it.
class SkinWriter {
public:
    explicit SkinWriter(File& file)
        : file_(file), rest_(rest_pose(file.model).world.bone_to_world), limbs_(find_limbs(file.model)),
          links_(file.model.bones.size()) {}

    void add_skin(const SkinnedPlacement& skinned) {
        const Geometry& geometry = skinned.geometry;
        const Object skin = file_.add_object("Deformer", geometry.mesh.name, "Deformer", "Skin");
        skin.record.add("Version", {101});
        skin.record.add("Link_DeformAcuracy", {50.0});
        add_skinning_type(skin.record, geometry);
        file_.connect(skin.id, geometry.id);

        const std::vector<Cluster> clusters = clusters_of(geometry);
        const glm::dmat4 mesh_to_world = place_of(skinned, clusters);
        bound_[file_.placement_nodes[skinned.placement]] = mesh_to_world;
        for (size_t i = 0; i < clusters.size(); ++i)
            file_.connect(add_cluster(geometry, geometry.mesh.skin.joints[i], clusters[i], mesh_to_world), skin.id);
    }

    void add_bind_pose() {
        // The SDK takes a bind pose only if it has the parents of its nodes too.
        std::vector<glm::dmat4> world;
        for (size_t i = 0; i < links_.size(); ++i) {
            const Bone& bone = file_.model.bones[i];
            const glm::dmat4 above = bone.parent == none ? glm::dmat4(1) : world[bone.parent];
            world.push_back(links_[i].empty() ? above * glm::dmat4(to_matrix(bone.rest)) : bound_.at(links_[i][0]));
            bound_.emplace(file_.bone_nodes[i], world.back());
        }
        Record& pose = file_.add_object("Pose", "BindPose", "Pose", "BindPose").record;
        pose.add("Type", {"BindPose"});
        pose.add("Version", {100});
        pose.add("NbPoseNodes", {static_cast<int32_t>(bound_.size())});
        for (const auto& [node, matrix] : bound_) {
            Record& entry = pose.add("PoseNode");
            entry.add("Node", {node});
            entry.add("Matrix", {matrix});
        }
        if (twin_count_ > 0)
            file_.warnings.push_back(std::format(
                "added {} named BONE_bindN, since the meshes are bound in different poses and engines keep one",
                counted(twin_count_, "bone")));
    }

private:
    /// Chosen so that its joints stand where earlier skins have them.
    glm::dmat4 place_of(const SkinnedPlacement& skinned, const std::vector<Cluster>& clusters) const {
        for (size_t i = 0; i < clusters.size(); ++i) {
            const Joint& joint = skinned.geometry.mesh.skin.joints[i];
            if (!clusters[i].points.empty() && !links_[joint.bone].empty())
                return bound_.at(links_[joint.bone][0]) * geometry_to_bone(skinned.geometry, joint);
        }
        return glm::dmat4(rest_[file_.model.placements[skinned.placement].bone]);
    }

    ObjectId link_for(const Geometry& geometry, const Joint& joint, const glm::dmat4& mesh_to_world) {
        std::vector<ObjectId>& links = links_[joint.bone];
        for (const ObjectId link : links) {
            if (place_alike(geometry, mesh_to_world, bound_.at(link) * geometry_to_bone(geometry, joint)))
                return link;
        }
        ObjectId link = file_.bone_nodes[joint.bone];
        if (!links.empty()) {
            link = add_twin_limb(file_, std::format("{}_bind{}", file_.model.bones[joint.bone].name, links.size() + 1),
                                 link);
            ++twin_count_;
        }
        links.push_back(link);
        bound_[link] = mesh_to_world * bone_to_geometry(geometry, joint);
        return link;
    }

    /// Of the node above a limb's topmost limb. Unless a cluster states it, Blender takes that node's local matrix.
    glm::dmat4 armature_to_world(int limb) const {
        int armature = none;
        for (int bone = limb; bone != none; bone = file_.model.bones[bone].parent) {
            if (limbs_[bone])
                armature = file_.model.bones[bone].parent;
        }
        return armature == none ? glm::dmat4(1) : glm::dmat4(rest_[armature]);
    }

    ObjectId add_cluster(const Geometry& geometry, const Joint& joint, const Cluster& cluster,
                         const glm::dmat4& mesh_to_world) {
        const bool takes_any_link = cluster.points.empty() && !links_[joint.bone].empty();
        const ObjectId link = takes_any_link ? links_[joint.bone][0] : link_for(geometry, joint, mesh_to_world);
        const Object object =
            file_.add_object("Deformer", file_.model.bones[joint.bone].name, "SubDeformer", "Cluster");
        object.record.add("Version", {100});
        object.record.add("UserData", {"", ""});
        if (!cluster.points.empty()) {
            object.record.add("Indexes", {cluster.points});
            object.record.add("Weights", {cluster.weights});
        }
        object.record.add("Transform",
                          {takes_any_link ? glm::dmat4(inverse_or_identity(glm::mat4(bound_.at(link)))) * mesh_to_world
                                          : geometry_to_bone(geometry, joint)});
        object.record.add("TransformLink", {bound_.at(link)});
        object.record.add("TransformAssociateModel", {armature_to_world(joint.bone)});
        file_.connect(link, object.id);
        return object.id;
    }

    File& file_;
    std::vector<glm::mat4> rest_;
    std::vector<bool> limbs_;
    std::vector<std::vector<ObjectId>> links_; ///< for each bone that a skin uses, its node and then its twins
    std::map<ObjectId, glm::dmat4> bound_;     ///< the nodes' world matrices in the bind pose
    size_t twin_count_ = 0;
};

} // namespace

void add_skins(File& file, const std::vector<SkinnedPlacement>& skinned) {
    if (skinned.empty())
        return;
    // The skin with the most joints goes first, so that the fewest need twins.
    std::vector<size_t> order(skinned.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](size_t i) { return skinned[i].geometry.mesh.skin.joints.size(); });
    SkinWriter writer(file);
    for (const size_t i : order)
        writer.add_skin(skinned[i]);
    writer.add_bind_pose();
}

} // namespace rigscope::fbx_output
