#pragma once

#include "inspect/finding.h"
#include "ui/controls.h"
#include "ui/desk.h"
#include "ui/panels/body_tab.h"
#include "ui/panels/fix_tab.h"
#include "ui/panels/keys_tab.h"

namespace rigscope::ui {

/// The tabs on the right. It hands each the parts of the desk that it needs.
class Properties {
public:
    /// At which the tabs' titles are whole, before scaling.
    static float least_width(const Shown& shown);
    void draw(const Shown& shown, Controls& controls, Desk& desk, Findings& findings);

private:
    /// An instance is checked when its tab is first looked at.
    std::string pose_name_;
    BodyTab body_tab_;
    FixTab fix_tab_;
    KeysTab keys_tab_;
};

} // namespace rigscope::ui
