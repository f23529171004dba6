// Loads a model or a scene as a game would, and prints where each bone is at one time.
// Usage: pose_in_game FILE SECONDS

#include <rigscope/scene.h>

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "Usage: pose_in_game FILE SECONDS\n";
        return 2;
    }
    rigscope::Result<rigscope::Scene> scene = rigscope::open_scene(argv[1]);
    if (!scene) {
        std::cerr << scene.error().message << '\n';
        return 2;
    }

    // A game keeps both of these, and repeats the next two lines every frame.
    rigscope::Evaluator evaluator;
    std::vector<rigscope::Pose> poses;
    scene->clock.time_seconds = std::strtod(argv[2], nullptr);
    evaluator.evaluate(*scene, poses);

    const rigscope::Skeleton& bones = scene->instances[0].model->bones;
    for (size_t bone = 0; bone < bones.size(); ++bone) {
        const glm::vec4& position = poses[0].world.bone_to_world[bone][3];
        std::cout << bones[bone].name << ' ' << position.x << ' ' << position.y << ' ' << position.z << '\n';
    }
}
