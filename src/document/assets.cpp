#include "document/assets.h"

#include "base/files.h"
#include "clips/takes_source.h"
#include "document/applied_fixes.h"
#include "image/hdr.h"

#include <algorithm>

namespace rigscope {
namespace {

bool same_hierarchy(const Skeleton& a, const Skeleton& b) {
    return std::ranges::equal(a, b,
                              [](const Bone& x, const Bone& y) { return x.parent == y.parent && x.name == y.name; });
}

} // namespace

std::string edited_takes(const InstanceFiles& files, const std::string& on_disk) {
    if (!files.takes_text)
        return on_disk;
    if (on_disk.empty()) // a file that has gone takes no lines with it
        return *files.takes_text;
    return merged_takes(files.takes_base.value_or(on_disk), *files.takes_text, on_disk);
}

void Assets::put(const ModelFile& file, const Result<SharedModel>& model) {
    const auto known = std::ranges::find(models_, file, &Loaded::file);
    if (known == models_.end()) {
        models_.push_back({file, model});
    } else {
        if (known->model && model && !same_hierarchy((*known->model)->bones, (*model)->bones))
            known->earlier.push_back((*known->model)->bones);
        known->model = model;
    }
    std::erase_if(prototypes_, [&](const SharedPrototype& prototype) {
        std::vector<ModelFile> needed;
        add_models_needed(prototype->files, needed);
        return std::ranges::count(needed, file) > 0;
    });
}

const Result<SharedModel>* Assets::find(const ModelFile& file) const {
    const auto known = std::ranges::find(models_, file, &Loaded::file);
    return known == models_.end() ? nullptr : &known->model;
}

std::vector<ModelFile> Assets::model_files() const {
    std::vector<ModelFile> files(models_.size());
    std::ranges::transform(models_, files.begin(), &Loaded::file);
    return files;
}

Result<SharedModel> Assets::model(const ModelFile& file) const {
    const Result<SharedModel>* const known = find(file);
    return known != nullptr ? *known : fail("{}: it has not been loaded", shown(file.path));
}

Prototype Assets::make_prototype(const InstanceFiles& files) const {
    Prototype made{files};
    const Result<SharedModel> own = model(files.model);
    if (!own) {
        made.problems.push_back(own.error());
        return made;
    }

    const Result<TakesSource> takes =
        files.takes.empty() ? find_takes(files.model.path, **own) : read_takes(files.takes);
    if (!takes && !files.takes_text)
        made.problems.push_back(takes.error());
    ClipSources sources{takes.value_or(TakesSource{files.takes, true}), {}, files.body, files.mirrored, files.made};
    sources.takes.text = edited_takes(files, sources.takes.saved_text);

    for (const BorrowedFile& file : files.borrowed) {
        if (const Result<SharedModel> lender = model({file.path, files.model.options}))
            sources.borrowed.push_back({file.path, file.pairs, *lender, file.retarget, file.joints});
        else
            made.problems.push_back(lender.error());
    }
    const std::vector<Skeleton>& earlier = std::ranges::find(models_, files.model, &Loaded::file)->earlier;
    made.instance =
        with_fixes(make_instance(files.model, *own, make_library(*own, std::move(sources))), files.fixes, earlier);
    made.names.emplace(made.instance->model, made.instance->library, earlier, made.instance->fixes);
    return made;
}

SharedPrototype Assets::prototype(const InstanceFiles& files) {
    const auto known = std::ranges::find_if(prototypes_, [&](const SharedPrototype& p) { return p->files == files; });
    if (known != prototypes_.end())
        return *known;
    return prototypes_.emplace_back(std::make_shared<const Prototype>(make_prototype(files)));
}

SharedTerrain Assets::terrain(const TerrainSettings& settings, UpAxis up) {
    if (!terrain_ || terrain_->settings() != settings || terrain_up_ != up)
        put(std::make_shared<const Terrain>(settings, up), up);
    return terrain_;
}

void Assets::put(const SharedTerrain& terrain, UpAxis up) {
    terrain_ = terrain;
    terrain_up_ = up;
}

const Result<SharedLightImage>& Assets::environment(const std::filesystem::path& path) {
    if (std::exchange(environment_path_, path) != path)
        environment_ = read_hdr(path).transform(
            [](LightImage image) { return std::make_shared<const LightImage>(std::move(image)); });
    return environment_;
}

void Assets::read_again() {
    environment_path_.clear();
    prototypes_.clear();
    terrain_ = nullptr;
}

void Assets::drop_unused() {
    std::erase_if(prototypes_, [](const SharedPrototype& prototype) { return prototype.use_count() == 1; });
}

} // namespace rigscope
