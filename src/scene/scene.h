#pragma once

#include "scene/camera.h"
#include "scene/hidden_maps.h"
#include "scene/instance.h"
#include "scene/playback.h"
#include "scene/terrain.h"

#include <vector>

namespace rigscope {

enum class SurfaceMode : uint8_t {
    Lit,
    Weights,
    Normals,
    Checker,
    // One channel of the materials, unlit.
    BaseColor,
    Metal,
    Roughness,
    Occlusion,
    Emission,
    NormalMap,
    VertexColor,
    // The skin.
    Bones,
    Influences,
};

/// What is drawn besides the models, and how.
struct Display {
    bool shadow = true;
    bool skeleton = false;
    bool names = false;
    bool trail = false;         ///< of the selected bone
    bool bind_skeleton = false; ///< to compare the pose with
    bool wireframe = false;
    bool cull_back_faces = false;
    SurfaceMode surface = SurfaceMode::Lit;
    float exposure = 1;     ///< a factor of all light
    bool idle_bones = true; ///< those that move nothing
    std::vector<HiddenMap> hidden_maps;
    bool onion_skins = false;   ///< the active instance's ghosts, a little earlier and later
    int onion_count = 2;        ///< on each side
    double onion_seconds = 0.1; ///< from one to the next

    bool operator==(const Display&) const = default;
};

enum class GroundKind : uint8_t { None, Grid, Terrain };

/// A point for drivers to follow. It may circle about its position.
struct Target {
    std::string name;
    glm::vec3 position{0};
    float circle_radius = 0;
    double period_seconds = 10;
    TargetId id; ///< of its entry in the document, if it came from one; orphans refer to it by this

    bool operator==(const Target&) const = default;
};

/// The user's work as the evaluator reads it: a plain value of indices, cheap to copy, since the models are shared.
struct Scene {
    std::vector<Instance> instances;
    int active = 0;           ///< the instance that the panels and keys work on
    int selected_bone = none; ///< of the active instance
    /// Set once the instance that gave the scene its axes and units is deleted; see meters_per_unit().
    std::optional<double> kept_meters_per_unit;
    std::vector<Target> targets;
    GroundKind ground = GroundKind::Grid;
    SharedTerrain terrain; ///< not null if it is the ground
    Clock clock;
    PlaySettings play;
    double length_seconds = 0; ///< of the timeline; 0 fits it to what plays
    Camera camera;
    bool camera_is_set = false; ///< otherwise whoever shows the scene frames it
    BoneRef followed;           ///< by the camera: a bone, a whole instance if that is `none`, or nothing
    Display display;
    Orphans orphans;
    std::filesystem::path environment_file; ///< an equirectangular .hdr; empty for the built-in studio
    SharedLightImage environment;           ///< that file's pixels, if it could be read

    /// Null if the scene is empty.
    Instance* active_instance() { return instances.empty() ? nullptr : &instances[active]; }
    const Instance* active_instance() const { return instances.empty() ? nullptr : &instances[active]; }
};

/// Adds an instance and makes it the active one. The first sets the scene's axes and units; a later one is turned
/// and scaled to match, and stands beside the others.
Instance& add_instance(Scene& scene, Instance instance);

/// Moves an instance that is not yet in the scene to the right of those that are.
void stand_beside_others(const Scene& scene, Instance& instance);

double meters_per_unit(const Scene& scene);

glm::vec3 target_position(const Scene& scene, int target, double time_seconds);
/// How many instances carry this one. It stops counting in a cycle.
int attachment_depth(const Scene& scene, int instance);

/// The files of a model's textures, and the others that hold a part of it.
std::set<std::filesystem::path> parts_in_other_files(const Model& model);
/// The models, textures, animations and takes.def files that the scene was made from.
std::set<std::filesystem::path> files_behind(const Scene& scene);

/// Where an instance's model is at rest.
Bounds placed_rest_bounds(const Instance& instance);

/// Of the instances that hang on nothing.
Bounds rest_bounds(const Scene& scene);
/// Where the ground is under something: at zero if it was made to stand there, else at its lowest point.
float standing_height(const Bounds& bounds, UpAxis up);

/// Keeps the camera on what it follows, if anything.
void follow(Scene& scene, std::span<const Pose> poses);
/// Points that outline all of the instances.
std::vector<glm::vec3> framed_points(const Scene& scene, std::span<const Pose> poses);
void frame_everything(Scene& scene, std::span<const Pose> poses, float aspect);

/// Frames what the selected bone and its descendants move; everything, if none is selected.
void frame_selection(Scene& scene, std::span<const Pose> poses, float aspect);

} // namespace rigscope
