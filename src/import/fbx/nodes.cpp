#include "import/fbx/conversion.h"
#include "import/fbx/transform.h"
#include "import/fbx/user_properties.h"

#include <algorithm>

namespace rigscope::fbx {
namespace {

/// Old exporters add a camera for each standard view, and a switcher, to every scene.
bool is_stock_camera(const Object& node) {
    return node.subclass == "CameraSwitcher" ||
           (node.subclass == "Camera" && node.name.starts_with("Producer ") && node.first_child("Model") == nullptr);
}

BoneKind kind_of(std::string_view subclass) {
    if (subclass.starts_with("Limb") || subclass == "Root")
        return BoneKind::Joint;
    return subclass.starts_with("Camera") ? BoneKind::Camera : subclass == "Light" ? BoneKind::Light : BoneKind::Empty;
}

bool is_lod_group(const Object& node) {
    return node.subclass == "LodGroup" || node.first_child("NodeAttribute", "LodGroup") != nullptr;
}

int parent_of(const Conversion& conversion, const Object& node) {
    int parent = none;
    for (const Link& link : node.parents) {
        if (const auto bone = conversion.bone_of.find(link.object);
            link.property.empty() && bone != conversion.bone_of.end())
            parent = bone->second;
    }
    return parent;
}

/// The children of an LOD group are its levels, the finest first.
void mark_detail_levels(Conversion& conversion) {
    std::vector<Bone>& bones = conversion.draft.bones;
    std::vector<bool> groups;
    groups.reserve(conversion.nodes.size());
    for (const Object* node : conversion.nodes)
        groups.push_back(is_lod_group(*node));
    std::map<int, int> last_child_of;
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        const int parent = bones[bone].parent;
        if (parent == none || !groups[parent])
            continue;
        if (const auto [entry, is_first] = last_child_of.try_emplace(parent, bone); !is_first) {
            DetailLevels& finer = bones[std::exchange(entry->second, bone)].detail_levels;
            finer.last = finer.first;
            bones[bone].detail_levels.first = finer.first + 1;
        }
    }
}

} // namespace

bool is_on_hidden_layer(const Object& node) {
    return std::ranges::any_of(node.parents, [](const Link& link) {
        return link.object->subclass == "DisplayLayer" && link.object->properties.number("Show", 1) == 0;
    });
}

void convert_nodes(Conversion& conversion) {
    for (const Object& object : conversion.document.objects()) {
        if (object.kind != "Model" || is_stock_camera(object))
            continue;
        // FBX 6 has no ids, so nothing can connect to a second node of one name.
        if (object.record.values.empty() || conversion.document.find(object.record.values[0]) == &object)
            conversion.nodes.push_back(&object);
        else
            conversion.draft.warn("not-read",
                                  std::format("node '{}' is declared twice, and only the first is read", object.name));
    }
    std::ranges::stable_sort(conversion.nodes, {}, &Object::attach_order);
    for (const Object* node : conversion.nodes)
        conversion.bone_of.emplace(node, static_cast<int>(conversion.bone_of.size()));

    for (const Object* node : conversion.nodes) {
        const Properties& properties = node->properties;
        conversion.draft.bones.push_back(
            {.name = node->name,
             .parent = parent_of(conversion, *node),
             .kind = kind_of(node->subclass),
             .inheritance = inheritance_of(properties),
             .visible = properties.number("Visibility", 1) != 0 && !is_on_hidden_layer(*node),
             .inherits_visibility = properties.number("Visibility Inheritance", 0) != 0,
             .rest = TransformChain(properties).folded(),
             .properties = user_properties_of(conversion.document.tree(), *node)});
    }
    mark_detail_levels(conversion);
}

} // namespace rigscope::fbx
