#include "document/humanoid_of.h"

#include "document/applied_fixes.h"

namespace rigscope {

retarget::Humanoid humanoid_of(const Instance& instance) {
    JointChoices choices = instance.library->sources.body.joints;
    for (auto& [role, choice] : choices) { // they have the file's names, which a fix may have changed
        if (!instance.fixes || choice.empty())
            continue;
        if (const std::vector<int> named = bones_matching(instance.fixes->skeleton, choice); !named.empty()) {
            const int bone = instance.fixes->bones.now[named[0]];
            choice = bone == none ? "" : joint_choice_for(instance.model->bones, bone);
        }
    }
    return retarget::find_humanoid(*instance.model, choices);
}

std::string joint_choice_for(const Instance& instance, int bone) {
    return instance.fixes ? joint_choice_for(instance.fixes->skeleton, instance.fixes->bones.before(bone))
                          : joint_choice_for(instance.model->bones, bone);
}

std::string joint_choice_for(const Skeleton& bones, int bone) {
    return bones_matching(bones, bones[bone].name).size() == 1 ? bones[bone].name : bone_path(bones, bone);
}

} // namespace rigscope
