#pragma once

#include "import/draft.h"
#include "import/fbx/document.h"
#include "import/fbx/shaders.h"

namespace rigscope::fbx {

/// Whether Blender 2.80 or later wrote the file.
bool has_principled_materials(const Tree& tree);

/// A material, read by the table of its physically based shader.
class PhysicalMaterial {
public:
    struct Map {
        ShaderInput input = ShaderInput::BaseColor;
        MapKind kind = MapKind::Diffuse;
        const Object* texture = nullptr;
        bool is_on = true;
    };

    /// Nothing for Phong, Lambert and unknown shaders.
    static std::optional<PhysicalMaterial> of(const Object& material, bool from_blender);

    /// The textures on properties that can be drawn, the most telling first.
    std::vector<Map> maps() const;
    /// Sets the numbers and colours of a material that has its maps.
    void apply(DraftMaterial& draft) const;

private:
    PhysicalMaterial(const Object& material, const Shader& shader) : material_(&material), shader_(&shader) {}

    std::span<const Value> property(std::string_view name) const;
    bool is_on(std::string_view name, bool missing) const;
    /// Empty if the shader lacks the input, or has it switched off.
    std::span<const Value> values(ShaderInput input) const;
    float number(ShaderInput input, float missing) const;
    /// A single number gives all three.
    glm::vec3 vector(ShaderInput input, float missing) const;
    bool is_mapped(ShaderInput input) const;
    bool is_phong_passed_through() const;
    Pbr numbers() const;
    void apply_alpha(DraftMaterial& draft) const;

    const Object* material_;
    const Shader* shader_;
};

} // namespace rigscope::fbx
