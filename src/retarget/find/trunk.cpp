#include "retarget/find/finders.h"
#include "retarget/geometry.h"

#include <algorithm>
#include <cmath>

namespace rigscope::retarget {
namespace {

class TrunkFinder {
public:
    TrunkFinder(const Survey& survey, Humanoid& humanoid)
        : survey_(survey), humanoid_(humanoid), trunk_(survey.at, humanoid), chest_(fork_of(Part::UpperArm)),
          root_(common_ancestor(survey.bones, fork_of(Part::UpperLeg), chest_)) {}

    bool find() {
        const std::vector<int> neck = neck_and_head();
        if (neck.empty())
            return false;
        const int head = humanoid_(Part::Head) = head_among(neck);
        const int hips = humanoid_(Part::Hips) = find_hips();
        std::vector<int> spine = path_down(survey_.bones, hips, head);
        spine.pop_back();
        auto first_neck = std::ranges::find(spine, neck[0]);
        while (first_neck != spine.begin() && is_neck(*(first_neck - 1), head))
            --first_neck;
        while (first_neck != spine.end() && survey_.hints[*first_neck].confirms(Part::Spine))
            ++first_neck;
        if (first_neck != spine.end())
            humanoid_(Part::Neck) = *first_neck;
        share_out_spine({spine.begin(), first_neck}, humanoid_);
        for (const int side : both_sides)
            humanoid_(Part::Shoulder, side) = find_shoulder(side);
        return true;
    }

private:
    int fork_of(Part part) const {
        return common_ancestor(survey_.bones, humanoid_(part, left_side), humanoid_(part, right_side));
    }

    /// Above the shoulders, in trunks.
    float height(int bone) const { return glm::dot(survey_.at[bone] - trunk_.shoulders, trunk_.up) / trunk_.length; }

    bool holds_a_limb(int bone) const {
        return std::ranges::any_of(both_sides, [&](int side) {
            return in_subtree(survey_.bones, bone, humanoid_(Part::UpperArm, side)) ||
                   in_subtree(survey_.bones, bone, humanoid_(Part::UpperLeg, side));
        });
    }

    /// How much the subtree looks like a neck and a head; 0 if not at all.
    float headness(int top) const {
        const float aside = std::abs(glm::dot(survey_.at[top] - trunk_.shoulders, trunk_.left)) / trunk_.length;
        if (aside > 0.2F || holds_a_limb(top))
            return 0;
        float highest = -1;
        bool is_named = false;
        for (int bone = top; bone < survey_.bones[top].subtree_end; ++bone) {
            highest = std::max(highest, height(bone));
            is_named = is_named || survey_.hints[bone].confirms(Part::Head);
        }
        if (highest < -0.05F)
            return 0;
        return 1.5F + std::min(highest, 0.5F) - 2 * aside + (is_named ? 2.0F : 0) + (survey_.deforms[top] ? 1.0F : 0) -
               (survey_.is_prop(top) ? 1.0F : 0);
    }

    int most_like_a_head(const std::vector<int>& bones) const {
        const auto best = std::ranges::max_element(bones, {}, [&](int bone) { return headness(bone); });
        return best == bones.end() || !(headness(*best) > 0) ? none : *best;
    }

    /// The chain that goes on up from the trunk.
    std::vector<int> neck_and_head() const {
        constexpr size_t longest = 12;
        std::vector<int> branches = survey_.children[root_];
        for (const int bone : path_down(survey_.bones, root_, chest_))
            branches.insert(branches.end(), survey_.children[bone].begin(), survey_.children[bone].end());
        std::vector<int> chain;
        for (int bone = most_like_a_head(branches); bone != none && chain.size() < longest;
             bone = most_like_a_head(survey_.children[bone]))
            chain.push_back(bone);
        return chain;
    }

    int head_among(std::vector<int> chain) {
        const auto named =
            std::ranges::find_if(chain, [&](int bone) { return survey_.hints[bone].confirms(Part::Head); });
        if (named != chain.end())
            return *named;
        const auto face = std::ranges::find_if(chain, [&](int bone) { return survey_.children[bone].size() > 1; });
        if (face != chain.end())
            return *face;
        const auto is_marker = [&](int bone) {
            return survey_.hints[bone].kind != NameHint::Kind::Plain || (survey_.has_skin && !survey_.deforms[bone]);
        };
        while (chain.size() > 1 && is_marker(chain.back()))
            chain.pop_back();
        if (chain.size() < 3)
            return chain.back();
        // The last one marks the crown, unless it moves a skin and is no more than a vertebra away.
        humanoid_.doubtful.set(role_of(Part::Head));
        const auto last = chain.rbegin();
        const bool is_near = survey_.distance(last[0], last[1]) < 1.1F * survey_.distance(last[1], last[2]);
        return survey_.deforms[last[0]] && is_near ? last[0] : last[1];
    }

    /// 3ds Max's biped hangs the thighs on the first bone of the spine.
    int find_hips() const {
        const int above = survey_.parent(root_);
        if (above == none || survey_.hints[root_].confirms(Part::Hips) || survey_.is_prop(above))
            return root_;
        const auto off_centre = [&](int bone) { return glm::distance(survey_.at[bone], trunk_.pelvis); };
        const bool is_named = survey_.hints[above].confirms(Part::Hips) && survey_.hints[root_].confirms(Part::Spine);
        return is_named || off_centre(above) < off_centre(root_) - 0.08F * trunk_.length ? above : root_;
    }

    /// It hangs the arms on the neck, too.
    bool is_neck(int bone, int head) const {
        const NameHint& hint = survey_.hints[bone];
        return hint.confirms(Part::Neck) ||
               (!hint.contradicts(Part::Neck) && survey_.parent(head) == bone && height(bone) > 0.03F);
    }

    int find_shoulder(int side) const {
        std::vector<int> path = path_down(survey_.bones, chest_, humanoid_(Part::UpperArm, side));
        path.pop_back();
        const auto named =
            std::ranges::find_if(path, [&](int bone) { return survey_.hints[bone].confirms(Part::Shoulder); });
        return named != path.end() ? *named : path.empty() ? none : path[0];
    }

    const Survey& survey_;
    Humanoid& humanoid_;
    Trunk trunk_;
    int chest_; ///< where the arms part
    int root_;  ///< where the legs and the chest part
};

} // namespace

bool find_trunk_joints(const Survey& survey, Humanoid& humanoid) {
    return TrunkFinder(survey, humanoid).find();
}

void share_out_spine(std::span<const int> spine, Humanoid& humanoid) {
    if (!spine.empty())
        humanoid(Part::Spine) = spine.front();
    if (spine.size() > 1)
        humanoid(Part::Chest) = spine[spine.size() / 2];
    if (spine.size() > 2)
        humanoid(Part::UpperChest) = spine.back();
}

} // namespace rigscope::retarget
