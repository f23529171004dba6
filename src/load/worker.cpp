#include "load/worker.h"

#include "base/files.h"
#include "base/text.h"
#include "load/transfer.h"
#include "os/limits.h"
#include "os/memory.h"
#include "os/path.h"
#include "os/terminal.h"

#include <algorithm>
#include <array>
#include <cstdio>

namespace rigscope {
namespace {

constexpr size_t fixed_argument_count = 4;
constexpr std::array<std::string_view, 3> image_check_names{"every", "deciding", "no-pixels"};

/// A reader that runs this long without finishing a piece of its work is stuck: sound files take a small part of it.
void renew_time_limit(uint64_t input_bytes) {
#ifdef __SANITIZE_ADDRESS__
    constexpr int slowness = 10; // of an unoptimised build under the sanitizers
#else
    constexpr int slowness = 1;
#endif
    os::limit_processor_time(slowness * std::chrono::seconds(7 + (input_bytes >> 20U) / 2));
}

uint64_t size_or_zero(const std::filesystem::path& path) {
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(path, error);
    return error ? 0 : size;
}

} // namespace

std::vector<std::string> worker_arguments(const std::filesystem::path& path, const ImportOptions& options,
                                          ImageCheck image_check) {
    std::vector<std::string> arguments{os::path_to_utf8(path), options.importer == Importer::Assimp ? "assimp" : "auto",
                                       std::format("{}", options.ticks_per_second),
                                       std::string(image_check_names.at(static_cast<size_t>(image_check)))};
    arguments.insert(arguments.end(), options.texture_folders.begin(), options.texture_folders.end());
    return arguments;
}

int run_worker(std::span<const std::string> arguments) {
    if (arguments.size() < fixed_argument_count)
        return 2;
    const std::filesystem::path path = os::path_from_utf8(arguments[0]);
    const ImportOptions options{.importer = arguments[1] == "assimp" ? Importer::Assimp : Importer::Auto,
                                .texture_folders = {arguments.begin() + fixed_argument_count, arguments.end()},
                                .ticks_per_second = parse_number(arguments[2]).value_or(0)};
    Deferral deferral = usual_deferral;
    deferral.image_check =
        static_cast<ImageCheck>(std::ranges::find(image_check_names, arguments[3]) - image_check_names.begin());
    // Some of Assimp's readers print, which must not reach the stream.
    std::FILE* const output = os::take_standard_output();
    if (output == nullptr)
        return 2;
    static std::array<char, size_t{64} << 10U> buffer;
    std::setvbuf(output, buffer.data(), _IOFBF, buffer.size());
    const auto send = [&](std::string_view bytes) {
        if (!bytes.empty())
            std::fwrite(bytes.data(), 1, bytes.size(), output);
    };
    const auto begin = [&](WorkerMessage message) { std::fputc(static_cast<char>(message), output); };

    const auto send_error = [&](const Error& error) {
        begin(WorkerMessage::Error);
        send(printable(error.message) + '\n');
        std::fflush(output);
    };
    uint64_t input_bytes = 0;
    const auto allow_for = [&](uint64_t bytes) { renew_time_limit(input_bytes += bytes); };
    const auto renew = [&] { renew_time_limit(input_bytes); };
    const auto enter_stage = [&](ImportStage stage) {
        if (stage == ImportStage::Reading)
            allow_for(size_or_zero(path));
        else if (stage == ImportStage::Textures) // a small model may name any amount of them
            os::lift_processor_time_limit();
        else
            renew();
        begin(WorkerMessage::Stage);
        std::fputc(static_cast<char>(stage), output);
        std::fflush(output);
    };

    os::forbid_crash_dumps();
    os::limit_memory_to_half();
    os::keep_freed_memory();
    const Result<Model> model = import_model(path, options, {enter_stage, send_error, allow_for, renew}, deferral);
    if (model) {
        begin(WorkerMessage::Model);
        send_model(*model, send);
    } else {
        send_error(model.error());
        begin(WorkerMessage::End);
    }
    // Before the model is freed, which the other process need not wait for.
    return std::fclose(output) == 0 ? 0 : 2;
}

} // namespace rigscope
