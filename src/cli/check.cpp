#include "base/files.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/many_files.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace rigscope::cli {
namespace {

namespace fs = std::filesystem;

struct Report {
    fs::path file;
    std::vector<Finding> findings;
    bool readable = true;
};

void check_file(const Arguments& arguments, Report& report) {
    const Result<Scene> scene = open_to_inspect(report.file, arguments);
    report.readable = scene.has_value();
    if (!scene) {
        report.findings = {{"unreadable", scene.error().message}};
        return;
    }
    std::set<SharedLibrary> seen;
    for (const Instance& instance : scene->instances) {
        if (seen.insert(instance.library).second)
            std::ranges::copy(check(instance, arguments.check), std::back_inserter(report.findings));
    }
}

/// A whole frame is a whole number, which a script can index with.
nlohmann::ordered_json frame_json(double frame) {
    if (std::abs(frame) < 1e15 && std::abs(frame - std::round(frame)) < 1e-3)
        return std::llround(frame);
    return frame;
}

nlohmann::ordered_json finding_json(const Finding& finding) {
    nlohmann::ordered_json json{{"severity", name_of(finding.severity)},
                                {"code", finding.code},
                                {"message", finding.message},
                                {"remedy", rule_for(finding.code).remedy}};
    if (finding.bone != none)
        json["bone"] = finding.bone;
    if (finding.moment) {
        json["clip"] = finding.moment->clip_name;
        json["frame"] = frame_json(finding.moment->frame);
        json["last_frame"] = frame_json(finding.moment->last_frame);
    }
    return json;
}

void print_json(std::span<const Report> reports) {
    auto files = nlohmann::ordered_json::array();
    for (const Report& report : reports) {
        auto findings = nlohmann::ordered_json::array();
        for (const Finding& finding : report.findings)
            findings.push_back(finding_json(finding));
        files.push_back({{"file", decode_path(report.file)}, {"findings", std::move(findings)}});
    }
    print(nlohmann::ordered_json{{"files", std::move(files)}}.dump(-1, ' ', false,
                                                                   nlohmann::ordered_json::error_handler_t::replace) +
          '\n');
}

void print_text(std::span<const Report> reports) {
    std::array<size_t, 3> counts{};
    for (const Report& report : reports) {
        print(report.findings.empty() ? "" : shown(report.file) + '\n');
        for (const Finding& finding : report.findings) {
            print(std::format("  {}: {} [{}]\n    {}\n", name_of(finding.severity), printable(finding.message),
                              finding.code, rule_for(finding.code).remedy));
            ++counts.at(static_cast<size_t>(finding.severity));
        }
    }
    print(std::format("{}: {}, {}, {}\n", counted(reports.size(), "file"), counted(counts[2], "error"),
                      counted(counts[1], "warning"), counted(counts[0], "note")));
}

} // namespace

Result<ExitStatus> run_check(const Arguments& arguments) {
    const Result<std::vector<fs::path>> files = files_named_by(arguments.files);
    if (!files)
        return fail(files.error());
    std::vector<Report> reports(files->size());
    work_on_each(reports.size(), "checked", [&](size_t i) {
        reports[i].file = (*files)[i];
        check_file(arguments, reports[i]);
    });
    if (arguments.json)
        print_json(reports);
    else
        print_text(reports);

    ExitStatus status = ExitStatus::Done;
    for (const Report& report : reports) {
        if (!report.readable)
            std::fputs(std::format("rigscope: {}\n", printable(report.findings[0].message)).c_str(), stderr);
        if (std::ranges::count(report.findings, Severity::Error, &Finding::severity) > 0)
            status = std::max(status, report.readable ? ExitStatus::Found : ExitStatus::Failed);
    }
    return status;
}

} // namespace rigscope::cli
