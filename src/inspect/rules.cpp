#include "inspect/finding.h"
#include <algorithm>

namespace rigscope {
namespace {

constexpr auto table = std::to_array<Rule>({
    {"unreadable", Severity::Error, "Export the file again."},
    {"texture-missing", Severity::Error, "Ship the texture beside the model, or export with relative paths."},
    {"texture-unreadable", Severity::Error, "Save the image again, as PNG."},
    {"takes-invalid", Severity::Error, "Mend that line of the takes.def."},
    {"too-many-bones", Severity::Error, "Remove helper bones, split the model, or raise --max-bones."},
    {"duplicate-bone-name", Severity::Warning, "Rename them: engines find bones and channels by name."},
    {"channel-without-bone", Severity::Warning, "Export the bones together with their animation."},
    {"missing-bone", Severity::Warning, "Export the whole skeleton together with the mesh."},
    {"weights-not-normalized", Severity::Warning, "Normalise the weights before exporting."},
    {"unweighted-vertices", Severity::Warning, "Weight them: many engines collapse them to the origin."},
    {"too-many-influences", Severity::Warning, "Prune the skin to four influences a vertex, and normalise it."},
    {"zero-scale", Severity::Warning, "Hide the part another way: a zero scale has no inverse."},
    {"mirrored-scale", Severity::Warning, "Freeze the transform: a mirror turns faces inside out."},
    {"non-uniform-scale", Severity::Warning,
     "Freeze the scale: engines that keep no shear will pose its children wrongly."},
    {"loop-gap", Severity::Warning, "Copy the first frame's keys to the last frame."},
    {"motion-pop", Severity::Warning, "Smooth the bone over that frame, or mend its key."},
    {"foot-slide", Severity::Warning, "Pin the foot, or match the root's travel to the stride."},
    {"stray-weight", Severity::Warning, "Take that bone's weight off the vertex, and normalise it."},
    {"lying-down", Severity::Warning, "Stand it up with --up and --front, or export it with the right up axis."},
    {"fix-left-out", Severity::Warning, "Take the fix away, or give the model back what it names."},
    {"takes-unreadable", Severity::Warning, "Save the takes.def as plain text that can be opened, or remove it."},
    {"takes-clamped", Severity::Warning, "Keep the range within the take."},
    {"takes-duplicate", Severity::Warning, "Give the clip another name."},
    {"unmatched-bones", Severity::Warning, "Rename the bones, or pair them on the Clips tab."},
    {"no-humanoid", Severity::Warning, "Set the missing joints on the Body tab."},
    {"other-skeleton", Severity::Warning, "Set the fit to Automatic on the Body tab."},
    {"joint-lost", Severity::Warning, "Choose the joint again on the Body tab."},
    {"no-clips", Severity::Warning, "Export the file with its animation."},
    {"assimp-fallback", Severity::Warning, "Export the file again."},
    {"bad-index", Severity::Warning, "Clean up the mesh and export it again."},
    {"bad-range", Severity::Warning, "Set the take's range and export it again."},
    {"cut-short", Severity::Warning, "Copy or export the file again."},
    {"not-finite", Severity::Warning, "Find what is not a number in the authoring tool, and export again."},
    {"parent-cycle", Severity::Warning, "Export the file again."},
    {"far-pivot", Severity::Note, "If it should turn about itself, move the pivot onto the mesh."},
    {"unweighted-bone", Severity::Note,
     "If the game needs them, give each a tiny weight or tell its importer to keep them."},
    {"unkeyed-bone", Severity::Note, "If the game needs them, set one key on each."},
    {"odd-units", Severity::Note, "Export in metres or centimetres, at the model's real size."},
    {"odd-up-axis", Severity::Note, "Export with y up, or turn the model on import."},
    {"tick-rate-inferred", Severity::Note, "State the rate in the file; in .X, add AnimTicksPerSecond."},
    {"curve-approximated", Severity::Note, "Bake the animation before exporting."},
    {"unknown-template", Severity::Note, "Convert what the game needs to meshes and keys."},
    {"not-read", Severity::Note, "Convert what the game needs to meshes and keys."},
});

} // namespace

std::string_view name_of(Severity severity) {
    return std::array{"note", "warning", "error"}.at(static_cast<size_t>(severity));
}

std::span<const Rule> rules() {
    return table;
}

const Rule& rule_for(std::string_view code) {
    static constexpr Rule general{"", Severity::Warning, "Export the file again."};
    const auto* const found = std::ranges::find(table, code, &Rule::code);
    return found == table.end() ? general : *found;
}

void apply_options(const CheckOptions& options, std::vector<Finding>& findings) {
    std::erase_if(findings, [&](const Finding& finding) { return options.ignored.contains(finding.code); });
    for (Finding& finding : findings)
        finding.severity = options.errors.contains(finding.code) ? Severity::Error : finding.severity;
    std::ranges::stable_sort(findings, std::greater(), &Finding::severity);
}

} // namespace rigscope
