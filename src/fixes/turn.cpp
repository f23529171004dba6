#include "fixes/turn.h"

#include "fixes/refresh.h"
#include "pose/unbaked.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Less is only the rounding of a file's matrices.
bool is_real_shear(const glm::vec3& shear) {
    return glm::length(shear) > 1e-4F;
}

/// A bone's matrix becomes `above` · matrix · `own`⁻¹.
glm::vec4 turned_value(Channel channel, const glm::vec4& value, const glm::mat3& above, const glm::mat3& own) {
    const glm::vec3 vector(value);
    switch (channel) {
    case Channel::Translation: return {above * vector, 0};
    case Channel::Origin: return {own * vector, 0};
    case Channel::Scale: return {glm::mat3(glm::abs(own[0]), glm::abs(own[1]), glm::abs(own[2])) * vector, 0};
    case Channel::Shear: return own == glm::mat3(1) ? value : glm::vec4(0);
    case Channel::Rotation:
        if (above == own) // exactly, since the axes only change places
            return {own * vector, value.w};
        return to_track_value(glm::quat_cast(above) * to_rotation(value) * glm::conjugate(glm::quat_cast(own)));
    default: return value;
    }
}

void turn_mesh(Mesh& mesh, const glm::mat3& turn) {
    for (Vertex& vertex : mesh.vertices) {
        vertex.position = turn * vertex.position;
        vertex.normal = turn * vertex.normal;
        const glm::vec3 tangent = glm::clamp(turn * glm::vec3(vertex.tangent), -127.0F, 127.0F);
        vertex.tangent = glm::i8vec4(glm::i8vec3(tangent), vertex.tangent.w);
    }
    for (glm::vec4& tangent : mesh.authored_tangents)
        tangent = {turn * glm::vec3(tangent), tangent.w};
    for (MorphDelta& delta : mesh.morph_deltas.items) {
        delta.position = turn * delta.position;
        delta.normal = turn * delta.normal;
    }
    for (glm::vec3& tangent : mesh.morph_tangents)
        tangent = turn * tangent;
}

} // namespace

Result<glm::mat3> upright_turn(SignedAxis up, SignedAxis front) {
    const glm::vec3 side = glm::cross(direction_of(up), direction_of(front));
    if (side == glm::vec3(0))
        return fail("the top ({}) and the front ({}) are parallel", name_of(up), name_of(front));
    return glm::transpose(glm::mat3(side, direction_of(up), direction_of(front)));
}

SignedAxis nearest_axis(const glm::vec3& direction) {
    int axis = 0;
    for (const int other : {1, 2})
        axis = std::abs(direction[other]) > std::abs(direction[axis]) ? other : axis;
    return static_cast<SignedAxis>(direction[axis] < 0 ? axis + 3 : axis);
}

std::vector<glm::mat3> turn_of_each_bone(const Model& model, const glm::mat3& turn) {
    std::vector<glm::mat3> turns;
    for (const Bone& bone : model.bones)
        turns.push_back(is_real_shear(bone.rest.shear) ? glm::mat3(1) : turn);
    for (const Clip& clip : model.clips) {
        for (const Track& track : clip.tracks) {
            if (track.channel == Channel::Shear &&
                std::ranges::any_of(track.values, [](const glm::vec4& shear) { return is_real_shear(shear); }))
                turns[track.target] = glm::mat3(1);
        }
    }
    // A scale that is inherited axis by axis needs the same axes all the way down.
    const bool inherits_by_axis = std::ranges::any_of(
        model.bones, [](const Bone& bone) { return bone.inheritance != ScaleInheritance::Product; });
    if (inherits_by_axis && std::ranges::count(turns, glm::mat3(1)) > 0)
        std::ranges::fill(turns, glm::mat3(1));
    return turns;
}

Model turned(Model model, const glm::mat3& turn) {
    const std::vector<glm::mat3> turns = turn_of_each_bone(model, turn);
    const auto turn_above = [&](int bone) {
        const int parent = model.bones[bone].parent;
        return parent == none ? turn : turns[parent];
    };
    const auto turned_for = [&](int bone, Channel channel, const glm::vec4& value) {
        return turned_value(channel, value, turn_above(bone), turns[bone]);
    };
    for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
        BoneTransform& rest = model.bones[bone].rest;
        for (const Channel channel :
             {Channel::Translation, Channel::Rotation, Channel::Scale, Channel::Origin, Channel::Shear})
            set_channel(rest, channel, turned_for(bone, channel, channel_value(rest, channel)));
    }
    for (Clip& clip : model.clips) {
        for (Track& track : clip.tracks) {
            if (track.angles)
                turn_angles(track, glm::quat_cast(turn_above(track.target)),
                            glm::conjugate(glm::quat_cast(turns[track.target])));
            for (glm::vec4& value : track.values)
                value = track.channel == Channel::MorphWeight ? value : turned_for(track.target, track.channel, value);
        }
    }

    const glm::mat4 back(glm::transpose(turn));
    for (Mesh& mesh : model.meshes) {
        turn_mesh(mesh, turn);
        for (Joint& joint : mesh.skin.joints)
            joint.mesh_to_bone = glm::mat4(turns[joint.bone]) * joint.mesh_to_bone * back;
    }
    for (Placement& placement : model.placements)
        placement.mesh_to_bone = glm::mat4(turns[placement.bone]) * placement.mesh_to_bone * back;
    // A left-handed model's mirror turns with it.
    model.source.front = model.source.left_handed
                             ? std::optional(nearest_axis(turn * direction_of(front_of(model.source))))
                             : std::nullopt;
    model.source.up = UpAxis::PlusY;
    refresh_bounds(model);
    return model;
}

} // namespace rigscope
