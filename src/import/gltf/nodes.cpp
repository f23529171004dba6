#include "import/gltf/conversion.h"
#include "import/limits.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace rigscope::gltf {
namespace {

BoneTransform transform_of(const Item& node) {
    if (const Item matrix = node["matrix"])
        return decompose(matrix.numbers_or(glm::mat4(1)));
    return {.translation = node["translation"].numbers_or(glm::vec3(0)),
            .rotation = glm::normalize(to_rotation(node["rotation"].numbers_or(glm::vec4(0, 0, 0, 1)))),
            .scale = node["scale"].numbers_or(glm::vec3(1))};
}

/// Those of a node's extras that are one plain value, or three numbers.
std::vector<UserProperty> properties_of(const Item& extras) {
    using Kind = UserProperty::Kind;
    std::vector<UserProperty> properties;
    if (!extras || !extras.json().is_object())
        return properties;
    const auto is_number = [](const Json& json) { return json.is_number() && std::abs(json.get<double>()) < 1e38; };
    for (const std::string& name : extras.keys()) {
        const Json& value = extras.json().at(name);
        if (value.is_string())
            properties.push_back({.name = name, .text = value.get<std::string>()});
        else if (value.is_boolean())
            properties.push_back({name, Kind::Flag, {value.get<bool>() ? 1 : 0, 0, 0}});
        else if (is_number(value))
            properties.push_back(
                {name, value.is_number_float() ? Kind::Number : Kind::Whole, {value.get<double>(), 0, 0}});
        else if (value.is_array() && value.size() == 3 && std::all_of(value.begin(), value.end(), is_number))
            properties.push_back(
                {name, Kind::Vector, {value[0].get<double>(), value[1].get<double>(), value[2].get<double>()}});
    }
    return properties;
}

class NodeConverter {
public:
    explicit NodeConverter(Conversion& conversion)
        : conversion_(conversion), root_(conversion.file.root()), nodes_(root_["nodes"]) {
        limits::check(limits::bones, nodes_.size());
        conversion.bone_of_node.assign(nodes_.size(), none);
        parents_.assign(nodes_.size(), none);
        for (size_t node = 0; node < nodes_.size(); ++node) {
            for (const Item& child : nodes_.at(node)["children"].items())
                parents_[child.index_in(nodes_)] = static_cast<int>(node);
            has_visibility_ |= static_cast<bool>(nodes_.at(node).extension("KHR_node_visibility"));
        }
    }

    void convert() {
        const Item scenes = root_["scenes"];
        const Item scene =
            root_["scene"] && scenes.size() > 0 ? conversion_.file.entry("scenes", root_["scene"]) : scenes.at(0);
        for (const Item& node : scene["nodes"].items())
            add_tree(node.index_in(nodes_));
        if (scenes.size() > 1)
            conversion_.leave_out(std::format("it has {} scenes, and only {} is read", scenes.size(), scene.place()));
        if (conversion_.node_of_bone.empty()) { // a library of parts, with nothing chosen to show
            for (size_t node = 0; node < nodes_.size(); ++node)
                add_tree_around(node);
        }
        add_joints_outside_the_scene();
        for (size_t node = 0; node < nodes_.size() && scenes.size() == 1; ++node) {
            if (conversion_.bone_of_node[node] == none && nodes_.at(node)["mesh"])
                conversion_.leave_out("meshes on nodes that are in no scene are not read");
        }
    }

private:
    void add_joints_outside_the_scene() {
        const Item skins = root_["skins"];
        std::vector<bool> seen(skins.size(), false);
        size_t bone = 0;
        while (bone < conversion_.node_of_bone.size()) { // the list grows meanwhile
            const Item skin = conversion_.node_of_bone[bone++]["skin"];
            if (!skin || seen[skin.index_in(skins)])
                continue;
            seen[skin.whole()] = true;
            for (const Item& joint : skins.at(skin.whole())["joints"].items())
                add_tree_around(joint.index_in(nodes_));
        }
    }

    void add_tree_around(size_t node) {
        if (conversion_.bone_of_node[node] != none)
            return;
        // The steps are counted because parents may form a cycle.
        for (size_t steps = 0; parents_[node] != none && steps < parents_.size(); ++steps)
            node = parents_[node];
        add_tree(node);
    }

    /// No recursion, since a chain may be very deep.
    void add_tree(size_t top) {
        struct Step {
            int node; ///< `none` to leave the parent
            int parent;
        };
        std::vector<Step> pending{{static_cast<int>(top), none}};
        while (!pending.empty()) {
            const auto [node, parent] = pending.back();
            pending.pop_back();
            if (node == none) {
                conversion_.bones_children_first.push_back(parent);
            } else if (conversion_.bone_of_node[node] != none) {
                conversion_.warn_once("parent-cycle", "a node has several parents or is its own ancestor, and was "
                                                      "kept only where it is first reached");
            } else {
                const int bone = add_bone(node, parent);
                pending.push_back({none, bone});
                const Item children = nodes_.at(node)["children"];
                for (size_t i = children.size(); i-- > 0;)
                    pending.push_back({static_cast<int>(children.at(i).whole()), bone});
            }
        }
    }

    int add_bone(size_t index, int parent) {
        const Item node = nodes_.at(index);
        Bone bone{.name = node["name"].text(),
                  .parent = parent,
                  .visible = node.extension("KHR_node_visibility")["visible"].flag(true),
                  .inherits_visibility = has_visibility_,
                  .rest = transform_of(node),
                  .properties = properties_of(node["extras"])};
        if (bone.name.empty())
            bone.name = node.place();
        if (node["camera"])
            bone.kind = BoneKind::Camera;
        if (node.extension("KHR_lights_punctual")) {
            bone.kind = BoneKind::Light;
            conversion_.leave_out("its lights are only bones, and give no light");
        }
        conversion_.node_of_bone.push_back(node);
        return conversion_.bone_of_node[index] = append(conversion_.draft.bones, std::move(bone));
    }

    Conversion& conversion_;
    Item root_;
    Item nodes_;
    std::vector<int> parents_;
    bool has_visibility_ = false;
};

} // namespace

void convert_nodes(Conversion& conversion) {
    NodeConverter(conversion).convert();
}

} // namespace rigscope::gltf
