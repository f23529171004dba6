#pragma once

#include "errors/result.h"
#include "model/model.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope {

enum class Importer : uint8_t {
    Auto,   ///< our own reader where there is one
    Assimp, ///< only Assimp's readers
};

struct ImportOptions {
    Importer importer = Importer::Auto;
    std::vector<std::string> texture_folders;
    double ticks_per_second = 0; ///< for .X keys; 0 takes the file's rate, or infers one

    bool operator==(const ImportOptions&) const = default;
};

enum class ImportStage : uint8_t { Reading, Meshes, Clips, Textures };

/// Called on the importing thread.
struct ImportObserver {
    std::function<void(ImportStage)> on_stage = [](ImportStage) {};
    /// One reader has failed and another is about to try. If that one crashes, this is the error to show.
    std::function<void(const Error&)> on_setback = [](const Error&) {};
    /// There is more to read than the file's size suggests: another file, or data that is inflated.
    std::function<void(uint64_t bytes)> on_more_input = [](uint64_t) {};
    /// A piece of the work is done, such as a mesh or a track. This one is called on any thread.
    std::function<void()> on_progress = [] {};
};

/// Which images an import decodes when it does not keep their pixels.
enum class ImageCheck : uint8_t {
    Every,    ///< so that it warns of each damaged one
    Deciding, ///< a PNG or JPEG only if its pixels decide something about a material
    NoPixels, ///< none, nor are their bytes kept: the model can be posed, but not drawn or written
};

/// What an import leaves for later where a file has much of it. By default that is nothing.
struct Deferral {
    /// Rotations keep their curves (`Track::angles`) if baking all of them would take more samples than about this.
    size_t most_samples = SIZE_MAX;
    /// Textures keep only their files' bytes (`Texture::is_deferred`) if their pixels together would take more than
    /// this.
    size_t most_pixel_bytes = SIZE_MAX;
    ImageCheck image_check = ImageCheck::Every;
};

/// Where deferring begins to pay: up to here each kind of work takes a few tenths of a second at most.
inline constexpr Deferral usual_deferral{.most_samples = 200'000, .most_pixel_bytes = 100 << 20};

/// Imports in this process, which a damaged file can make Assimp abort. load/ runs it in a child instead.
Result<Model> import_model(const std::filesystem::path& path, const ImportOptions& options = {},
                           const ImportObserver& observer = {}, const Deferral& deferral = {});

/// The extensions of the model files that can be opened, in lower case, with their dots.
std::vector<std::string> model_extensions();

} // namespace rigscope
