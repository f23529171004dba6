#include "export/bvh.h"

#include "base/files.h"
#include "export/name_pool.h"
#include "pose/sample.h"
#include "pose/world.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace rigscope {
namespace {

struct BvhJoint {
    std::string name;
    int bone = none; ///< none for the root that is added above several
    int parent = none;
    glm::vec3 offset{0};
    bool moves = false;
    std::vector<glm::vec3> positions; ///< for each frame
    std::vector<glm::vec3> degrees;
};

/// One word that no reader takes for part of the syntax.
std::string bvh_word(std::string name) {
    std::ranges::replace_if(
        name, [](char letter) { return static_cast<uint8_t>(letter) <= ' ' || letter == '{' || letter == '}'; }, '_');
    return name.empty() ? "bone" : name;
}

std::vector<BvhJoint> bvh_joints(const Model& model, const Pose& rest, ExportWarnings& warnings) {
    const int added = std::ranges::count(model.bones, none, &Bone::parent) > 1 ? 1 : 0;
    std::vector<BvhJoint> joints(static_cast<size_t>(added));
    NamePool names;
    size_t renamed = 0;
    for (int i = 0; i < std::ssize(model.bones); ++i) {
        const Bone& bone = model.bones[i];
        const glm::vec3 above =
            bone.parent == none ? glm::vec3(0) : glm::vec3(rest.world.bone_to_world[bone.parent][3]);
        joints.push_back({names.take(bvh_word(bone.name)), i, bone.parent + added,
                          glm::vec3(rest.world.bone_to_world[i][3]) - above});
        renamed += joints.back().name != bone.name ? 1 : 0;
    }
    joints[0].moves = true;
    if (added > 0) {
        joints[0].name = names.take("Root");
        warnings.push_back(std::format("BVH has one root, so '{}' was added above the model's", joints[0].name));
    }
    if (renamed > 0)
        warnings.push_back(
            std::format("renamed {}, since a name in BVH is one word, used once", counted(renamed, "bone")));
    return joints;
}

void add_bvh_frame(const Pose& rest, const Pose& pose, float tolerance, std::vector<BvhJoint>& joints) {
    std::vector<glm::quat> turns; // from rest, in world space
    std::vector<glm::vec3> places;
    for (BvhJoint& joint : joints) {
        const glm::mat4 now = joint.bone == none ? glm::mat4(1) : pose.world.bone_to_world[joint.bone];
        const glm::mat4 at_rest = joint.bone == none ? glm::mat4(1) : rest.world.bone_to_world[joint.bone];
        turns.push_back(decompose(now * inverse_or_identity(at_rest)).rotation);
        places.emplace_back(now[3]);
        const glm::quat to_parent = joint.parent == none ? no_rotation : glm::conjugate(turns[joint.parent]);
        const glm::vec3 above = joint.parent == none ? glm::vec3(0) : places[joint.parent];
        const glm::dvec3 before = joint.degrees.empty() ? glm::vec3(0) : joint.degrees.back();
        joint.positions.push_back(to_parent * (places.back() - above));
        joint.degrees.emplace_back(to_euler_degrees(glm::dquat(to_parent * turns.back()), before, EulerOrder::YXZ));
        joint.moves = joint.moves || glm::distance(joint.positions.back(), joint.offset) > tolerance;
    }
}

std::string bvh_numbers(float first, float second, float third) {
    // Without an exponent, which not every reader takes, and with seven digits of the largest at any scale.
    const float largest = std::max({std::abs(first), std::abs(second), std::abs(third), 1e-3F});
    const int decimals = std::max(1, 6 - static_cast<int>(std::floor(std::log10(largest))));
    return std::format("{0:.{3}f} {1:.{3}f} {2:.{3}f}", first, second, third, decimals);
}

std::string bvh_hierarchy(const std::vector<BvhJoint>& joints, const glm::vec3& shortest_end) {
    std::string text = "HIERARCHY\n";
    std::vector<int> open;
    const auto line = [&](const std::string& words) {
        constexpr size_t deepest_indent = 64;
        text += std::string(std::min(open.size(), deepest_indent), '\t') + words + '\n';
    };
    for (int i = 0; i < std::ssize(joints); ++i) {
        const BvhJoint& joint = joints[i];
        line((joint.parent == none ? "ROOT " : "JOINT ") + joint.name);
        line("{");
        open.push_back(i);
        line("OFFSET " + bvh_numbers(joint.offset.x, joint.offset.y, joint.offset.z));
        line(std::format("CHANNELS {} Zrotation Xrotation Yrotation",
                         joint.moves ? "6 Xposition Yposition Zposition" : "3"));
        const int next_parent = i + 1 < std::ssize(joints) ? joints[i + 1].parent : none;
        if (next_parent != i) {
            const glm::vec3 end =
                glm::length(joint.offset) > glm::length(shortest_end) ? joint.offset / 2.0F : shortest_end;
            line("End Site");
            line("{");
            line("\tOFFSET " + bvh_numbers(end.x, end.y, end.z));
            line("}");
        }
        while (!open.empty() && open.back() != next_parent) {
            open.pop_back();
            line("}");
        }
    }
    return text;
}

std::string bvh_motion(const std::vector<BvhJoint>& joints, double frame_seconds) {
    const size_t frames = joints[0].degrees.size();
    std::string text = std::format("MOTION\nFrames: {}\nFrame Time: {:.9f}\n", frames, frame_seconds);
    for (size_t frame = 0; frame < frames; ++frame) {
        for (const BvhJoint& joint : joints) {
            const glm::vec3& position = joint.positions[frame];
            const glm::vec3& degrees = joint.degrees[frame];
            if (joint.moves)
                text += bvh_numbers(position.x, position.y, position.z) + ' ';
            std::format_to(std::back_inserter(text), "{:.4f} {:.4f} {:.4f} ", degrees.z, degrees.x, degrees.y);
        }
        text.back() = '\n';
    }
    return text;
}

void warn_of_what_bvh_lacks(const Model& model, const Clip& clip, ExportWarnings& warnings) {
    if (!model.placements.empty())
        warnings.push_back(
            std::format("BVH holds only bones: left out {}", counted(model.placements.size(), "mesh", "meshes")));
    if (model.clips.size() > 1)
        warnings.push_back(std::format("BVH holds one clip: wrote '{}', and left out {}", clip.name,
                                       counted(model.clips.size() - 1, "other")));
    const auto scales = [&](const Track& track) {
        return track.channel == Channel::Scale && std::ranges::any_of(track.values, [&](const glm::vec4& value) {
                   const glm::vec3& rest = model.bones[track.target].rest.scale;
                   return glm::distance(glm::vec3(value), rest) > 1e-3F * glm::length(rest);
               });
    };
    if (const auto count = static_cast<size_t>(std::ranges::count_if(clip.tracks, scales)); count > 0)
        warnings.push_back(
            std::format("BVH has no scale: that of {} only moves their children", counted(count, "bone")));
    if (std::ranges::any_of(clip.tracks, [](const Track& track) { return track.channel >= Channel::Visibility; }))
        warnings.emplace_back("BVH has no morphs or visibility: left out their keys");
}

} // namespace

Result<Written> write_bvh(const Model& flat, const std::filesystem::path& path) {
    constexpr double most_samples = 2e7;
    const Clip at_rest;
    const Clip& clip = flat.clips.empty() ? at_rest : flat.clips[0];
    // Frames are evenly spaced, so a clip that ends between two gets slightly shorter ones.
    const double steps = std::max(0.0, std::ceil(clip.duration_seconds * clip.frame_rate - 1e-3));
    if (steps * static_cast<double>(flat.bones.size()) > most_samples)
        return fail("{}: clip '{}' has {:.0f} frames, which is too many for BVH", shown(path), clip.name, steps);
    const double frame_seconds = steps > 0 ? clip.duration_seconds / steps : 1 / clip.frame_rate;

    Written written;
    warn_of_what_bvh_lacks(flat, clip, written.warnings);
    const Pose rest = rest_pose(flat);
    std::vector<BvhJoint> joints = bvh_joints(flat, rest, written.warnings);
    float longest = 0;
    for (const BvhJoint& joint : joints)
        longest = std::max(longest, glm::length(joint.offset));
    Pose pose = rest;
    for (int frame = 0; frame <= steps; ++frame) {
        sample_clip(clip, frame * frame_seconds, pose.local);
        compute_world(flat.bones, pose.local.bones, {}, pose.world);
        add_bvh_frame(rest, pose, longest * 2e-5F, joints);
    }
    const glm::vec3 shortest_end = direction_of(flat.source.up) * (longest > 0 ? longest / 100 : 1);
    written.files.push_back({path, bvh_hierarchy(joints, shortest_end) + bvh_motion(joints, frame_seconds)});
    return written;
}

} // namespace rigscope
