#pragma once

#include "session/session.h"

namespace rigscope::ui {

/// What panels may read of the session. Nothing in it changes while a panel is being drawn.
class Shown {
public:
    explicit Shown(Session& session) : session_(session) {}

    bool is_open() const { return session_.is_open(); }
    const Document& document() const { return session_.work().document; }
    const Resolver& resolver() const { return session_.resolver(); }
    const Scene& scene() const { return session_.scene(); }
    std::span<const Pose> poses() const { return session_.poses(); }
    const Browser& browser() const { return session_.browser(); }
    std::filesystem::path preview() const { return session_.preview(); }
    bool can_undo() const { return session_.can_undo(); }
    bool can_redo() const { return session_.can_redo(); }
    bool keeps_up() const { return session_.keeps_up(); }
    bool keys_edits() const { return session_.keys_edits(); }

    // These need an open scene.
    const Instance& instance() const { return *scene().active_instance(); }
    const Pose& pose() const { return poses()[scene().active]; }
    std::span<const VehicleControl> vehicle_controls() const { return resolver().vehicle_controls(scene().active); }
    int selected_bone() const { return scene().selected_bone; }
    bool has_selection() const { return selected_bone() != none; }

    // What to call things in a call. Bones and clips are the active instance's, and `none` is the empty word.
    std::string bone_word(int bone) const { return bone == none ? "" : word_for_bone(instance().model->bones, bone); }
    std::string clip_word(int clip) const { return resolver().names(scene().active).listed_clip(clip).text; }
    int instance_number(int index) const { return document().index_of(scene().instances[index].id); }
    /// Of an entry of one of the active instance's lists. The document's list also has those that do not resolve.
    size_t entry_number(std::string_view list, size_t index) const {
        return resolver().place_in_document(scene().active, list, index);
    }
    std::string address_of(std::string_view list, size_t index) const {
        return std::format("{}.{}", list, entry_number(list, index));
    }

private:
    Session& session_;
};

} // namespace rigscope::ui
