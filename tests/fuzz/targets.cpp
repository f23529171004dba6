#include "targets.h"

#include "base/encoding.h"
#include "document/scene_file.h"
#include "image/bmp.h"
#include "image/dds.h"
#include "import/assimp/pmx.h"
#include "import/bvh/reader.h"
#include "import/collada/reader.h"
#include "import/fbx/reader.h"
#include "import/finish/finish.h"
#include "import/gltf/reader.h"
#include "import/iqm/reader.h"
#include "import/md2/reader.h"
#include "import/md5/reader.h"
#include "import/read_error.h"
#include "import/smd/reader.h"
#include "import/x/clean_text.h"
#include "import/x/container.h"
#include "import/x/repair.h"
#include "import/xsi/reader.h"
#include "pose/deform.h"
#include "scene/evaluate.h"
#include "session/operation.h"
#include "session/script.h"

#include <stdexcept>

namespace rigscope::fuzz {
namespace {

constexpr const char* nowhere = "/nonexistent/fuzz/model";

void finish_and_pose(Draft draft) {
    const auto model = std::make_shared<const Model>(finish(std::move(draft), nowhere, {}, {}));
    Scene scene{.clock = {0.3}};
    add_instance(scene, make_instance({}, model)).setup.program.clip = model->clips.empty() ? none : 0;
    outline_points(*model, evaluate(scene)[0]);
}

const SharedModel& robot() {
    static const auto model =
        std::make_shared<const Model>(import_model(RIGSCOPE_SOURCE_DIR "/assets/samples/robot.fbx").value());
    return model;
}

void read_gltf(std::string_view bytes) {
    if (std::optional<Draft> draft = gltf::read(std::string(bytes), nowhere))
        finish_and_pose(std::move(*draft));
}

void read_x(std::string_view bytes) {
    blocks::Block file = x::parse(bytes);
    x::Findings findings = x::repair(file);
    x::restored(x::clean_text(file, findings.warnings));
}

void read_pmx_morphs(std::string_view bytes) {
    Draft draft{.meshes = {DraftMesh{}}};
    assimp::complete_pmx(bytes, draft);
}

void read_takes(std::string_view bytes) {
    const std::string text = decode_text_file(std::string(bytes));
    make_library(robot(), {{.text = text}});
    merged_takes(text, plain_takes(text, robot()->bones), with_cut(text, {"New", 0, 1}, "Walk"));
    for (const Cut& cut : parse_takes(text).cuts)
        without_cut(with_cut(text, cut, "Walk"), cut);
}

/// Whatever opens must be saved in a form that opens again.
void read_scene(std::string_view bytes) {
    const auto open = [](std::string_view text) {
        return parse_scene(text, nowhere).and_then([](SceneDraft draft) {
            LoadedModels models;
            for (InstanceFiles& files : draft.instances)
                files.takes.clear();
            for (const ModelFile& file : models_needed(draft))
                models.emplace_back(file, robot());
            return build_scene(draft, models);
        });
    };
    if (const Result<BuiltScene> built = open(bytes)) {
        evaluate(built->scene);
        if (const Result<BuiltScene> again = open(scene_text(built->scene, "")); !again)
            throw std::logic_error(again.error().message);
    }
}

/// The calls are read but not run, since they could write anywhere.
void read_script(std::string_view bytes) {
    ScriptReader reader(bytes, nowhere);
    while (const std::optional<Call> call = reader.next().value_or(std::nullopt)) {
        std::ignore = bind(*call);
        if (ScriptReader(line_for(*call), nowhere).next().value() != call)
            throw std::logic_error("a call does not read back: " + line_for(*call));
    }
}

} // namespace

void run_target(std::string_view name, std::string_view bytes) {
    try {
        if (name == "fbx")
            finish_and_pose(fbx::read(bytes));
        else if (name == "xsi")
            finish_and_pose(xsi::read(bytes));
        else if (name == "bvh")
            finish_and_pose(bvh::read(bytes));
        else if (name == "dae")
            finish_and_pose(collada::read(bytes));
        else if (name == "iqm")
            finish_and_pose(iqm::read(bytes, nowhere));
        else if (name == "md5")
            finish_and_pose(md5::read(bytes, nowhere));
        else if (name == "smd")
            finish_and_pose(smd::read(bytes, nowhere));
        else if (name == "gltf")
            read_gltf(bytes);
        else if (name == "x")
            read_x(bytes);
        else if (name == "dds")
            std::ignore = decode_dds(bytes);
        else if (name == "md2")
            finish_and_pose(md2::read(bytes));
        else if (name == "pmx")
            read_pmx_morphs(bytes);
        else if (name == "bmp")
            std::ignore = decode_run_length_bmp(bytes);
        else if (name == "takes")
            read_takes(bytes);
        else if (name == "scene")
            read_scene(bytes);
        else if (name == "script")
            read_script(bytes);
        else
            throw std::invalid_argument(std::format("no parser is called '{}'", name));
    } catch (const ReadError&) { // a refusal is a right answer
    }
}

} // namespace rigscope::fuzz
