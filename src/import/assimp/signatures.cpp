#include "import/assimp/signatures.h"

#include "base/text.h"
#include "import/parsing.h"
#include "import/read_error.h"

#include <algorithm>
#include <array>

namespace rigscope::assimp {
namespace {

using namespace std::string_view_literals;

struct Signature {
    size_t at;
    std::string_view bytes;
    std::string_view meaning;
};

/// Empty if none fits.
template <size_t Count>
std::string_view meaning_of(std::string_view start, const std::array<Signature, Count>& signatures) {
    const auto found = std::ranges::find_if(signatures, [&](const Signature& signature) {
        return start.substr(std::min(signature.at, start.size())).starts_with(signature.bytes);
    });
    return found == signatures.end() ? std::string_view() : found->meaning;
}

constexpr auto read_formats = std::to_array<Signature>({{0, "ply\n", ".ply"},
                                                        {0, "ply\r", ".ply"},
                                                        {0, "IDP2", ".md2"},
                                                        {0, "IDP3", ".md3"},
                                                        {0, "IDPC", ".mdc"},
                                                        {0, "IDPO", ".mdl"},
                                                        {0, "IDST", ".mdl"},
                                                        {0, "MS3D000000", ".ms3d"},
                                                        {0, "PMX \0\0"sv, ".pmx"},
                                                        {0, "BLENDER", ".blend"},
                                                        {0, "BB3D", ".b3d"},
                                                        {0, "AC3D", ".ac"},
                                                        {0, "*3DSMAX_ASCIIEXPORT", ".ase"},
                                                        {0, "LWSC", ".lws"},
                                                        {8, "LWO2", ".lwo"},
                                                        {8, "LWOB", ".lwo"},
                                                        {0, "Caligari ", ".cob"},
                                                        {0, "TERRAGENTERRAIN", ".ter"},
                                                        {0, "quick3D", ".q3o"},
                                                        {6, "\2\0\x0A\0\0\0\3\0\0\0\x3D\x3D"sv, ".3ds"}});

constexpr auto unread_models = std::to_array<Signature>({{0, "#VRML", "VRML"},
                                                         {0, "#X3D", "X3D in the classic encoding"},
                                                         {0, "#usda", "USD"},
                                                         {0, "PXR-USDC", "USD"},
                                                         {0, "Ogawa", "Alembic"},
                                                         {0, "3DMO", "Model 3D"},
                                                         {0, "3dmodel", "Model 3D"},
                                                         {0, "//Maya ASCII", "a Maya scene"},
                                                         {8, "Maya", "a Maya scene"},
                                                         {0, "FOR8", "a Maya scene"},
                                                         {0, "ACTRHEAD", "Unreal's PSK"},
                                                         {0, "ANIMHEAD", "Unreal's PSA"},
                                                         {0, "Pmd\0\0"sv, "MikuMikuDance's PMD"},
                                                         {0, "Vocaloid Motion", "MikuMikuDance's VMD"},
                                                         {0, "XNB", "XNA's compiled XNB"},
                                                         {8, "LWO3", "LightWave's LWO3"},
                                                         {0, "AutoCAD Binary DXF", "binary DXF"},
                                                         {0, "// MilkShape 3D ASCII", "MilkShape's text form"}});

constexpr auto other_files =
    std::to_array<Signature>({{0, "version https://git-lfs", "a Git LFS pointer; `git lfs pull` fetches the model"},
                              {0, "IDSQ", "a file of sequences; open the Half-Life model that it belongs to"},
                              {0, "\x89PNG", "a PNG image"},
                              {0, "\xFF\xD8\xFF", "a JPEG image"},
                              {0, "%PDF", "a PDF document"},
                              {0, "<!DOCTYPE html", "a web page"},
                              {0, "<!doctype html", "a web page"},
                              {0, "<html", "a web page"},
                              {0, "Rar!\x1A", "a RAR archive; unpack it first"},
                              {0, "7z\xBC\xAF", "a 7-Zip archive; unpack it first"}});

/// Empty if it is read, or may be.
std::string unread_kind(std::string_view start, std::string_view extension) {
    constexpr uint32_t half_life_version = 10;
    if (start.starts_with("IDST") && start.size() >= 8 && load<uint32_t>(&start[4]) != half_life_version)
        return std::format("version {} of Valve's MDL", load<uint32_t>(&start[4]));
    if (extension == ".blend" && start.starts_with("\x28\xB5\x2F\xFD"))
        return "a compressed file of Blender 3.0 or later";
    if (extension == ".max" && start.starts_with("\xD0\xCF\x11\xE0"))
        return "a 3ds Max scene";
    if (start.starts_with("ISO-10303-21") && start.contains("FILE_SCHEMA") &&
        !contains_ignoring_case(start.substr(start.find("FILE_SCHEMA")), "IFC"))
        return "a STEP file of solids";
    return std::string(meaning_of(start, unread_models));
}

} // namespace

std::string_view extension_by_signature(std::string_view start) {
    const bool is_text_stl = start.starts_with("solid") && start.contains("facet normal");
    return is_text_stl ? ".stl" : meaning_of(start, read_formats);
}

void refuse_unread_format(std::string_view start, std::string_view extension) {
    if (extension == ".stl") // a binary one begins with any 80 bytes
        start = start.starts_with("version https:") || start.starts_with("<!") ? start : "";
    if (const std::string kind = unread_kind(start, extension); !kind.empty())
        throw ReadError("it is {}, which Rigscope does not read; convert it to glTF or FBX", kind);
    if (const std::string_view kind = meaning_of(start, other_files); !kind.empty())
        throw ReadError("this is not a model but {}", kind);
}

std::string cause_of_refusal(std::string_view start, std::string_view extension, std::string_view reason) {
    const auto says = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](std::string_view word) { return contains_ignoring_case(reason, word); });
    };
    const std::string detail = reason.empty() ? "" : std::format(" ({})", reason);
    if (extension == ".blend" && start.size() >= 12 && start.starts_with("BLENDER") && start.substr(9, 3) >= "280")
        return std::format("it is from Blender 2.80 or later, which Assimp cannot read; export it as glTF or FBX{}",
                           detail);
    if (start.find("LWOB") == 8 && says({"node graph"}))
        return "it is an object of LightWave 5 or older, which this version of Assimp cannot read";
    if ((extension == ".irr" && reason.empty()) || says({"IRRMESH: Unable"}))
        return "Assimp's reader of Irrlicht's files finds nothing in it; that of Assimp 5.2 fails on most of them";
    if (says({"not supported", "unsupported", "not yet", "not implemented", "version", "schema"}))
        return std::format("it is a version of {0}, or uses a feature of it, that Assimp does not read{1}", extension,
                           detail);
    const bool ends_early =
        says({"end of file", "EOF", "too small", "unexpected end", "out of range"}) && extension != ".ter";
    return std::format("Assimp's {} reader cannot read it{}{}", extension,
                       ends_early ? "; it may be cut short or damaged" : "", detail);
}

} // namespace rigscope::assimp
