#include "import/gltf/conversion.h"

#include <algorithm>

namespace rigscope::gltf {
namespace {

/// VRM 0.x calls a thumb's joints what it calls a finger's.
std::string role_in_vrm_1(const std::string& role) {
    for (const std::string side : {"left", "right"}) {
        if (role == side + "ThumbProximal")
            return side + "ThumbMetacarpal";
        if (role == side + "ThumbIntermediate")
            return side + "ThumbProximal";
    }
    return role;
}

void add_role(Conversion& conversion, const std::string& role, const Item& node) {
    if (!node || node.number(0) < 0) // exporters write -1 for a joint that the model lacks
        return;
    if (const int bone = conversion.bone_at(node); bone != none && !role.empty())
        conversion.draft.humanoid.emplace(role, bone);
}

void add_vrm_facts(Conversion& conversion, std::string title, std::string authors, std::string licence) {
    for (FileFact fact : {FileFact{"Title", std::move(title)}, FileFact{"Author", std::move(authors)},
                          FileFact{"Licence", std::move(licence)}}) {
        if (!fact.value.empty())
            conversion.draft.source.facts.push_back(std::move(fact));
    }
}

void convert_vrm_0(Conversion& conversion, const Item& vrm) {
    for (const Item& joint : vrm["humanoid"]["humanBones"].items())
        add_role(conversion, role_in_vrm_1(joint["bone"].text()), joint["node"]);
    const Item meta = vrm["meta"];
    const std::string licence = meta["licenseName"].text();
    const std::string other = meta["otherLicenseUrl"].text();
    add_vrm_facts(conversion, meta["title"].text(), meta["author"].text(),
                  licence == "Other" && !other.empty() ? other : licence);

    if (vrm["secondaryAnimation"]["boneGroups"].size() > 0)
        conversion.leave_out("its spring bones are not read");
    if (vrm["blendShapeMaster"]["blendShapeGroups"].size() > 0)
        conversion.leave_out("its VRM expressions are not read; the morphs that they set are");
    if (std::ranges::any_of(vrm["materialProperties"].items(),
                            [](const Item& material) { return material["shader"].text() == "VRM/MToon"; }))
        conversion.leave_out("its MToon shading is not drawn");
}

/// An avatar or an animation.
void convert_vrm_1(Conversion& conversion, const Item& vrm) {
    const Item joints = vrm["humanoid"]["humanBones"];
    for (const std::string& role : joints.keys())
        add_role(conversion, role, joints[role]["node"]);
    const Item meta = vrm["meta"];
    std::string authors;
    for (const Item& author : meta["authors"].items())
        authors += (authors.empty() ? "" : ", ") + author.text();
    add_vrm_facts(conversion, meta["name"].text(), authors, meta["licenseUrl"].text());

    if (!vrm["expressions"]["preset"].keys().empty() || !vrm["expressions"]["custom"].keys().empty())
        conversion.leave_out("its VRM expressions are not read; the morphs that they set are");
    if (vrm["lookAt"])
        conversion.leave_out("its VRM gaze settings are not read");
}

} // namespace

void convert_vrm(Conversion& conversion) {
    const Item& root = conversion.file.root();
    if (const Item avatar = root.extension("VRMC_vrm"))
        convert_vrm_1(conversion, avatar);
    else if (const Item animation = root.extension("VRMC_vrm_animation"))
        convert_vrm_1(conversion, animation);
    else
        convert_vrm_0(conversion, root.extension("VRM"));
}

} // namespace rigscope::gltf
