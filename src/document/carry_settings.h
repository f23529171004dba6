#pragma once

#include "document/assets.h"
#include "document/document.h"

namespace rigscope {

/// Fixes turn and resize the spaces that a document's settings speak of. This spells the settings anew when an
/// instance's fixes change, so that a turret that was turned to its left still is.
class SettingsCarrier {
public:
    /// Both have the model, and outlive this.
    SettingsCarrier(const Prototype& before, const Prototype& after) : before_(before), after_(after) {}

    /// Its edits, poses, keys, drivers, pins and arrow keys. `former` is the entry as it stood before its fixes
    /// changed.
    void carry(InstanceEntry& entry, const InstanceEntry& former) const;
    /// The place of a prop that hangs on it.
    void carry_prop(InstanceEntry& prop) const;

    /// How a space has changed.
    struct Change {
        glm::mat3 turn{1};
        float factor = 1;
    };

private:
    Change of_model() const;
    Change of_bone(const BonePath& bone) const;
    Change of_parent(const BonePath& bone) const;
    Change of_space(const BonePath& bone, Space space, const Change& world) const;
    void carry_edit(const BonePath& bone, BoneEdit& edit, const Change& world) const;
    void carry_edits(std::map<BonePath, BoneEdit>& edits, const Change& world) const;
    void carry_drivers(InstanceEntry& entry) const;

    const Prototype& before_;
    const Prototype& after_;
};

} // namespace rigscope
