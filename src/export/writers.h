#pragma once

#include "export/export.h"
#include "export/name_pool.h"
#include "model/model.h"

#include <filesystem>
#include <string>
#include <vector>

namespace rigscope {

struct WrittenFile {
    std::filesystem::path path;
    std::string bytes;
};

/// What a writer made. The file that was asked for comes first, and then those that it refers to.
struct Written {
    std::vector<WrittenFile> files;
    ExportWarnings warnings;
};

// A writer has the shape `Result<Written> write_glb(const Model& flat, const std::filesystem::path& path)`. It takes a
// flattened model, whose `source` has the axes and the unit, and touches no disk.

Result<Written> write_glb(const Model& flat, const std::filesystem::path& path);
/// With a .bin and the images beside it.
Result<Written> write_gltf(const Model& flat, const std::filesystem::path& path);
/// The meshes as they rest. It reads the folder, to give its .mtl a name that no other program's has.
Result<Written> write_obj(const Model& flat, const std::filesystem::path& path);

/// Names files beside a main one, as MAIN-LABEL.EXTENSION, that any file system takes and tells apart.
class SiblingNames {
public:
    explicit SiblingNames(std::filesystem::path main) : main_(std::move(main)) {}

    std::filesystem::path next(std::string_view label, std::string_view extension);

private:
    std::filesystem::path main_;
    NamePool names_;
};

} // namespace rigscope
