#include "import/x/repair.h"

#include "base/text.h"
#include "import/x/clean_text.h"
#include <algorithm>

namespace rigscope::x {
namespace {

using blocks::Block;

/// What an effect's string parameter is for, going by its name.
std::optional<MapKind> map_kind_of(const std::string& parameter) {
    const auto says = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words,
                                   [&](std::string_view word) { return contains_ignoring_case(parameter, word); });
    };
    if (says({"cube", "env", "reflect", "detail", "light", "shadow", "height"}))
        return std::nullopt;
    if (says({"normal", "bump"}))
        return MapKind::Normal;
    if (says({"spec", "gloss"}))
        return MapKind::Specular;
    return says({"emiss", "glow"}) ? MapKind::Emissive : MapKind::Diffuse;
}

class Repairer {
public:
    explicit Repairer(Block& file) : file_(file) {}

    Findings run() && {
        collect_materials(file_);
        place_meshes();
        repair_meshes(file_);
        return std::move(findings_);
    }

private:
    void warn_of_reference(const Block& reference) {
        findings_.warnings.push_back(
            {"not-read", std::format("dropped a reference to '{}', which names no mesh or material", reference.name)});
    }

    void collect_materials(Block& parent) {
        for (Block& child : parent.children) {
            if (!child.is("Material")) {
                collect_materials(child);
                continue;
            }
            const std::string name = std::exchange(child.name, made_unique(child.name, material_count_++));
            materials_.emplace(name, child);
            note_maps(child);
        }
    }

    void note_maps(const Block& material) {
        const auto note = [&](std::optional<MapKind> kind, const std::string& path) {
            if (!trim(path).empty())
                findings_.maps.emplace(material.name, std::pair(kind, blocks::single_backslashes(path)));
        };
        for (const Block& child : material.children) {
            if (child.is("TextureFilename") || child.is("NormalmapFilename")) {
                // MikuMikuDance adds a sphere map after an asterisk.
                const std::string path = child.text(0);
                note(child.is("TextureFilename") ? MapKind::Diffuse : MapKind::Normal, path.substr(0, path.find('*')));
            }
        }
        for (const Block* effect : material.all("EffectInstance")) {
            for (const Block* parameter : effect->all("EffectParamString")) {
                if (parameter->text(1).contains('.'))
                    note(map_kind_of(parameter->text(0)), parameter->text(1));
            }
        }
    }

    /// Copies a global mesh into each frame that refers to it; one that none does gets a frame of its own.
    void place_meshes() {
        std::map<std::string, std::pair<const Block*, bool>> globals; // and whether it is used
        for (const Block* mesh : file_.all("Mesh"))
            globals.emplace(mesh->name, std::pair(mesh, false));
        const std::function<void(Block&)> resolve = [&](Block& frame) {
            for (Block& child : frame.children) {
                const auto global = child.is_reference() ? globals.find(child.name) : globals.end();
                if (global != globals.end()) {
                    child = *global->second.first;
                    global->second.second = true;
                } else if (child.is("Frame")) {
                    resolve(child);
                } else if (child.is_reference()) {
                    warn_of_reference(child);
                }
            }
        };
        resolve(file_);

        for (Block& child : file_.children) {
            if (child.is("Mesh") && globals.at(child.name) != std::pair<const Block*, bool>(&child, true)) {
                Block frame{.type = "Frame"};
                frame.children.push_back(std::move(child));
                child = std::move(frame);
            }
        }
        std::erase_if(file_.children, [](const Block& child) { return child.is("Mesh"); });
    }

    void repair_meshes(Block& frame) {
        for (Block& child : frame.children) {
            if (child.is("Frame"))
                repair_meshes(child);
            else if (child.is("Mesh"))
                repair_mesh(child);
        }
    }

    void repair_mesh(Block& mesh) {
        unpack_vertex_data(mesh, findings_.warnings);
        for (Block& list : mesh.children) {
            for (Block& reference : list.children) {
                if (!list.is("MeshMaterialList") || !reference.is_reference())
                    continue;
                if (const auto known = materials_.find(reference.name); known != materials_.end()) {
                    reference = known->second;
                } else {
                    warn_of_reference(reference);
                    reference = {"Material", reference.name, {0.8, 0.8, 0.8, 1, 0, 0, 0, 0, 0, 0, 0}};
                }
            }
        }
    }

    Block& file_;
    Findings findings_;
    std::map<std::string, Block> materials_; ///< by the names that the file gives them
    size_t material_count_ = 0;
};

} // namespace

Findings repair(Block& file) {
    return Repairer(file).run();
}

} // namespace rigscope::x
