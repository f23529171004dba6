#pragma once

#include "retarget/roles.h"

namespace rigscope::retarget {

/// What a bone's name suggests. Rigs disagree on words such as "leg" and "shoulder", so it may be several parts.
struct NameHint {
    enum class Kind : uint8_t {
        Plain,
        Twist,   ///< shares a limb's roll
        Control, ///< an IK target, a pole or the like
        End,     ///< only marks where its parent ends
        Extra,   ///< a tail, a wing, hair, clothing or a thing held
    };

    uint32_t parts = 0; ///< a bit for each Part
    Kind kind = Kind::Plain;
    int finger = -1; ///< if it says which

    bool allows(Part part) const { return (parts >> static_cast<unsigned>(part) & 1U) != 0; }
    bool confirms(Part part) const { return kind == Kind::Plain && allows(part); }
    bool contradicts(Part part) const { return kind != Kind::Plain || (parts != 0 && !allows(part)); }
    bool names_only(Part part) const { return kind == Kind::Plain && parts == 1U << static_cast<unsigned>(part); }
};

NameHint hint_of_name(std::string_view name);

} // namespace rigscope::retarget
