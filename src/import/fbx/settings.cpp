#include "base/text.h"
#include "import/fbx/conversion.h"
#include "import/parsing.h"

#include <cmath>
#include <format>

namespace rigscope::fbx {
namespace {

/// Zero where the file does not say.
double frame_rate_of(const Record& root, const Properties& settings) {
    const Record& stated = root["Version5"]["Settings"]["FrameRate"];
    if (const double rate = parse_number(trim(stated.text())).value_or(stated.number()); rate > 0)
        return rate;
    constexpr int custom = 14;
    constexpr double ntsc = 1000.0 / 1001;
    constexpr std::array<double, 19> by_time_mode{0,  120, 100,  60,        50, 48, 30, 30,        30 * ntsc, 30 * ntsc,
                                                  25, 24,  1000, 24 * ntsc, 0,  96, 72, 60 * ntsc, 120 * ntsc};
    const uint32_t mode = to_index(settings.number("TimeMode", 0));
    if (mode == custom)
        return settings.number("CustomFrameRate", 0);
    return mode < by_time_mode.size() ? by_time_mode.at(mode) : 0;
}

double ticks_per_second_of(const Record& header) {
    constexpr double classic_definition = 127; // the SDK from 2019.5 on can count time in another unit
    const double definition = header["OtherFlags"]["TCDefinition"].number(0, classic_definition);
    return header["FBXHeaderVersion"].number() >= 1004 && definition != classic_definition ? 141'120'000
                                                                                           : 46'186'158'000;
}

std::string date_of(const Record& stamp) {
    if (!stamp)
        return "";
    const auto part = [&](const char* name) { return to_integer(stamp[name].number()); };
    return std::format("{:04}-{:02}-{:02} {:02}:{:02}", part("Year"), part("Month"), part("Day"), part("Hour"),
                       part("Minute"));
}

std::vector<FileFact> facts_of(const Tree& tree) {
    const Record& header = tree.root["FBXHeaderExtension"];
    const Record& info = header["SceneInfo"] ? header["SceneInfo"] : tree.root["Objects"]["SceneInfo"];
    const Properties properties(info);
    const std::string program(trim(std::format("{} {}", properties.text("Original|ApplicationName"),
                                               properties.text("Original|ApplicationVersion"))));
    const std::string creator =
        tree.unescaped(header["Creator"] ? header["Creator"].text() : tree.root["Creator"].text());

    std::vector<FileFact> facts{{"Project", tree.unescaped(properties.text("Original|ApplicationActiveProject"))}};
    for (const char* label : {"Title", "Subject", "Author", "Comment"})
        facts.push_back({label, tree.unescaped(info["MetaData"][label].text())});
    facts.push_back({"Date", date_of(header["CreationTimeStamp"])});
    facts.push_back({"Program", program.empty() ? creator : program});
    facts.push_back({"Exporter", program.empty() ? "" : creator});
    std::erase_if(facts, [](const FileFact& fact) { return fact.value.empty(); });
    return facts;
}

std::optional<SignedAxis> stated_axis(const Properties& settings, const std::string& name) {
    const uint32_t axis = to_index(settings.number(name, -1));
    if (axis > 2)
        return std::nullopt;
    return static_cast<SignedAxis>(axis + (settings.number(name + "Sign", 1) < 0 ? 3 : 0));
}

} // namespace

void convert_settings(Conversion& conversion) {
    const Tree& tree = conversion.document.tree();
    const Properties settings(tree.root["GlobalSettings"] ? tree.root["GlobalSettings"]
                                                          : tree.root["Objects"]["GlobalSettings"]);
    const double centimeters = settings.number("UnitScaleFactor", 1);
    conversion.draft.source = {.format = "FBX",
                               .format_version = std::to_string(tree.version),
                               .reader = "rigscope",
                               .up = stated_axis(settings, "UpAxis").value_or(UpAxis::PlusY),
                               .meters_per_unit =
                                   centimeters > 0 && std::isfinite(centimeters) ? centimeters / 100 : 0.01,
                               .facts = facts_of(tree)};
    conversion.draft.state_front(stated_axis(settings, "FrontAxis"), stated_axis(settings, "CoordAxis"));
    conversion.frame_rate = frame_rate_of(tree.root, settings);
    conversion.ticks_per_second = ticks_per_second_of(tree.root["FBXHeaderExtension"]);
}

} // namespace rigscope::fbx
