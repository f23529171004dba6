#include "cli/arguments.h"

#include "base/version.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "export/formats.h"

#include <CLI/CLI.hpp>

namespace rigscope::cli {
namespace {

constexpr const char* examples = R"(Examples:
  rigscope tank.fbx                                    open the window
  rigscope models/                                     browse a folder in the window
  rigscope info tank.fbx                               list the bones, meshes and clips
  rigscope pose tank.fbx --rotate turret_geo=y:45 --json
  rigscope pose dude.fbx --clip "Take 001" --frame 12 --frame 13
  rigscope render tank.fbx --rotate canon_geo=x:-20:world -o tank.png
  rigscope export dude.x -o dude.glb                   convert it, with every clip
  rigscope check models/ --max-bones 72                find what will break in a game
  rigscope diff old.fbx new.fbx                        say what changed
  rigscope run turn.txt                                do what the window can, from a script

`rigscope COMMAND --help` lists a command's options.
Exit status: 0 done; 1 `check` found an error, `diff` a difference, or `--strict` a warning;
2 bad arguments, or a file that cannot be read or written.)";

void add_pose_options(CLI::App& app, Arguments& arguments) {
    add_options(app, OptionGroup::Pose, arguments.options);
    add_options(app, OptionGroup::Time, arguments.options);
}

void add_run_command(CLI::App& app, Arguments& arguments) {
    CLI::App& run = *app.add_subcommand("run", "Run a script of operations, one a line");
    run.add_option("SCRIPT", arguments.files, "A text file, or - for standard input")->required()->type_name("");
    run.callback([&arguments] { arguments.command = Command::Run; });
    run.footer("Words are split and quoted as in a shell, # starts a comment, and paths are relative to the script." +
               operations_help());
}

void add_thumbnail_command(CLI::App& app, Arguments& arguments) {
    CLI::App& thumbnail = *app.add_subcommand("thumbnail", "Draw a small PNG picture for a file manager");
    thumbnail.add_option("FILE", arguments.files, "A model, or a scene (.rigscope)")->required()->type_name("");
    thumbnail.add_option("-o,--output", arguments.output, "The file to write into, whatever its name")
        ->required()
        ->type_name("OUT");
    thumbnail.add_option("--side", arguments.thumbnail_side, "The picture's width and height; 256 unless given")
        ->check(CLI::Range(1, 4096))
        ->type_name("PIXELS");
    thumbnail.callback([&arguments] { arguments.command = Command::Thumbnail; });
}

CLI::App& add_command(CLI::App& app, Command command, const std::string& name, const std::string& help,
                      const std::string& example, Arguments& arguments) {
    CLI::App& sub = *app.add_subcommand(name, help);
    sub.footer(std::format("Example:\n  rigscope {} {}", name, example));
    sub.add_option("FILE", arguments.files,
                   command == Command::Check || command == Command::Info ? "Models, or folders of them"
                   : command == Command::Diff                            ? "The old model, then the new"
                                                                         : "A model, or a scene (.rigscope)")
        ->required()
        ->type_name("");
    sub.callback([&arguments, command] { arguments.command = command; });
    add_options(sub, OptionGroup::Import, arguments.options);
    if (command == Command::Pose || command == Command::Render || command == Command::Export)
        add_pose_options(sub, arguments);
    return sub;
}

void describe(CLI::App& app, Arguments& arguments) {
    app.footer(examples);
    app.get_formatter()->column_width(38);
    app.require_subcommand(0, 1);
    app.set_version_flag("--version", std::format("rigscope {}", version()));
    app.add_option("FILE", arguments.files, "Models, one scene or one folder, to open in the window")->type_name("");
    add_options(app, OptionGroup::Import, arguments.options);
    add_pose_options(app, arguments);

    CLI::App& info = add_command(app, Command::Info, "info", "List a model's bones, meshes, clips and warnings",
                                 "tank.fbx --json", arguments);
    info.add_flag("--json", arguments.json, "Write JSON");

    CLI::App& pose = add_command(app, Command::Pose, "pose", "Print the bones' matrices, at one time or several",
                                 "tank.fbx --clip Patrol --time 0.5 --rotate turret_geo=y:45:world --json", arguments);
    pose.add_flag("--json", arguments.json, "Write JSON");
    pose.add_flag("--vertices", arguments.vertices, "Add the vertices' world positions");

    CLI::App& render =
        add_command(app, Command::Render, "render", "Draw the model to a PNG or GIF file, without a display",
                    "tank.fbx --clip Patrol --frame 30 -o tank.png", arguments);
    render.add_option("-o,--output", arguments.output, "The picture to write")->required()->type_name("OUT.png|.gif");
    add_options(render, OptionGroup::Picture, arguments.options);
    add_options(render, OptionGroup::Look, arguments.options);

    CLI::App& exporter = add_command(app, Command::Export, "export", "Write a model for an engine, or convert a folder",
                                     "tank.fbx --rotate turret_geo=y:45 -o tank.glb", arguments);
    exporter.add_option("-o,--output", arguments.output, "The file to write; with --format it is a folder")
        ->required()
        ->type_name("OUT");
    exporter.add_option("--format", arguments.format, "Convert files and folders, to one of " + export_extensions())
        ->type_name("EXTENSION");
    exporter.add_flag("--strict", arguments.strict, "Exit with status 1 if there is a warning");
    add_options(exporter, OptionGroup::Export, arguments.options);

    CLI::App& check = add_command(app, Command::Check, "check", "Find what will break in a game",
                                  "models/ --max-bones 72 --ignore odd-units --error loop-gap", arguments);
    check.add_flag("--json", arguments.json, "Write JSON");
    add_check_options(check, arguments.check);

    add_command(app, Command::Diff, "diff", "Say what changed between two exports", "old.fbx new.fbx", arguments)
        .add_flag("--json", arguments.json, "Write JSON");
    add_run_command(app, arguments);
    add_thumbnail_command(app, arguments);
}

} // namespace

Result<Arguments> parse_arguments(std::span<const std::string> words) {
    Arguments arguments;
    CLI::App app("Rigscope: view, pose and scrub rigged 3D models.", "rigscope");
    app.allow_windows_style_options(false); // or /models/tank.fbx would be one
    describe(app, arguments);
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend())); // CLI11 takes them from the back
    } catch (const CLI::CallForHelp&) {
        return Arguments{.command = Command::Print, .text = app.help()};
    } catch (const CLI::CallForVersion& request) {
        return Arguments{.command = Command::Print, .text = std::string(request.what()) + '\n'};
    } catch (const CLI::ParseError& error) {
        return fail("{} (see --help)", error.what());
    }
    const bool takes_any_number = arguments.command == Command::Window || arguments.command == Command::Check ||
                                  arguments.command == Command::Info || arguments.command == Command::Export;
    if (!takes_any_number && arguments.files.size() != (arguments.command == Command::Diff ? 2 : 1))
        return fail("give {}, after the command (see --help)",
                    arguments.command == Command::Diff ? "two files" : "one file");
    if (arguments.command != Command::Pose && calls_of(OptionGroup::Time, arguments.options).size() > 1)
        return fail("only `pose` takes more than one --time or --frame");
    if (arguments.command == Command::Run && !arguments.options.empty())
        return fail("--{} belongs in the script, without its dashes", arguments.options[0].name);
    return arguments;
}

} // namespace rigscope::cli
