#include "cli/options.h"

#include "base/text.h"
#include "os/path.h"
#include "session/operation.h"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace rigscope::cli {
namespace {

enum class Repeats : uint8_t {
    LastCounts,
    Each,
    EachInTurn, ///< and in the order given among the group's others of this kind, which come first
};

struct Flag {
    OptionGroup group;
    std::string_view name;
    Repeats repeats = Repeats::LastCounts;
};

constexpr std::array flags{
    Flag{OptionGroup::Import, "takes"},
    Flag{OptionGroup::Import, "animation", Repeats::Each},
    Flag{OptionGroup::Import, "retarget"},
    Flag{OptionGroup::Import, "importer"},
    Flag{OptionGroup::Import, "texture-dir", Repeats::Each},
    Flag{OptionGroup::Import, "ticks-per-second"},
    Flag{OptionGroup::Fix, "fixes", Repeats::Each},
    Flag{OptionGroup::Fix, "remove-mesh", Repeats::Each},
    Flag{OptionGroup::Fix, "remove-clip", Repeats::Each},
    Flag{OptionGroup::Fix, "up"},
    Flag{OptionGroup::Fix, "front"},
    Flag{OptionGroup::Fix, "metres"},
    Flag{OptionGroup::Fix, "scale"},
    Flag{OptionGroup::Fix, "height"},
    Flag{OptionGroup::Fix, "stand"},
    Flag{OptionGroup::Fix, "strip-prefix", Repeats::Each},
    Flag{OptionGroup::Fix, "rename-bones", Repeats::Each},
    Flag{OptionGroup::Fix, "rename-bone", Repeats::Each},
    Flag{OptionGroup::Fix, "number-twins"},
    Flag{OptionGroup::Fix, "rename-clips", Repeats::Each},
    Flag{OptionGroup::Fix, "rename-clip", Repeats::Each},
    Flag{OptionGroup::Fix, "four-weights"},
    Flag{OptionGroup::Fix, "texture", Repeats::Each},
    Flag{OptionGroup::Fix, "socket", Repeats::Each},
    Flag{OptionGroup::Fix, "pivot", Repeats::Each},
    Flag{OptionGroup::Fix, "remove-bone", Repeats::Each},
    Flag{OptionGroup::Fix, "remove-unused-bones"},
    Flag{OptionGroup::Pose, "arm-spacing"},
    Flag{OptionGroup::Pose, "foot-ik"},
    Flag{OptionGroup::Pose, "mirror", Repeats::Each},
    Flag{OptionGroup::Pose, "clip"},
    Flag{OptionGroup::Pose, "clip-index"},
    Flag{OptionGroup::Pose, "new-clip"},
    Flag{OptionGroup::Pose, "key", Repeats::Each},
    Flag{OptionGroup::Pose, "event", Repeats::Each},
    Flag{OptionGroup::Pose, "layer", Repeats::Each},
    Flag{OptionGroup::Pose, "rotate", Repeats::Each},
    Flag{OptionGroup::Pose, "spin", Repeats::Each},
    Flag{OptionGroup::Pose, "aim", Repeats::Each},
    Flag{OptionGroup::Pose, "aim-forward"},
    Flag{OptionGroup::Pose, "aim-up"},
    Flag{OptionGroup::Pose, "variant"},
    Flag{OptionGroup::Pose, "lod"},
    Flag{OptionGroup::Pose, "copies"},
    Flag{OptionGroup::Time, "time", Repeats::EachInTurn},
    Flag{OptionGroup::Time, "frame", Repeats::EachInTurn},
    Flag{OptionGroup::Look, "view", Repeats::EachInTurn},
    Flag{OptionGroup::Look, "yaw", Repeats::EachInTurn},
    Flag{OptionGroup::Look, "pitch", Repeats::EachInTurn},
    Flag{OptionGroup::Look, "orthographic"},
    Flag{OptionGroup::Look, "skeleton"},
    Flag{OptionGroup::Look, "onion-skins"},
    Flag{OptionGroup::Look, "wireframe"},
    Flag{OptionGroup::Look, "surface"},
    Flag{OptionGroup::Look, "environment"},
    Flag{OptionGroup::Look, "exposure"},
    Flag{OptionGroup::Look, "ground"},
    Flag{OptionGroup::Look, "focus"},
    Flag{OptionGroup::Look, "weights"},
    Flag{OptionGroup::Picture, "resolution"},
    Flag{OptionGroup::Picture, "transparent"},
    Flag{OptionGroup::Picture, "sequence"},
    Flag{OptionGroup::Picture, "sheet"},
    Flag{OptionGroup::Picture, "turntable"},
    Flag{OptionGroup::Picture, "frames"},
    Flag{OptionGroup::Picture, "sprites"},
    Flag{OptionGroup::Picture, "sprite-size"},
    Flag{OptionGroup::Picture, "zoom"},
    Flag{OptionGroup::Export, "preset"},
    Flag{OptionGroup::Export, "rest-pose"},
    Flag{OptionGroup::Export, "only-clip", Repeats::Each},
    Flag{OptionGroup::Export, "file-per-clip"},
    Flag{OptionGroup::Export, "no-meshes"},
    Flag{OptionGroup::Export, "root-motion"},
};

const char* heading_of(OptionGroup group) {
    if (group == OptionGroup::Fix)
        return "Fixes";
    return group == OptionGroup::Import                               ? "Import options"
           : group == OptionGroup::Pose || group == OptionGroup::Time ? "Pose options"
                                                                      : "Options";
}

/// An option with one value, handled where it stands so that the order of repeats is kept.
CLI::Option* add_value(CLI::App& app, const std::string& name, const std::string& value, const std::string& help,
                       const std::function<void(const std::string&)>& set) {
    return app.add_option_function<std::string>(name, set, help)->type_name(value)->trigger_on_parse();
}

/// A mistyped value is answered before any file is read.
void check_value(const Call& call) {
    if (const Result<BoundCall> bound = bind(call); !bound)
        throw CLI::ValidationError("--" + bound.error().message);
    // In a script 0 goes back to the default, which a flag has no use for.
    if ((call.name == "frames" && parse_number(call.words[0]) < 1) ||
        (call.name == "ticks-per-second" && parse_number(call.words[0]) == 0))
        throw CLI::ValidationError("--" + call.name, "it must be more than 0");
}

CLI::Option* add_flag(CLI::App& app, const Flag& flag, std::vector<Call>& given) {
    const Operation& operation = *find_operation(flag.name).value();
    const std::string name(flag.name);
    const std::string help = std::format("{}{}", operation.help, flag.repeats == Repeats::Each ? "; repeatable" : "");
    std::string value = operation.parameters.empty() ? "[on|off]" : operation.parameters[0];
    if (value == "[on|off]")
        return app.add_flag_callback("--" + name, [name, &given] { given.push_back({name}); }, help);

    if (value.starts_with('[')) // what a script may leave out
        value = value.substr(1, value.find_first_of(".]") - 1);
    const bool is_file = value == "FILE" || value == "FOLDER" || value == "SCENE";
    return add_value(app, "--" + name, value, help, [name, is_file, &given](const std::string& text) {
        if (text.empty() && (name == "takes" || name == "focus" || name == "weights"))
            return; // as an unset variable gives
        if (std::error_code error;
            name == "texture-dir" && !std::filesystem::is_directory(os::path_from_utf8(text), error))
            throw CLI::ValidationError("--" + name, std::format("'{}' is not a folder", text));
        check_value(given.emplace_back(call_of(name, is_file ? word_for_file(text) : text)));
    });
}

/// The flags hold for the aims of this command alone, where the operations would change a scene's own too.
void give_axes_to_aims(std::vector<Call>& calls) {
    const auto take_axis = [&](const char* name, const char* usual) {
        const auto found = std::ranges::find(calls, name, &Call::name);
        std::string axis = found == calls.end() ? usual : found->words[0];
        std::erase_if(calls, [&](const Call& call) { return call.name == name; });
        return axis;
    };
    const std::string forward = take_axis("aim-forward", "+z");
    const std::string up = take_axis("aim-up", "auto");
    for (Call& call : calls) {
        if (call.name == "aim")
            call.words.insert(call.words.end(), {forward, up});
    }
}

/// --up and --front are one turn: each speaks of the model as it was.
void join_up_and_front(std::vector<Call>& calls) {
    const auto up = std::ranges::find(calls, "up", &Call::name);
    const auto front = std::ranges::find(calls, "front", &Call::name);
    if (up == calls.end() || front == calls.end())
        return;
    up->words.push_back(front->words[0]);
    calls.erase(front);
}

} // namespace

std::string word_for_file(const std::string& argument) {
    return to_word(os::path_from_utf8(argument));
}

void add_options(CLI::App& app, OptionGroup group, std::vector<Call>& given) {
    for (const Flag& flag : flags) {
        if (flag.group == group)
            add_flag(app, flag, given)->group(heading_of(group));
    }
    if (group == OptionGroup::Import) // whatever reads a model can fix it
        add_options(app, OptionGroup::Fix, given);
    if (group == OptionGroup::Fix)
        app.get_option("--height")->excludes("--scale");
    if (group == OptionGroup::Pose)
        app.get_option("--clip-index")->excludes("--clip");
    if (group == OptionGroup::Picture)
        app.get_option("--sheet")->excludes("--sequence");
}

std::vector<Call> calls_of(OptionGroup group, std::span<const Call> given) {
    const auto flag_of = [](const Call& call) { return *std::ranges::find(flags, call.name, &Flag::name); };
    std::vector<Call> calls;
    std::ranges::copy_if(given, std::back_inserter(calls), [&](const Call& call) {
        return flag_of(call).group == group && flag_of(call).repeats == Repeats::EachInTurn;
    });
    for (const Flag& flag : flags) {
        if (flag.group != group || flag.repeats == Repeats::EachInTurn)
            continue;
        for (const Call& call : given) {
            if (call.name != flag.name)
                continue;
            if (flag.repeats == Repeats::LastCounts && !calls.empty() && calls.back().name == call.name)
                calls.pop_back();
            if (call.name == "only-clip" && !calls.empty() && calls.back().name == call.name) // one call names them all
                calls.back().words.push_back(call.words[0]);
            else
                calls.push_back(call);
        }
    }
    give_axes_to_aims(calls);
    join_up_and_front(calls);
    return calls;
}

std::vector<Call> calls_to_prepare(const Arguments& arguments) {
    std::vector<Call> calls = calls_of(OptionGroup::Import, arguments.options);
    Call& open = calls.emplace_back(Call{"open"});
    std::ranges::transform(arguments.files, std::back_inserter(open.words), word_for_file);
    for (const OptionGroup group : {OptionGroup::Fix, OptionGroup::Pose, OptionGroup::Time, OptionGroup::Look,
                                    OptionGroup::Picture, OptionGroup::Export}) {
        std::vector<Call> more = calls_of(group, arguments.options);
        if (group == OptionGroup::Time && more.size() > 1)
            more.resize(1);
        calls.insert(calls.end(), more.begin(), more.end());
    }
    return calls;
}

void add_check_options(CLI::App& app, CheckOptions& check) {
    std::vector<std::string> codes;
    std::string listing = "\n\nCodes:";
    for (const Rule& rule : rules()) {
        codes.emplace_back(rule.code);
        listing += std::format("\n  {:<24}{}", rule.code, name_of(rule.severity));
    }
    app.footer(app.get_footer() + listing);
    const auto add_codes = [&app, codes](const std::string& name, const char* help, std::set<std::string>& chosen) {
        add_value(app, name, "CODE,...", help, [name, codes, &chosen](const std::string& text) {
            for (const std::string_view code : split(text, ", ")) {
                if (std::ranges::count(codes, code) == 0)
                    throw CLI::ValidationError(name, std::format("there is no code '{}'; the nearest: '{}'", code,
                                                                 nearest_names(code, codes, 1)[0]));
                chosen.emplace(code);
            }
        });
    };
    add_codes("--ignore", "Leave these findings out; repeatable", check.ignored);
    add_codes("--error", "Count these findings as errors; repeatable", check.errors);
    add_value(app, "--max-bones", "N", "The most bones that the game allows; 256 by default",
              [&](const std::string& text) {
                  const double most = parse_number(text).value_or(0);
                  if (most < 1 || most > 1e9)
                      throw CLI::ValidationError("--max-bones",
                                                 std::format("'{}' is not a number from 1 to 1000000000", text));
                  check.max_bones = static_cast<size_t>(most);
              });
}

} // namespace rigscope::cli
