#include "inspect/diff.h"

#include "base/text.h"
#include "cli/commands.h"
#include "os/path.h"

#include <nlohmann/json.hpp>

#include <future>

namespace rigscope::cli {
namespace {

void print_differences_json(std::span<const Difference> differences) {
    auto list = nlohmann::ordered_json::array();
    for (const Difference& difference : differences) {
        nlohmann::ordered_json json{{"kind", difference.kind}, {"message", difference.message}};
        if (!difference.bone.empty())
            json["bone"] = difference.bone;
        if (difference.frame)
            json["frame"] = *difference.frame;
        list.push_back(std::move(json));
    }
    print(nlohmann::ordered_json{{"differences", std::move(list)}}.dump(
              -1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) +
          '\n');
}

void print_differences_text(std::span<const Difference> differences) {
    if (differences.empty())
        print("The models do not differ.\n");
    for (const Difference& difference : differences)
        print(printable(difference.message) + '\n');
}

} // namespace

Result<ExitStatus> run_diff(const Arguments& arguments) {
    const auto open = [&](size_t i) { return open_to_inspect(os::path_from_utf8(arguments.files[i]), arguments); };
    auto loading = std::async(std::launch::async, [&] { return open(1); });
    const Result<Scene> before = open(0);
    const Result<Scene> after = loading.get();
    if (!before || !after)
        return fail((before ? after : before).error());

    const std::vector<Difference> differences = diff(*before->active_instance(), *after->active_instance());
    if (arguments.json)
        print_differences_json(differences);
    else
        print_differences_text(differences);
    return differences.empty() ? ExitStatus::Done : ExitStatus::Found;
}

} // namespace rigscope::cli
