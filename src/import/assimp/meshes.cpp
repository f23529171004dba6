#include "import/assimp/chain.h"
#include "import/assimp/conversion.h"
#include "import/read_error.h"

#include <algorithm>
#include <limits>
#include <map>

namespace rigscope::assimp {
namespace {

/// Assimp splits a mesh by material. These are the pieces of one.
using Pieces = std::vector<const aiMesh*>;

void add_faces(const aiMesh& piece, uint32_t slot, DraftMesh& mesh) {
    const auto base = static_cast<uint32_t>(mesh.points.size());
    for (const aiFace& face : items(piece.mFaces, piece.mNumFaces)) {
        const auto corners = items(face.mIndices, face.mNumIndices);
        mesh.face_sizes.push_back(static_cast<uint32_t>(corners.size()));
        mesh.face_slots.push_back(slot);
        for (const unsigned index : corners)
            mesh.corner_points.push_back(index < piece.mNumVertices ? base + index
                                                                    : std::numeric_limits<uint32_t>::max());
    }
}

void add_vertices(const aiMesh& piece, Format format, DraftMesh& mesh) {
    const size_t base = mesh.points.size();
    const auto add = [&](auto* source, auto& values, auto missing, const auto& convert) {
        if (source == nullptr)
            return;
        values.resize(base, missing); // earlier pieces may lack this attribute
        for (const auto& value : items(source, piece.mNumVertices))
            values.push_back(convert(value));
    };
    const auto vector = [](const aiVector3D& v) { return to_glm(v); };
    add(piece.mVertices, mesh.points, glm::vec3(0), vector);
    add(piece.mNormals, mesh.normals.values, glm::vec3(0), vector);
    add(piece.mColors[0], mesh.colors.values, glm::vec4(1), [&](const aiColor4D& color) {
        const glm::vec3 rgb(color.r, color.g, color.b);
        return glm::vec4(format == Format::Gltf ? linear_to_srgb(rgb) : rgb, color.a);
    });
    for (unsigned set = 0; piece.HasTextureCoords(set); ++set) {
        if (set == mesh.uv_sets.size())
            mesh.uv_sets.push_back({std::to_string(set)});
        add(piece.mTextureCoords[set], mesh.uv_sets[set].uvs.values, glm::vec2(0),
            [](const aiVector3D& uv) { return glm::vec2(uv.x, uv.y); });
    }
}

/// `none` if the file has no such bone.
int bone_of_joint(const Conversion& conversion, const aiMesh& piece, std::span<const int> joints, unsigned index) {
    if (joints.size() == piece.mNumBones)
        return joints[index];
    const auto named = conversion.bone_named.find(text(piece.mBones[index]->mName));
    return named == conversion.bone_named.end() ? none : named->second;
}

void add_weights(Conversion& conversion, const aiMesh& piece, std::span<const int> joints, uint32_t base,
                 DraftMesh& mesh) {
    std::multimap<int, size_t> clusters_of_bone;
    for (size_t i = 0; i < mesh.clusters.size(); ++i)
        clusters_of_bone.emplace(mesh.clusters[i].joint.bone, i);
    for (unsigned index = 0; index < items(piece.mBones, piece.mNumBones).size(); ++index) {
        const aiBone* const source = piece.mBones[index];
        const int bone = bone_of_joint(conversion, piece, joints, index);
        if (bone == none) {
            conversion.draft.warn("missing-bone",
                                  std::format("mesh '{}': dropped the weights of '{}', which is not a bone of the file",
                                              mesh.name, text(source->mName)));
            continue;
        }
        const Joint joint{bone, to_glm(source->mOffsetMatrix)};
        const auto [first, last] = clusters_of_bone.equal_range(joint.bone);
        const auto same = std::find_if(first, last, [&](const auto& entry) {
            return mesh.clusters[entry.second].joint.mesh_to_bone == joint.mesh_to_bone;
        });
        DraftCluster& cluster =
            same != last ? mesh.clusters[same->second] : mesh.clusters.emplace_back(DraftCluster{joint});
        for (const aiVertexWeight& weight : items(source->mWeights, source->mNumWeights)) {
            cluster.points.push_back(base + weight.mVertexId);
            cluster.weights.push_back(weight.mWeight);
        }
    }
}

void add_shapes(Conversion& conversion, const aiMesh& piece, uint32_t base, DraftMesh& mesh) {
    Draft& draft = conversion.draft;
    for (unsigned index = 0; index < piece.mNumAnimMeshes; ++index) {
        const aiAnimMesh& source = *piece.mAnimMeshes[index];
        if (index == mesh.shapes.size()) {
            // For FBX, Assimp's weight is 1 whatever the file says.
            const MorphChannel channel{text(source.mName), static_cast<int>(draft.meshes.size()),
                                       conversion.format == Format::Fbx ? 0 : source.mWeight};
            mesh.shapes.push_back({{append(draft.morphs, channel)}});
        }
        DraftShape& shape = mesh.shapes[index];
        const bool has_normals = source.mNormals != nullptr && piece.mNormals != nullptr;
        for (uint32_t i = 0; source.mVertices != nullptr && i < std::min(source.mNumVertices, piece.mNumVertices);
             ++i) {
            shape.points.push_back(base + i);
            shape.position_deltas.push_back(to_glm(source.mVertices[i] - piece.mVertices[i]));
            shape.normal_deltas.push_back(has_normals ? to_glm(source.mNormals[i] - piece.mNormals[i]) : glm::vec3(0));
        }
    }
}

int convert_mesh(Conversion& conversion, const Pieces& pieces, std::span<const int> joints) {
    DraftMesh mesh{text(pieces[0]->mName)};
    for (uint32_t slot = 0; slot < pieces.size(); ++slot) {
        const auto base = static_cast<uint32_t>(mesh.points.size());
        add_faces(*pieces[slot], slot, mesh);
        add_vertices(*pieces[slot], conversion.format, mesh);
        add_weights(conversion, *pieces[slot], joints, base, mesh);
        add_shapes(conversion, *pieces[slot], base, mesh);
    }
    return append(conversion.draft.meshes, std::move(mesh));
}

Pieces pieces_of(const aiScene& scene, const aiNode& node) {
    Pieces pieces;
    for (const unsigned index : items(node.mMeshes, node.mNumMeshes)) {
        if (index >= scene.mNumMeshes || scene.mMeshes[index] == nullptr)
            throw ReadError("node '{}' refers to a mesh that the file does not have", text(node.mName));
        if (scene.mMeshes[index]->mVertices != nullptr)
            pieces.push_back(scene.mMeshes[index]);
    }
    return pieces;
}

/// The draft's meshes, by their pieces and their joints.
using ConvertedMeshes = std::map<std::pair<Pieces, std::vector<int>>, int>;

void place(Conversion& conversion, const Pieces& pieces, int bone, ConvertedMeshes& converted) {
    Draft& draft = conversion.draft;
    const std::vector<int>& joints = conversion.joints_of_bone[bone];
    int& mesh = converted.try_emplace({pieces, joints}, none).first->second;
    // Morph weights belong to a node, so a mesh that has any is not shared.
    if (mesh == none || !draft.meshes[mesh].shapes.empty())
        mesh = convert_mesh(conversion, pieces, joints);
    Placement placement{mesh, bone, geometric_transform(conversion.chains[bone])};
    for (const aiMesh* piece : pieces)
        placement.materials.push_back(
            piece->mMaterialIndex < draft.materials.size() ? static_cast<int>(piece->mMaterialIndex) : none);
    for (const DraftShape& shape : draft.meshes[placement.mesh].shapes)
        conversion.morphs_of_bone[bone].push_back(shape.morph_target.channel);
    draft.placements.push_back(std::move(placement));
}

} // namespace

void convert_meshes(Conversion& conversion) {
    ConvertedMeshes converted;
    for (int bone = 0; bone < std::ssize(conversion.chains); ++bone) {
        if (const Pieces pieces = pieces_of(conversion.scene, *conversion.chains[bone].back()); !pieces.empty())
            place(conversion, pieces, bone, converted);
    }
    const aiNode& root = *conversion.scene.mRootNode;
    const bool root_is_bone = !conversion.chains.empty() && conversion.chains[0].back() == &root;
    Pieces loose = root_is_bone ? Pieces() : pieces_of(conversion.scene, root);
    // Assimp's RAW reader links only the last of a file's groups.
    if (std::ranges::count(items(root.mChildren, root.mNumChildren), nullptr) > 0) {
        loose.assign(conversion.scene.mMeshes, conversion.scene.mMeshes + conversion.scene.mNumMeshes);
        for (const auto& entry : converted) {
            for (const aiMesh* placed : entry.first.first)
                std::erase(loose, placed);
        }
    }
    if (!loose.empty()) {
        conversion.chains.emplace_back();
        place(conversion, loose, append(conversion.draft.bones, Bone{}), converted);
    }
}

} // namespace rigscope::assimp
