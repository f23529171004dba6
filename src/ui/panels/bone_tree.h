#pragma once

#include "ui/controls.h"
#include "ui/desk.h"

#include <memory>
#include <string>
#include <vector>

namespace rigscope::ui {

/// The active instance's bones. Only the rows in view are laid out, so its cost does not grow with the skeleton.
class BoneTree {
public:
    void draw(const Shown& shown, Controls& controls, Attention& attention);

private:
    void adopt(const Instance& instance);
    void list_rows(const Instance& instance);
    void walk_results(const Shown& shown, Controls& controls, int step);
    void draw_search(const Shown& shown, Controls& controls, Attention& attention);
    void show_selection(const Instance& instance, int bone);
    void draw_row(const Shown& shown, Controls& controls, Attention& attention, int bone, float indent);

    std::weak_ptr<const Model> model_;
    std::vector<int> depths_;
    std::vector<bool> collapsed_;
    std::vector<int> matches_; ///< of the search, rising
    std::vector<int> rows_;    ///< the bones that are listed, rising
    std::string search_;
    bool lists_idle_ = true;
    int idle_exception_ = none; ///< listed though it is idle, since it was selected elsewhere
};

} // namespace rigscope::ui
