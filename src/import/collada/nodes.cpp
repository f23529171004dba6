#include "import/collada/conversion.h"
#include "import/collada/steps.h"
#include "import/limits.h"

#include <algorithm>
#include <set>

namespace rigscope::collada {
namespace {

BoneKind kind_of_node(Element node) {
    if (!node.child("instance_camera").empty())
        return BoneKind::Camera;
    if (!node.child("instance_light").empty())
        return BoneKind::Light;
    return attribute(node, "type") == "JOINT" ? BoneKind::Joint : BoneKind::Empty;
}

/// Its own nodes, and then those that it instances.
std::vector<Element> children_of(Conversion& conversion, Element node) {
    std::vector<Element> children;
    for (const Element child : node.children("node"))
        children.push_back(child);
    for (const Element instance : node.children("instance_node")) {
        const std::string_view url = attribute(instance, "url");
        if (const Element child = conversion.document.find(url, "node"); !child.empty())
            children.push_back(child);
        else
            conversion.drop("instances of nodes that are not in this file", url);
    }
    return children;
}

/// Scenes know a node by its id, or else its sid, or else a number.
int add_bone(Conversion& conversion, Element node, int parent, size_t& nameless) {
    limits::check(limits::bones, conversion.nodes.size() + 1);
    std::string name = first_attribute(node, {"id", "sid"});
    const int bone =
        append(conversion.draft.bones,
               Bone{.name = name.empty() ? std::format("$ColladaAutoName$_{}", nameless++) : std::move(name),
                    .parent = parent,
                    .kind = kind_of_node(node),
                    .rest = decompose(glm::mat4(product_of(steps_of(conversion.document, node))))});
    conversion.nodes.push_back({node, parent == none ? 0 : conversion.nodes[parent].depth + 1});
    for (const auto& [index, key] : {std::pair(&conversion.by_id, "id"), std::pair(&conversion.by_sid, "sid"),
                                     std::pair(&conversion.by_name, "name")}) {
        if (const std::string_view value = attribute(node, key); !value.empty())
            (*index)[value].push_back(bone);
    }
    return bone;
}

} // namespace

void convert_nodes(Conversion& conversion, Element visual_scene) {
    struct Open {
        int bone;
        std::vector<Element> children;
        size_t next = 0;
    };
    std::vector<Open> path{{none, children_of(conversion, visual_scene)}}; // no recursion: a chain may be very deep
    std::set<Element> on_path;
    size_t nameless = 0;
    while (!path.empty()) {
        Open& open = path.back();
        if (open.next == open.children.size()) {
            if (open.bone != none) {
                conversion.nodes[open.bone].subtree_end = static_cast<int>(conversion.nodes.size());
                on_path.erase(conversion.nodes[open.bone].element);
            }
            path.pop_back();
        } else if (const Element node = open.children[open.next++]; on_path.insert(node).second) {
            const int bone = add_bone(conversion, node, open.bone, nameless);
            path.push_back({bone, children_of(conversion, node)});
        } else {
            conversion.document.refuse(node, std::format("'{}' holds an instance of itself", attribute(node, "id")));
        }
    }
}

int bone_within(const Conversion& conversion, const BoneIndex& index, std::string_view value, int root) {
    const auto entry = index.find(value);
    if (entry == index.end())
        return none;
    const std::vector<int>& bones = entry->second;
    const auto first = std::ranges::lower_bound(bones, root);
    const auto last = root == none ? bones.end() : std::ranges::lower_bound(bones, conversion.nodes[root].subtree_end);
    const auto highest =
        std::ranges::min_element(first, last, {}, [&](int bone) { return conversion.nodes[bone].depth; });
    return highest == last ? none : *highest;
}

int bone_near(const Conversion& conversion, const BoneIndex& index, std::string_view value, int bone) {
    const auto entry = index.find(value);
    if (entry == index.end())
        return none;
    if (entry->second.size() == 1)
        return entry->second[0];
    for (; bone != none; bone = conversion.draft.bones[bone].parent) {
        if (const int found = bone_within(conversion, index, value, bone); found != none)
            return found;
    }
    return bone_within(conversion, index, value, none);
}

} // namespace rigscope::collada
