#pragma once

#include "inspect/finding.h"
#include "ui/shown.h"

namespace rigscope::ui {

struct Command;
struct Desk;

/// How a panel gets anything done. Calls wait until the panel has been drawn, so what it reads stays whole.
class Controls {
public:
    Controls(Session& session, Desk& desk) : session_(session), shown_(session), desk_(desk) {}

    void run(Call call) { waiting_.push_back(std::move(call)); }
    template <typename... Values>
    void run(const char* operation, const Values&... values) {
        run(call_of(operation, values...));
    }
    /// For an operation whose last word may be left out, which an empty one is.
    void run_with_optional(const char* operation, const std::string& word) {
        run(word.empty() ? Call{operation} : call_of(operation, word));
    }
    template <typename Value>
    void set(std::string_view address, const Value& value) {
        run("set", assignment(address, value));
    }
    /// Takes back the drag that is going on.
    void cancel_step();

    /// A bone of the active instance, or `none`. The gizmo takes it, and the tree shows it.
    void select(int bone) { select({shown_.scene().active, bone}); }
    void select(BoneRef bone);
    /// Has the tree scroll to the bone that an operation selects.
    void show_selection();
    /// Selects a finding's bone and, if it has a moment, pauses there. It changes the clip unless that one is playing.
    void go_to(const Finding& finding);
    /// Sets the range to a slide's frames, so that the foot can be pinned at once. Other findings leave it alone.
    void mark_frames_of(const Finding& finding);
    /// Makes an instance the active one, with the gizmo on all of it.
    void take_instance(int index);
    void take_target(int target);
    void show_tab(std::string title);
    void set_status(std::string text);

    // The entries of the menus.
    bool is_enabled(const Command& command);
    bool is_checked(const Command& command);
    /// It does nothing unless the command is enabled.
    void run(const Command& command);

    /// Starts the calls that are waiting. It is for the layout, between panels.
    void flush();

private:
    Session& session_;
    Shown shown_;
    Desk& desk_;
    std::vector<Call> waiting_;
    bool cancels_step_ = false;
};

/// An icon that runs a command, with its title and shortcut as the tooltip.
void command_button(Controls& controls, std::string_view id, const char* icon);
/// Several side by side, each as its id and its icon.
void command_buttons(Controls& controls, std::initializer_list<std::pair<const char*, const char*>> buttons);

} // namespace rigscope::ui
