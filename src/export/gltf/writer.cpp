#include "base/files.h"
#include "base/version.h"
#include "export/gltf/meshes.h"
#include "export/gltf/motion.h"
#include "export/writers.h"
#include "inspect/checks.h"
#include "model/property_json.h"
#include "os/path.h"

#include <glm/gtc/type_ptr.hpp>

namespace rigscope {
namespace {

using gltf::Json;

int root_above(const Skeleton& bones, int bone) {
    while (bones[bone].parent != none)
        bone = bones[bone].parent;
    return bone;
}

class GltfWriter {
public:
    explicit GltfWriter(const Model& flat) : model_(flat), rest_(rest_pose(flat)) {}

    gltf::Document& write(const std::filesystem::path& path) {
        add_asset();
        add_nodes();
        for (const gltf::PlacementGroup& group : gltf::group_placements(model_))
            add_mesh(group);
        if (model_.placements.empty())
            add_bare_skeleton();
        if (skin_spans_roots_) // glTF wants a common root above a skin's joints
            roots_ = {document_.add("nodes", {{"name", shown(path.stem())}, {"children", roots_}})};
        document_.json["scene"] = document_.add("scenes", {{"nodes", roots_}});
        for (const Clip& clip : model_.clips)
            gltf::add_animation(document_, model_, clip, morphed_, rest_);
        warn_of_hidden_meshes();
        return document_;
    }

private:
    void add_asset() {
        document_.json["asset"] = {{"version", "2.0"}, {"generator", std::format("Rigscope {}", version())}};
        std::string lines;
        for (const FileFact& fact : model_.source.facts) {
            if (fact.label == "Copyright")
                lines += (lines.empty() ? "" : "\n") + fact.value;
        }
        if (!lines.empty())
            document_.json["asset"]["copyright"] = lines;
        if (model_.source.up != UpAxis::PlusY || model_.source.meters_per_unit != 1)
            document_.warn("glTF cannot state its axes or its unit, so it will be read as metres with y up");
    }

    void add_nodes() {
        for (const Bone& bone : model_.bones) {
            const int node = document_.add("nodes", {{"name", bone.name},
                                                     {"translation", gltf::numbers_of(bone.rest.translation)},
                                                     {"rotation", gltf::numbers_of(to_track_value(bone.rest.rotation))},
                                                     {"scale", gltf::numbers_of(bone.rest.scale)}});
            for (const UserProperty& property : bone.properties)
                document_.json["nodes"][node]["extras"][property.name] = property_json<Json>(property);
            if (bone.parent == none)
                roots_.push_back(node);
            else
                document_.json["nodes"][bone.parent]["children"].push_back(node);
        }
    }

    int add_skin(std::span<const Joint> joints) {
        std::vector<int> nodes;
        std::vector<float> matrices;
        const int root = root_above(model_.bones, joints[0].bone);
        for (const Joint& joint : joints) {
            glm::mat4 matrix = joint.mesh_to_bone;
            for (int column = 0; column < 4; ++column) // without the rounding that an inverse leaves there
                matrix[column].w = column == 3 ? 1 : 0;
            matrices.insert(matrices.end(), glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
            nodes.push_back(joint.bone);
            skin_spans_roots_ |= !in_subtree(model_.bones, root, joint.bone);
        }
        return document_.add("skins",
                             {{"joints", nodes},
                              {"inverseBindMatrices", document_.add_floats(matrices, 16, gltf::Document::Use::Other)}});
    }

    /// Only a skin tells an engine that nodes are the joints of a skeleton.
    void add_bare_skeleton() {
        std::map<int, std::vector<Joint>> by_root;
        for (int bone = 0; bone < std::ssize(model_.bones); ++bone) {
            if (model_.bones[bone].kind == BoneKind::Joint)
                by_root[root_above(model_.bones, bone)].push_back(
                    {bone, inverse_or_identity(rest_.world.bone_to_world[bone])});
        }
        for (const auto& entry : by_root)
            add_skin(entry.second);
    }

    void warn_of_influences(const Placement& placement, size_t most) {
        if (!instance_)
            instance_ = make_instance({}, SharedModel(SharedModel(), &model_));
        document_.warn(std::format(
            "mesh '{}' has up to {} influences a vertex; a reader that keeps four moves vertices by up to {:.3g} m",
            model_.meshes[placement.mesh].name, most,
            error_of_four_influences(*instance_, placement) * model_.source.meters_per_unit));
    }

    void add_mesh(const gltf::PlacementGroup& group) {
        const Placement& placement = *group[0];
        const gltf::FlatSkin skin(model_, placement, document_);
        Json members = meshes_.node_members(model_, group, skin);
        const int mesh = members["mesh"];
        const bool added = used_meshes_.insert(mesh).second;
        if (added && skin.most_influences > 4)
            warn_of_influences(placement, skin.most_influences);

        int node = placement.bone;
        if (document_.json["nodes"][node].contains("mesh")) { // a node holds one mesh
            const int extra =
                document_.add("nodes", {{"name", std::format("{} mesh {}", model_.bones[placement.bone].name, mesh)}});
            document_.json["nodes"][std::exchange(node, extra)]["children"].push_back(extra);
        }
        if (!skin.joints.empty())
            members["skin"] = add_skin(skin.joints);
        if (!model_.meshes[placement.mesh].morph_targets.empty()) {
            members["weights"] = gltf::target_weights(model_, placement, rest_);
            if (added) // some readers look only here
                document_.json["meshes"][mesh]["weights"] = members["weights"];
            morphed_.push_back({node, &placement});
        }
        document_.json["nodes"][node].update(members);
    }

    void warn_of_hidden_meshes() {
        std::set<int> blinking;
        for (const Clip& clip : model_.clips) {
            for (const Track& track : clip.tracks) {
                if (track.channel == Channel::Visibility)
                    blinking.insert(track.target);
            }
        }
        for (const Placement& placement : model_.placements) {
            if (blinking.contains(placement.bone) || !model_.bones[placement.bone].visible)
                document_.warn("glTF cannot hide a mesh, so those that are hidden for a while will always show");
        }
    }

    const Model& model_;
    Pose rest_;
    gltf::Document document_;
    gltf::MeshWriter meshes_{document_};
    std::optional<Instance> instance_; ///< of the model, which it does not own
    std::vector<gltf::MorphedNode> morphed_;
    std::vector<int> roots_;
    std::set<int> used_meshes_;
    bool skin_spans_roots_ = false;
};

/// RFC 3986: all but its unreserved characters are escaped.
std::string uri_of(const std::filesystem::path& file) {
    constexpr std::string_view unreserved = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
    std::string uri;
    for (const char letter : os::path_to_utf8(file.filename()))
        uri += unreserved.contains(letter) ? std::string(1, letter)
                                           : std::format("%{:02X}", static_cast<unsigned char>(letter));
    return uri;
}

} // namespace

Result<Written> write_glb(const Model& flat, const std::filesystem::path& path) {
    GltfWriter writer(flat);
    gltf::Document& document = writer.write(path);
    for (size_t i = 0; i < document.images.size(); ++i) {
        const int view = document.add_view(document.images[i], gltf::Document::Use::Other);
        document.json["images"][i]["bufferView"] = view;
    }
    Written written{.warnings = document.warnings};
    written.files.push_back({path, document.finish_as_glb()});
    if (written.files[0].bytes.size() > UINT32_MAX)
        return fail("{}: it would be larger than the 4 GB that a .glb can be", shown(path));
    return written;
}

Result<Written> write_gltf(const Model& flat, const std::filesystem::path& path) {
    GltfWriter writer(flat);
    gltf::Document& document = writer.write(path);
    Written written{{{path, ""}}, document.warnings};
    const std::filesystem::path buffer = std::filesystem::path(path).replace_extension(".bin");
    if (!document.buffer().empty())
        written.files.push_back({buffer, document.buffer()});
    SiblingNames names(path);
    for (size_t i = 0; i < document.images.size(); ++i) {
        Json& image = document.json["images"][i];
        const std::string name = image["name"];
        const std::string type = image["mimeType"];
        const std::string extension =
            type == "image/jpeg" ? ".jpg" : std::format(".{}", type.substr(type.find('/') + 1));
        written.files.push_back({names.next(name.substr(0, name.rfind('.')), extension), document.images[i]});
        image["uri"] = uri_of(written.files.back().path);
    }
    written.files[0].bytes = document.finish_as_gltf(uri_of(buffer));
    return written;
}

} // namespace rigscope
