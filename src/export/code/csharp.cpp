#include "base/utf8.h"
#include "export/code/rig_class.h"

namespace rigscope::code {
namespace {

/// Format arguments: 0 name, 1 lookups, 2 properties, 3 turns.
constexpr std::string_view csharp_class =
    R"(// Written by Rigscope, for XNA and MonoGame. Set the properties, call Update, and draw each
// mesh with AbsoluteTransforms[mesh.ParentBone.Index]. Angles are degrees. The model is never changed.
using System;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

public sealed class {0}
{{
    readonly Model model;
    readonly Matrix[] local;
    readonly ModelBone[] bones;

    public {0}(Model model)
    {{
        this.model = model;
        local = new Matrix[model.Bones.Count];
        AbsoluteTransforms = new Matrix[model.Bones.Count];
        bones = new[]
        {{
{1}        }};
        Update();
    }}

    /// <summary>From each bone's space to the model's, by the bone's index.</summary>
    public Matrix[] AbsoluteTransforms {{ get; private set; }}
{2}
    public void Update()
    {{
        model.CopyBoneTransformsTo(local);
{3}        for (int i = 0; i < local.Length; i++)
            AbsoluteTransforms[i] = Absolute(model.Bones[i]);
    }}

    ModelBone Find(string name, int namesakesBefore)
    {{
        foreach (ModelBone bone in model.Bones)
        {{
            if (bone.Name == name && namesakesBefore-- == 0)
                return bone;
        }}
        throw new ArgumentException("The model has no bone named " + name);
    }}

    Matrix Absolute(ModelBone bone)
    {{
        return bone == null ? Matrix.Identity : local[bone.Index] * Absolute(bone.Parent);
    }}

    // About the bone's pivot. The axis is in its parent's space, or in the model's.
    void Turn(ModelBone bone, Vector3 originToPivot, Vector3 axis, float degrees, bool inModelSpace)
    {{
        Matrix toSpace = inModelSpace ? Absolute(bone.Parent) : Matrix.Identity;
        Vector3 pivot = Vector3.Transform(bone.Transform.Translation + originToPivot, toSpace);
        Matrix turn = Matrix.CreateTranslation(-pivot) * Matrix.CreateFromAxisAngle(axis, MathHelper.ToRadians(degrees))
            * Matrix.CreateTranslation(pivot);
        local[bone.Index] *= toSpace * turn * Matrix.Invert(toSpace);
    }}
}}
)";

/// Format arguments: 0 name, 1 field, 2 value, 3 low, 4 high.
constexpr std::string_view csharp_property = R"(
    float {1} = {2};
    public float {0}
    {{
        get {{ return {1}; }}
        set {{ {1} = MathHelper.Clamp(value, {3}, {4}); }}
    }}
)";

std::string csharp_string(std::string_view text) {
    std::string literal = "\"";
    while (!text.empty()) {
        const auto character = static_cast<uint32_t>(take_character(text).value_or(0xFFFD));
        if (character >= ' ' && character < 0x7F && character != '"' && character != '\\')
            literal += static_cast<char>(character);
        else
            literal += character > 0xFFFF ? std::format("\\U{:08X}", character) : std::format("\\u{:04X}", character);
    }
    return literal + '"';
}

std::string csharp_vector(const glm::vec3& v) {
    return v == glm::vec3(0)
               ? "Vector3.Zero"
               : std::format("new Vector3({}, {}, {})", float_literal(v.x), float_literal(v.y), float_literal(v.z));
}

} // namespace

std::string csharp_for(const RigClass& rig) {
    std::string properties;
    for (const Slider& slider : rig.sliders) {
        const std::string name = pascal_case(slider.name);
        properties += std::format(csharp_property, name, slider.name[0][0] + name.substr(1),
                                  float_literal(slider.value), float_literal(slider.low), float_literal(slider.high));
    }
    std::string lookups;
    std::string turns;
    for (size_t i = 0; i < rig.bones.size(); ++i) {
        const TurnedBone& bone = rig.bones[i];
        lookups += std::format("            Find({}, {}),\n", csharp_string(bone.name), bone.namesakes_before);
        for (const Turn& turn : bone.turns)
            turns += std::format("        Turn(bones[{}], {}, {}, {}, {});\n", i, csharp_vector(bone.origin_to_pivot),
                                 csharp_vector(turn.axis), pascal_case(rig.sliders[turn.slider].name), turn.in_world);
    }
    return std::format(csharp_class, pascal_case(rig.name), lookups, properties, turns);
}

} // namespace rigscope::code
