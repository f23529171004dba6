#pragma once

#include "scene/scene.h"

#include <deque>
#include <functional>

namespace rigscope {

/// Whether two scenes differ only in how they are looked at: the camera, the time and the selection.
bool same_work(const Scene& a, const Scene& b);

/// Undo and redo, as copies of the scene. No change needs code of its own to be undoable.
class History {
public:
    /// Forgets all steps.
    void reset(const Scene& scene);
    /// Makes one step of all that has changed since the last call, and returns whether anything has.
    /// Call it whenever no drag or held key is under way.
    bool record(const Scene& scene);

    bool can_undo() const { return current_ > 0; }
    bool can_redo() const { return current_ + 1 < states_.size(); }
    /// Both leave the camera and the time as they are.
    void undo(Scene& scene);
    void redo(Scene& scene);

    /// Changes with each step made, undone or redone.
    size_t revision() const { return revision_; }

    /// Changes every remembered state, as when a model has been reloaded.
    void rewrite(const std::function<void(Scene&)>& change);

private:
    void restore(Scene& scene);

    size_t revision_ = 0;
    std::deque<Scene> states_{Scene{}};
    size_t current_ = 0;
};

} // namespace rigscope
