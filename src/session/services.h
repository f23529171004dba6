#pragma once

#include "scene/scene.h"

#include <functional>
#include <memory>

namespace rigscope {

/// One import that is under way. Destroying it cancels it.
class ModelLoad {
public:
    virtual ~ModelLoad() = default;

    virtual ImportStage stage() const = 0;
    virtual bool done() const = 0;
    /// Blocks until the import ends. It is called once.
    virtual Result<SharedModel> take() = 0;
};

using Loader = std::function<std::unique_ptr<ModelLoad>(const ModelFile&)>;

/// Imports in this process, when the result is taken. A damaged file can make Assimp abort.
std::unique_ptr<ModelLoad> load_in_process(const ModelFile& file);

/// Draws a posed scene through its camera.
using Painter =
    std::function<Result<Image>(const Scene&, std::span<const Pose>, const glm::ivec2& size, bool transparent)>;

/// Hears of all files of an export before any is written, and may refuse them.
using OutputGuard = std::function<Result<>(std::span<const std::filesystem::path>)>;

/// What a session is handed, so that it needs no child process, window or OpenGL itself.
struct Services {
    Loader load = load_in_process;
    Painter paint; ///< without one, `render` fails
    /// Hears of each picture of a series.
    std::function<void(int done, int total)> on_progress = [](int, int) {};

    /// Whether a user is there. Then questions wait for an answer, a scene opens without its missing files, and what
    /// has just been opened or borrowed is shown on its first clip. Otherwise each question has a fixed answer.
    bool attended = false;
    std::filesystem::path autosave_folder; ///< empty for no autosave
    std::filesystem::path samples_folder;  ///< whose files are never written
    std::filesystem::path home_folder;     ///< where a sample's changes are offered to be saved
    OutputGuard guard_outputs;             ///< may be empty
};

} // namespace rigscope
