#include "ui/panels/entry_form.h"
#include "ui/panels/panels.h"
#include "ui/panels/pickers.h"

namespace rigscope::ui {
namespace {

void draw_binding(const Shown& shown, Controls& controls, KeyPair keys, const char* title) {
    const bool across = keys == KeyPair::LeftRight;
    const EntryForm form(controls, across ? "keys.across" : "keys.up", across ? "left_right_keys" : "up_down_keys");
    const DriveBinding& binding = shown.instance().setup.drives.at(static_cast<size_t>(keys));
    const auto bind_to = [&](int bone) {
        Call call = call_of("bind-arrows", across ? "left-right" : "up-down");
        if (bone != none)
            call.words.push_back(shown.bone_word(bone));
        controls.run(call);
    };

    label(title, color::dim);
    if (int bone = binding.bone; bone_combo(form.id_of("bone"), shown.instance().model->bones, bone,
                                            "Whichever bone is selected", share_of_line(1, 1)))
        bind_to(bone);
    ImGui::SameLine();
    if (const EnabledIf enabled(shown.has_selection());
        icon_button(form.id_of("bind"), icon::frame, "Bind these keys to the selected bone"))
        bind_to(shown.selected_bone());
    if (binding.bone == none)
        return;
    // A scene that names no bone for the keys has the model's usual one, which a change must not lose.
    const auto change = [&](int axis, bool reversed) {
        controls.run("set", assignment(form.address_of("bone"), shown.bone_word(binding.bone)),
                     assignment(form.address_of("axis"), std::format("{:c}", 'x' + axis)),
                     assignment(form.address_of("reversed"), reversed));
    };
    if (int axis = binding.axis; segmented(form.id_of("axis"), {"X", "Y", "Z"}, axis, px(120)))
        change(axis, binding.reversed);
    ImGui::SameLine(0, px(12));
    if (bool reversed = binding.reversed; checkbox(form.id_of("reversed"), "Reversed", reversed))
        change(binding.axis, reversed);
}

} // namespace

void draw_key_bindings(const Shown& shown, Controls& controls) {
    draw_binding(shown, controls, KeyPair::LeftRight, "Left and right keys turn");
    draw_binding(shown, controls, KeyPair::UpDown, "Up and down keys turn");
}

} // namespace rigscope::ui
