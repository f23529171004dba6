#include "import/xsi/geometry.h"

namespace rigscope::xsi {
namespace {

void place(Conversion& conversion, int bone, DraftMesh mesh, std::vector<int> materials) {
    conversion.nodes[bone].mesh = append(conversion.draft.meshes, std::move(mesh));
    conversion.draft.placements.push_back({conversion.nodes[bone].mesh, bone, glm::mat4(1), std::move(materials)});
}

void convert_frame_mesh(Conversion& conversion, const Block& block, int bone) {
    std::vector<int> materials;
    for (const Block* list : block.all("MeshMaterialList")) {
        for (const Block& entry : list->children)
            materials.push_back(entry.is_reference() ? material_named(conversion, entry.name)
                                                     : material_for(conversion, entry));
    }
    place(conversion, bone, read_frame_mesh(block), std::move(materials));
}

void convert_shapes(Conversion& conversion, const Block& animation, Node& node) {
    DraftMesh& mesh = conversion.draft.meshes[node.mesh];
    for (const Block* block : animation.all(animation.is("SI_ShapeAnimation") ? "SI_Shape" : "XSI_Shape")) {
        DraftShape shape = read_shape_offsets(*block, mesh);
        const std::string name = block->name.starts_with("SHP-") ? block->name.substr(4) : block->name;
        shape.morph_target.channel = append(conversion.draft.morphs, MorphChannel{name, node.mesh});
        node.morphs.push_back(shape.morph_target.channel);
        mesh.shapes.push_back(std::move(shape));
    }
    node.shape_curve = animation.find("SI_FCurve");
}

void convert_listed_mesh(Conversion& conversion, const Block& block, int bone) {
    ListedMesh listed = read_listed_mesh(block);
    std::vector<int> materials;
    for (const std::string& name : listed.materials) {
        const int own = material_named(conversion, name);
        materials.push_back(own != none ? own : material_named(conversion, conversion.nodes[bone].material));
    }
    place(conversion, bone, std::move(listed.mesh), std::move(materials));
    if (const Block* animation = block.find(block.is("SI_Mesh") ? "SI_ShapeAnimation" : "XSI_ShapeAnimation"))
        convert_shapes(conversion, *animation, conversion.nodes[bone]);
}

} // namespace

void convert_meshes(Conversion& conversion) {
    for (int bone = 0; bone < std::ssize(conversion.nodes); ++bone) {
        const Block& node = *conversion.nodes[bone].block;
        if (node.is("Mesh"))
            convert_frame_mesh(conversion, node, bone);
        for (const Block& child : node.children) {
            if (child.is("Mesh"))
                convert_frame_mesh(conversion, child, bone);
            else if (child.is("SI_Mesh") || child.is("XSI_Mesh"))
                convert_listed_mesh(conversion, child, bone);
        }
    }
}

} // namespace rigscope::xsi
