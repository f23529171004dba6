#include "document/humanoid_of.h"
#include "scene/limb_edit.h"
#include "ui/commands.h"
#include "ui/panels/keys_tab.h"

namespace rigscope::ui {
namespace {

bool has_keyed_clip(const CommandContext& in) {
    return keyed_clip(in.shown.scene()).has_value();
}

bool can_be_repaired(const CommandContext& in) {
    const std::optional<KeyedClip> keyed = keyed_clip(in.shown.scene());
    return keyed && keyed->listed.origin != ClipOrigin::Made;
}

/// For the selected bone, if there is one.
void repair_with(const char* operation, const CommandContext& in) {
    const FrameRange frames = frames_to_repair(in.shown.scene(), *keyed_clip(in.shown.scene()));
    Call call = call_of(operation, frames.first, frames.last);
    if (in.shown.has_selection())
        call.words.push_back(in.shown.bone_word(in.shown.selected_bone()));
    in.controls.run(call);
}

/// A pull turns the joints above the selected bone, so with that tool they get the zero key too.
void set_zero_key(const CommandContext& in) {
    Call call{"zero-key"};
    if (in.desk.tools.tool == Tool::Pull && in.shown.has_selection()) {
        const Instance& instance = in.shown.instance();
        if (const auto limb = limb_ending_at(instance.model->bones, humanoid_of(instance), in.shown.selected_bone()))
            call.words = {in.shown.bone_word(limb->upper), in.shown.bone_word(limb->middle),
                          in.shown.bone_word(limb->end)};
    }
    in.controls.run(call);
}

} // namespace

Menu keys_menu() {
    using Given = const CommandContext&;
    const auto key_k = static_cast<Key>('K');
    const auto toggle_auto_key = [](Given in) { in.controls.run("auto-key", !in.shown.keys_edits()); };
    const auto may_toggle = [](Given in) { return has_keyed_clip(in) || in.shown.keys_edits(); };
    const auto may_pin = [](Given in) {
        return can_be_repaired(in) && in.shown.has_selection() && in.shown.scene().play.range;
    };
    const Shortcut set_keys{key_k, {.shift = true}};
    const Shortcut zero_keys{key_k, {.alt = true}};
    const Shortcut auto_keys{key_k, {.control = true}};
    Menu menu{"Keys",
              {{"keys.set",
                "Set a key from the pose",
                {set_keys},
                [](Given in) { in.controls.run("set-key"); },
                has_keyed_clip},
               {"keys.zero", "Set a zero key", {zero_keys}, set_zero_key, has_keyed_clip},
               {"keys.auto",
                "Auto-key",
                {auto_keys},
                toggle_auto_key,
                may_toggle,
                [](Given in) { return in.shown.keys_edits(); }},
               {"keys.smooth",
                "Smooth the range, or around the playhead",
                {},
                [](Given in) { repair_with("smooth", in); },
                can_be_repaired,
                {},
                true},
               {"keys.pin",
                "Pin the selected foot through the range",
                {},
                [](Given in) { repair_with("pin-foot", in); },
                may_pin},
               {"keys.tab",
                "New clip, events, trimming…",
                {},
                [](Given in) { in.controls.show_tab("Keys"); },
                [](Given in) { return in.shown.is_open(); },
                {},
                true}}};
    return menu;
}

} // namespace rigscope::ui
