#pragma once

#include "document/instance_files.h"
#include "document/names.h"
#include "scene/vehicle.h"

namespace rigscope {

/// What a set of files gives, before the user has set anything on it. Copies of an instance share one.
struct Prototype {
    InstanceFiles files;
    std::optional<Instance> instance;                                    ///< unless the model could not be read
    std::optional<Names> names;                                          ///< likewise
    std::vector<Error> problems;                                         ///< the files that it has to do without
    mutable std::optional<std::vector<VehicleControl>> vehicle_controls; ///< once they have been asked for
};

using SharedPrototype = std::shared_ptr<const Prototype>;

/// What has been read from the files that a document names. Models are put in by whoever loads them; a takes.def and
/// the terrain's images are read when they are first needed.
class Assets {
public:
    /// In place of any earlier one. A failure is remembered too, so that the file is not tried again and again.
    void put(const ModelFile& file, const Result<SharedModel>& model);
    /// Null if it was never put in.
    const Result<SharedModel>* find(const ModelFile& file) const;
    std::vector<ModelFile> model_files() const;

    SharedPrototype prototype(const InstanceFiles& files);
    SharedTerrain terrain(const TerrainSettings& settings, UpAxis up);
    /// Offers one that was made before.
    void put(const SharedTerrain& terrain, UpAxis up);

    const Result<SharedLightImage>& environment(const std::filesystem::path& path);

    /// Has each takes.def, the terrain's images and the environment read again.
    void read_again();
    /// Frees the prototypes that nobody else holds. Models stay, since an undo may bring them back.
    void drop_unused();

private:
    struct Loaded {
        ModelFile file;
        Result<SharedModel> model;
        std::vector<Skeleton> earlier; ///< the other shapes that its skeleton has had
    };

    Result<SharedModel> model(const ModelFile& file) const;
    Prototype make_prototype(const InstanceFiles& files) const;

    std::vector<Loaded> models_;
    std::vector<SharedPrototype> prototypes_;
    SharedTerrain terrain_;
    UpAxis terrain_up_ = UpAxis::PlusY;
    std::filesystem::path environment_path_;
    Result<SharedLightImage> environment_;
};

/// The cuts that an instance has when its takes.def holds `on_disk`: those, with its own edits merged in.
std::string edited_takes(const InstanceFiles& files, const std::string& on_disk);

} // namespace rigscope
