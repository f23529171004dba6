#include "support/rig_file.h"

#include "base/files.h"
#include "base/text.h"
#include "support/models.h"

namespace rigscope {

std::string rig_text(const std::vector<std::string>& bones, const std::vector<std::string>& clips) {
    std::string text = "xof 0303txt 0032\nAnimTicksPerSecond { 30; }\n";
    size_t depth = 0;
    for (const std::string& path : bones) {
        const std::vector<std::string_view> names = split(path, "/");
        text += std::string(depth + 1 - names.size(), '}');
        depth = names.size();
        text +=
            std::format("\nFrame {} {{ FrameTransformMatrix {{ 1,0,0,0,0,1,0,0,0,0,1,0,0,1,0,1;; }}\n", names.back());
        if (path == bones[0])
            text += "Mesh skin { 3; 0;0;0;, 1;0;0;, 0;1;1;; 1; 3;0,2,1;; }\n";
    }
    text += std::string(depth, '}');
    for (const std::string& clip : clips)
        text += std::format(
            "\nAnimationSet {} {{ Animation {{ {{ {} }} AnimationKey {{ 2; 2; 0;3;0,1,0;;, 30;3;4,1,0;;; }} }} }}\n",
            clip, split(bones.back(), "/").back());
    return text;
}

std::vector<std::string> doll_bones() {
    return {"body", "body/arm_l", "body/arm_l/hand", "body/arm_r", "body/arm_r/hand", "body/neck", "body/neck/head"};
}

std::string doll_text() {
    return rig_text(doll_bones(), {"Walk", "Wave"});
}

Result<SharedModel> cached_import(const ModelFile& file) {
    static std::map<std::tuple<std::string, Importer, double>, SharedModel> cache;
    SharedModel& model =
        cache[{read_file(file.path).value_or(""), file.options.importer, file.options.ticks_per_second}];
    if (model && model->textures.empty()) // textures depend on the folder too
        return model;
    return import_model(file.path, file.options).transform([&](Model read) {
        return model = std::make_shared<const Model>(std::move(read));
    });
}

SharedModel rig_model(const std::vector<std::string>& bones, const std::vector<std::string>& clips) {
    const TempFolder folder;
    return cached_import({folder.write("rig.x", rig_text(bones, clips))}).value();
}

} // namespace rigscope
