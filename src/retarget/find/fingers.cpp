#include "retarget/find/finders.h"
#include "retarget/geometry.h"

#include <algorithm>

namespace rigscope::retarget {
namespace {

struct Digit {
    std::vector<int> chain; ///< from the palm to the tip
    int finger = none;
};

class HandReader {
public:
    HandReader(const Survey& survey, int forearm, int hand)
        : survey_(survey), hand_(hand), forearm_length_(survey.distance(forearm, hand)) {
        gather(hand, 0);
    }

    /// Each with its finger and no more than its three joints.
    std::vector<Digit> digits() && {
        std::ranges::stable_sort(digits_, std::greater(), [](const Digit& digit) {
            return digit.chain.size() + (digit.finger == none ? 0 : 100);
        });
        digits_.resize(std::min<size_t>(digits_.size(), finger_count));
        find_thumb();
        for (Digit& digit : digits_)
            trim(digit);
        number_the_rest();
        return std::move(digits_);
    }

private:
    std::vector<int> branches(int bone) const {
        std::vector<int> found;
        std::ranges::copy_if(survey_.children[bone], std::back_inserter(found), [&](int child) {
            return !survey_.is_prop(child) && survey_.hints[child].kind != NameHint::Kind::Twist &&
                   survey_.distance(bone, child) + survey_.reach[child] < 1.6F * forearm_length_;
        });
        return found;
    }

    void gather(int palm, int depth) {
        for (const int first : branches(palm)) {
            Digit digit{{first}};
            std::vector<int> next = branches(first);
            for (; next.size() == 1; next = branches(next[0]))
                digit.chain.push_back(next[0]);
            if (next.size() > 1 && digit.chain.size() < 3 && depth < 2) {
                gather(digit.chain.back(), depth + 1);
                continue;
            }
            for (const int bone : digit.chain)
                digit.finger = std::max(digit.finger, survey_.hints[bone].finger);
            while (!digit.chain.empty() && survey_.hints[digit.chain.back()].kind == NameHint::Kind::End)
                digit.chain.pop_back();
            if (digit.chain.size() > 1 || (digit.chain.size() == 1 && survey_.hints[first].confirms(Part::Finger)))
                digits_.push_back(std::move(digit));
        }
    }

    bool has(int finger) const { return std::ranges::count(digits_, finger, &Digit::finger) > 0; }

    /// It sets out in another direction than the fingers do.
    void find_thumb() {
        if (has(0) || digits_.size() < 2)
            return;
        const auto heading = [&](const Digit& digit) {
            return unit(survey_.at[digit.chain[std::min<size_t>(1, digit.chain.size() - 1)]] - survey_.at[hand_]);
        };
        glm::vec3 along = 2.0F * unit(survey_.at[hand_] - survey_.at[survey_.parent(hand_)]);
        for (const Digit& digit : digits_)
            along += heading(digit);
        Digit& odd = *std::ranges::max_element(
            digits_, {}, [&](const Digit& digit) { return degrees_apart(heading(digit), along); });
        if (odd.finger == none && (digits_.size() == finger_count || degrees_apart(heading(odd), along) > 15))
            odd.finger = 0;
    }

    void trim(Digit& digit) const {
        std::vector<int>& chain = digit.chain;
        // A bone of the palm starts near the wrist and is longer than the way there.
        if (digit.finger != 0 && chain.size() > 1 &&
            survey_.distance(hand_, chain[0]) <
                (chain.size() > finger_joints ? 0.9F : 0.1F) * survey_.distance(chain[0], chain[1]))
            chain.erase(chain.begin());
        chain.resize(std::min<size_t>(chain.size(), finger_joints));
    }

    /// From the thumb outward.
    void number_the_rest() {
        if (const auto thumb = std::ranges::find(digits_, 0, &Digit::finger); thumb != digits_.end()) {
            const glm::vec3 from = survey_.at[thumb->chain[std::min<size_t>(1, thumb->chain.size() - 1)]];
            glm::vec3 knuckles(0);
            for (const Digit& digit : digits_)
                knuckles += digit.finger == 0 ? glm::vec3(0) : survey_.at[digit.chain[0]] - survey_.at[hand_];
            const glm::vec3 thumbward = across(from - survey_.at[hand_], unit(knuckles));
            std::ranges::stable_sort(digits_, std::greater(), [&](const Digit& digit) {
                return glm::dot(survey_.at[digit.chain[0]] - survey_.at[hand_], thumbward);
            });
        }
        int free = 1;
        for (Digit& digit : digits_) {
            while (free < finger_count && has(free))
                ++free;
            if (digit.finger == none && free < finger_count)
                digit.finger = free;
        }
        std::erase_if(digits_, [](const Digit& digit) { return digit.finger == none; });
    }

    const Survey& survey_;
    int hand_;
    float forearm_length_;
    std::vector<Digit> digits_;
};

} // namespace

void find_fingers(const Survey& survey, int side, Humanoid& humanoid) {
    const int hand = humanoid(Part::Hand, side);
    if (survey.parent(hand) == none)
        return;
    for (const Digit& digit : HandReader(survey, humanoid(Part::LowerArm, side), hand).digits()) {
        for (int joint = 0; joint < std::ssize(digit.chain); ++joint) {
            if (humanoid.role_of_bone(digit.chain[joint]) == none)
                humanoid.bones.at(finger_role(side, digit.finger, joint)) = digit.chain[joint];
        }
    }
}

} // namespace rigscope::retarget
