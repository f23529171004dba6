#pragma once

#include "import/draft.h"

#include <assimp/DefaultIOSystem.h>

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope::assimp {

/// What Assimp asked for besides the model.
struct FileRequests {
    std::set<std::string> opened;
    std::vector<std::string> missing; ///< in the order of asking
};

/// Hands Assimp a model and the files that it names. Text comes as UTF-8 without a byte-order mark, and OBJ in the one
/// spelling that its reader takes rightly.
class ModelFiles : public Assimp::DefaultIOSystem {
public:
    /// `alias` is the name that Assimp is given for the model. Its extension chooses the reader.
    ModelFiles(std::filesystem::path model, std::string alias, FileRequests& requests)
        : model_(std::move(model)), alias_(std::move(alias)), requests_(requests) {}

    bool Exists(const char* name) const override;
    Assimp::IOStream* Open(const char* name, const char* mode) override;

private:
    std::filesystem::path path_of(const char* name) const;

    std::filesystem::path model_;
    std::string alias_;
    FileRequests& requests_;
};

/// Lists those that were opened, so that they are watched, and warns of an OBJ file's missing materials.
void note_other_files(const FileRequests& requests, Draft& draft);

} // namespace rigscope::assimp
