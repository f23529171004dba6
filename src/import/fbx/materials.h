#pragma once

#include "import/fbx/conversion.h"
#include "import/fbx/physical.h"

#include <set>

namespace rigscope::fbx {

/// What colours a face. FBX 6 chooses textures face by face, apart from the material.
struct Surface {
    const Object* material = nullptr;
    std::array<const Object*, map_kind_count> textures{}; ///< by MapKind; each overrides the material's own

    auto operator<=>(const Surface&) const = default;
};

/// Adds materials and textures to the draft as meshes ask for them, each once.
class MaterialConverter {
public:
    explicit MaterialConverter(Conversion& conversion);

    /// The draft's material; `none` for a surface with nothing on it.
    int material_for(const Surface& surface);
    /// Of the textures that those materials have on properties that are not drawn.
    void warn_of_undrawn();

private:
    int texture_for(const Object& texture);
    void use_texture(const Object& texture, MapKind kind, DraftMaterial& material);
    void use_phong_maps(const Object& source, DraftMaterial& draft);
    void use_physical_maps(const Object& source, const PhysicalMaterial& physical, DraftMaterial& draft);
    void note_undrawn(const Object& source);
    void note_undrawn(const Object& texture, const std::string& place);

    Conversion& conversion_;
    bool from_blender_;
    std::set<std::string_view> settled_; ///< the files that the current material draws, or has switched off
    std::map<std::string_view, std::string> undrawn_; ///< by file: where it is used
    std::map<Surface, int> materials_;
    std::map<std::string_view, const Record*>
        embedded_; ///< by file name: of Videos with one name, only one has the bytes
};

} // namespace rigscope::fbx
