#include "base/files.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/many_files.h"
#include "cli/options.h"
#include "export/formats.h"
#include "os/path.h"
#include "session/model_files.h"

#include <algorithm>
#include <mutex>

namespace rigscope::cli {
namespace {

namespace fs = std::filesystem;

struct Conversion {
    fs::path input;
    fs::path output;
    std::optional<Error> error;
    std::vector<Outcome::Warning> warnings;
};

/// The same for two paths that are one file, here or where letter case does not count.
std::string identity_of(const fs::path& path) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(real_path(path), error);
    return to_lower(os::path_to_utf8(error ? full_path(path) : resolved));
}

bool lies_within(const fs::path& path, const fs::path& folder) {
    return identity_of(path).starts_with(os::path_to_utf8(os::path_from_utf8(identity_of(folder)) / ""));
}

/// IN/a/b.x becomes FOLDER/a/b.glb. An output folder within IN holds earlier results, and is not searched.
Result<std::vector<Conversion>> list_conversions(const Arguments& arguments, const std::string& extension) {
    const fs::path folder = os::path_from_utf8(arguments.output);
    std::vector<Conversion> conversions;
    std::set<fs::path> seen;
    for (const std::string& argument : arguments.files) {
        const fs::path given = os::path_from_utf8(argument);
        const Result<std::vector<fs::path>> files = files_named_by({&argument, 1});
        if (!files) {
            conversions.push_back({.input = given, .error = files.error()});
            continue;
        }
        const bool holds_folder = lies_within(folder, given) && !lies_within(given, folder);
        for (const fs::path& file : *files) {
            const fs::path below = file == given ? file.filename() : file.lexically_relative(given);
            if (!(holds_folder && lies_within(file, folder)) && seen.insert(full_path(file)).second)
                conversions.push_back({file, (folder / below).replace_extension(os::path_from_utf8(extension))});
        }
    }
    if (conversions.empty())
        return fail("{}: there are no models outside the output folder", shown(os::path_from_utf8(arguments.files[0])));
    return conversions;
}

/// Outputs that would be one file, or another input, keep their input's extension, and then get a number if need be.
void tell_outputs_apart(std::vector<Conversion>& conversions, const std::string& extension) {
    std::multiset<std::string> taken;
    for (const Conversion& conversion : conversions)
        taken.insert({identity_of(conversion.input), identity_of(conversion.output)});
    for (Conversion& conversion : conversions) {
        const std::string wanted = identity_of(conversion.output);
        if (conversion.error || taken.count(wanted) == 1 || wanted == identity_of(conversion.input))
            continue;
        const std::string name = os::path_to_utf8(conversion.input.filename());
        conversion.output.replace_filename(os::path_from_utf8(name + extension));
        for (int number = 2; taken.contains(identity_of(conversion.output)); ++number)
            conversion.output.replace_filename(os::path_from_utf8(std::format("{}-{}{}", name, number, extension)));
        taken.insert(identity_of(conversion.output));
    }
}

/// Keeps the files that come with an output, whose names are known only once it is made, from replacing an input or
/// another output.
class Claims {
public:
    explicit Claims(std::span<const Conversion> conversions) {
        for (const Conversion& conversion : conversions)
            owners_.emplace(identity_of(conversion.input), nullptr);
        for (const Conversion& conversion : conversions)
            owners_.emplace(identity_of(conversion.output), &conversion);
    }

    /// Also makes their folders.
    Result<> claim(const Conversion& conversion, std::span<const fs::path> files) {
        const std::scoped_lock lock(mutex_);
        for (const fs::path& file : files) {
            const Conversion* const owner = owners_.emplace(identity_of(file), &conversion).first->second;
            if (owner == nullptr)
                return fail("{}: this is an input; choose another folder", shown(file));
            if (owner != &conversion)
                return fail("{}: this name belongs to the output of {}", shown(file), shown(owner->input));
            if (std::error_code error; !fs::create_directories(file.parent_path(), error) && error)
                return fail("{}: {}", shown(file.parent_path()), to_lower(error.message()));
        }
        return {};
    }

private:
    std::mutex mutex_;
    std::map<std::string, const Conversion*> owners_; ///< null for an input
};

void convert(Arguments arguments, Claims& claims, Conversion& conversion) {
    if (conversion.error)
        return;
    arguments.files = {os::path_to_utf8(conversion.input)};
    Batch batch({}, [&](std::span<const fs::path> files) { return claims.claim(conversion, files); });
    try {
        const Result<> done =
            prepare(batch, arguments).and_then([&] { return batch.run(call_of("export", conversion.output)); });
        if (done)
            conversion.warnings = take_warnings(batch, arguments);
        else
            conversion.error = done.error();
    } catch (const std::exception& error) { // such as running out of memory, which must not stop the other files
        conversion.error = Error{error.what()};
    }
}

void print_failure(const Conversion& conversion) {
    const std::string& message = conversion.error->message;
    const std::string input = shown(conversion.input);
    const bool names_input = message.starts_with(input) || message.starts_with(shown(full_path(conversion.input)));
    std::fputs(std::format("rigscope: {}{}\n", names_input ? "" : input + ": ", printable(message)).c_str(), stderr);
}

const EnginePreset* preset_of(const Arguments& arguments) {
    const EnginePreset* preset = nullptr;
    for (const Call& call : arguments.options) {
        if (call.name == "preset" && !call.words.empty())
            preset = find_engine_preset(call.words[0]);
    }
    return preset;
}

Result<ExitStatus> export_to_folder(const Arguments& arguments) {
    const std::string extension =
        to_lower(arguments.format.starts_with('.') ? arguments.format : '.' + arguments.format);
    if (find_export_format(extension) == nullptr)
        return fail("--format: '{}' is none of {}", printable(arguments.format), export_extensions());
    if (const Result<> fits = check_preset(preset_of(arguments), extension); !fits)
        return fail("--format: {}", fits.error().message);
    if (std::error_code error; fs::exists(os::path_from_utf8(arguments.output), error) &&
                               !fs::is_directory(os::path_from_utf8(arguments.output), error))
        return fail("{}: with --format the output must be a folder", printable(arguments.output));
    Result<std::vector<Conversion>> listed = list_conversions(arguments, extension);
    if (!listed)
        return fail(listed.error());
    std::vector<Conversion>& conversions = *listed;
    tell_outputs_apart(conversions, extension);

    Claims claims(conversions);
    work_on_each(conversions.size(), "exported", [&](size_t i) { convert(arguments, claims, conversions[i]); });
    for (const Conversion& conversion : conversions)
        std::ranges::for_each(conversion.warnings, print_warning);

    size_t failed = 0;
    bool warned = false;
    for (const Conversion& conversion : conversions) {
        warned |= !conversion.warnings.empty();
        if (conversion.error) {
            print_failure(conversion);
            ++failed;
        }
    }
    if (failed > 0)
        return fail("{} of {} could not be exported", failed, counted(conversions.size(), "file"));
    return arguments.strict && warned ? ExitStatus::Found : ExitStatus::Done;
}

} // namespace

Result<ExitStatus> run_export(const Arguments& arguments) {
    if (!arguments.format.empty())
        return export_to_folder(arguments);
    if (arguments.files.size() > 1 || is_a_folder(os::path_from_utf8(arguments.files[0]))) {
        const EnginePreset* const preset = preset_of(arguments);
        if (preset == nullptr)
            return fail("give one file, or add --format to export several into a folder (see --help)");
        Arguments with_format = arguments;
        with_format.format = preset->extension;
        return export_to_folder(with_format);
    }
    Batch batch;
    return prepare(batch, arguments)
        .and_then([&] { return batch.run(call_of("export", word_for_file(arguments.output))); })
        .transform([&] {
            const std::vector<Outcome::Warning> warnings = take_warnings(batch, arguments);
            std::ranges::for_each(warnings, print_warning);
            return arguments.strict && !warnings.empty() ? ExitStatus::Found : ExitStatus::Done;
        });
}

} // namespace rigscope::cli
