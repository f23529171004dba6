#include "import/import.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/text.h"
#include "import/assimp/reader.h"
#include "import/assimp/signatures.h"
#include "import/bvh/reader.h"
#include "import/collada/reader.h"
#include "import/fbx/reader.h"
#include "import/finish/finish.h"
#include "import/gltf/reader.h"
#include "import/iqm/reader.h"
#include "import/limits.h"
#include "import/md2/reader.h"
#include "import/md5/reader.h"
#include "import/read_error.h"
#include "import/smd/reader.h"
#include "import/x/container.h"
#include "import/x/reader.h"
#include "import/xsi/reader.h"

#include <algorithm>

namespace rigscope {
namespace {

namespace fs = std::filesystem;

/// Enough to tell the format by.
constexpr size_t sniffed_size = 2048;

Error error_in(const fs::path& path, const std::exception& cause) {
    return {std::format("{}: {}", shown(path), printable(decode_string(cause.what())))};
}

std::string read_whole(const fs::path& path) {
    Result<std::string> bytes = read_file(path);
    if (!bytes)
        throw ReadError("it cannot be read to its end");
    return without_byte_order_mark(std::move(*bytes));
}

Draft read_fbx(const fs::path& path, std::string_view start, const ImportObserver& observer) {
    try {
        return fbx::read(read_whole(path));
    } catch (const CutShort&) {
        throw; // Assimp could only show a part of it
    } catch (const ReadError& ours) {
        if (!fbx::is_version_7(start))
            throw;
        observer.on_setback(error_in(path, ours));
        try {
            Draft draft = assimp::read(path);
            draft.warn(
                "assimp-fallback",
                std::format("Rigscope's FBX reader failed ({}), so Assimp's was used; it may pose the file wrongly",
                            ours.what()));
            return draft;
        } catch (const std::exception&) {
            throw ours;
        }
    }
}

/// These readers also take a file by its extension alone, so what they refuse may be of another format.
std::optional<Draft> read_by_contents_or_extension(const fs::path& path, std::string_view start,
                                                   const ImportOptions& options, const ImportObserver& observer) {
    try {
        if (bvh::recognizes(start, path))
            return bvh::read(read_whole(path));
        if (collada::recognizes(start, path))
            return collada::read(read_whole(path));
        if (iqm::recognizes(start, path))
            return iqm::read(read_whole(path), path, options);
        if (md5::recognizes(start, path))
            return md5::read(read_whole(path), path, options, observer);
        if (smd::recognizes(start, path))
            return smd::read(read_whole(path), path, options, observer);
    } catch (const ReadError&) {
        assimp::refuse_unread_format(start, lower_extension(path));
        throw;
    }
    return std::nullopt;
}

Draft read_draft(const fs::path& path, std::string_view start, const ImportOptions& options,
                 const ImportObserver& observer) {
    if (options.importer == Importer::Auto && fbx::recognizes(start))
        return read_fbx(path, start, observer);
    if (x::recognizes(start))
        return x::read(read_whole(path), options);
    if (xsi::recognizes(start)) {
        if (options.importer == Importer::Assimp)
            throw ReadError("Assimp has no reader for dotXSI; leave out --importer assimp");
        return xsi::read(read_whole(path));
    }
    if (options.importer == Importer::Auto && gltf::recognizes(start, path)) {
        if (std::optional<Draft> draft = gltf::read(read_whole(path), path, observer.on_more_input))
            return std::move(*draft);
    }
    if (options.importer == Importer::Auto && md2::recognizes(start))
        return md2::read(read_whole(path));
    if (options.importer == Importer::Auto && assimp::extension_by_signature(start).empty()) {
        if (std::optional<Draft> draft = read_by_contents_or_extension(path, start, options, observer))
            return std::move(*draft);
    }
    return assimp::read(path);
}

} // namespace

Result<Model> import_model(const fs::path& path, const ImportOptions& options, const ImportObserver& observer,
                           const Deferral& deferral) {
    observer.on_stage(ImportStage::Reading);
    const Result<std::string> start = read_file(path, sniffed_size);
    if (!start)
        return fail(start.error());
    if (start->empty())
        return fail("{}: the file is empty", shown(path));
    try {
        std::error_code unknown;
        if (const uintmax_t size = fs::file_size(path, unknown); !unknown)
            limits::check(limits::file_bytes, size);
        return finish(read_draft(path, without_byte_order_mark(*start), options, observer), path, options, observer,
                      deferral);
    } catch (const ReadError& error) {
        return fail(error_in(path, error));
    } catch (const std::bad_alloc&) {
        return fail("{}: there is not enough memory to read it; it may be damaged", shown(path));
    }
}

std::vector<std::string> model_extensions() {
    std::vector<std::string> extensions = assimp::extensions();
    for (const char* own : {".xsi", ".vrm", ".vrma"}) {
        if (std::ranges::find(extensions, own) == extensions.end())
            extensions.emplace_back(own);
    }
    return extensions;
}

} // namespace rigscope
