#include "retarget/name_hint.h"

#include "base/words.h"

#include <algorithm>

namespace rigscope::retarget {
namespace {

template <typename... Parts>
constexpr uint32_t bits_of(Parts... parts) {
    return ((1U << static_cast<unsigned>(parts)) | ...);
}

struct Meaning {
    std::string_view terms;
    uint32_t parts = 0;
    int finger = -1;
};

/// The first that fits counts, so "LeftHandThumb" is a thumb and "forearm" is no arm.
constexpr std::array meanings{
    Meaning{"toe toes ball つま先", bits_of(Part::Toes)},
    Meaning{"thumb 親指", bits_of(Part::Finger), 0},
    Meaning{"index 人指 人差指", bits_of(Part::Finger), 1},
    Meaning{"middlefinger fingermiddle handmiddle 中指", bits_of(Part::Finger), 2},
    Meaning{"pinky pinkie little 小指", bits_of(Part::Finger), 4},
    Meaning{"ring ringfinger 薬指", bits_of(Part::Finger), 3},
    Meaning{"finger digit", bits_of(Part::Finger)},
    Meaning{"forearm lowerarm lowarm loarm armlower elbow elbo radius ulna ひじ", bits_of(Part::LowerArm)},
    Meaning{"upperarm uparm armupper bicep humerus", bits_of(Part::UpperArm)},
    Meaning{"clavicle clav collar colar scapula 肩", bits_of(Part::Shoulder)},
    Meaning{"shoulder shldr", bits_of(Part::Shoulder, Part::UpperArm)},
    Meaning{"hand wrist 手首", bits_of(Part::Hand)},
    Meaning{"thigh upleg upperleg legupper femur", bits_of(Part::UpperLeg)},
    Meaning{"shin calf knee lowerleg lowleg loleg leglower foreleg tibia ひざ", bits_of(Part::LowerLeg)},
    Meaning{"foot ankle 足首", bits_of(Part::Foot)},
    Meaning{"arm 腕", bits_of(Part::UpperArm, Part::LowerArm, Part::Hand)},
    Meaning{"leg 足", bits_of(Part::UpperLeg, Part::LowerLeg, Part::Foot)},
    Meaning{"pelvis hips 下半身", bits_of(Part::Hips)},
    Meaning{"hip", bits_of(Part::Hips, Part::UpperLeg)},
    Meaning{"neck 首", bits_of(Part::Neck)},
    Meaning{"eye eyes eyeball", bits_of(Part::Eye)},
    Meaning{"jaw", bits_of(Part::Jaw)},
    Meaning{"head skull 頭", bits_of(Part::Head)},
    Meaning{"spine chest torso abdomen back waist thorax vertebra 上半身", bits_of(Part::Spine)},
    Meaning{"middle mid", bits_of(Part::Finger), 2},
};

class NameWords {
public:
    explicit NameWords(std::string_view name) : words_(words_of_name(name.substr(name.find_last_of(":|") + 1))) {
        for (const std::string& word : words_)
            joined_ += word;
    }

    /// A short term must be a word, or one with the letter of a side before it. A long one may stand anywhere.
    bool has_any(std::string_view terms) const {
        for (size_t start = 0, end = 0; start < terms.size(); start = end + 1) {
            end = std::min(terms.find(' ', start), terms.size());
            if (has(terms.substr(start, end - start)))
                return true;
        }
        return false;
    }

private:
    bool has(std::string_view term) const {
        if (!joined_.contains(term))
            return false;
        if (term.size() > 4 || static_cast<unsigned char>(term[0]) >= 0x80)
            return true;
        return std::ranges::any_of(words_, [&](std::string_view word) {
            if (!word.ends_with(term))
                return false;
            word.remove_suffix(term.size());
            return word.empty() || word == "l" || word == "r" || word == "left" || word == "right";
        });
    }

    std::vector<std::string> words_;
    std::string joined_;
};

NameHint::Kind kind_of_words(const NameWords& words) {
    if (words.has_any("ik fk pole target ctrl ctl control mch goal effector socket attach helper footsteps"))
        return NameHint::Kind::Control;
    if (words.has_any("twist roll 捩"))
        return NameHint::Kind::Twist;
    if (words.has_any("end nub tip top leaf site dummy"))
        return NameHint::Kind::End;
    if (words.has_any("tail ponytail wing wings hair skirt cape cloak coat breast weapon sword shield gun prop heel"))
        return NameHint::Kind::Extra;
    return NameHint::Kind::Plain;
}

} // namespace

NameHint hint_of_name(std::string_view name) {
    const NameWords words(name);
    NameHint hint{.kind = kind_of_words(words)};
    const auto* const meaning =
        std::ranges::find_if(meanings, [&](const Meaning& candidate) { return words.has_any(candidate.terms); });
    if (meaning != meanings.end()) {
        hint.parts = meaning->parts;
        hint.finger = meaning->finger;
    }
    return hint;
}

} // namespace rigscope::retarget
