#include "base/files.h"
#include "support/arbitrary.h"
#include "support/fbx_binary.h"
#include "support/gltf_file.h"
#include "support/models.h"
#include "targets.h"

namespace rigscope {
namespace {

void expect_survival(std::string_view parser, std::string bytes) {
    for (int changes = 1 + any_index(4); changes > 0; --changes)
        bytes[any_index(bytes.size())] = bytes[any_index(bytes.size())];
    EXPECT_NO_THROW(fuzz::run_target(parser, bytes));
}

RC_GTEST_PROP(DamagedFiles, AreReadOrRefusedByEveryParser, ()) {
    expect_survival("fbx", data_file("turret-6100.fbx"));
    expect_survival("fbx", binary_fbx(data_file("turret-7400.fbx"), {}));
    expect_survival("gltf", data_file("pennant.gltf"));
    expect_survival("gltf", GltfFile().glb());
    expect_survival("xsi", data_file("flag-0600.xsi"));
    expect_survival("x", data_file("door.x"));
    expect_survival("bvh", data_file("leg.bvh"));
    expect_survival("dae", data_file("sail.dae"));
    expect_survival("iqm", data_file("crane.iqm"));
    expect_survival("md5", data_file("crane.md5mesh"));
    expect_survival("md5", data_file("crane.md5anim"));
    expect_survival("smd", data_file("crane.smd"));
    expect_survival("takes", read_file(sample_path("robot.takes.def")).value());
    expect_survival("scene", data_file("scene-v1.rigscope"));
    expect_survival("script", "open 'a b.x' # first\nrotate \"#1\"=y:45:world\nset position=1,2,3 \\\n name=a\\ b\n");
}

} // namespace
} // namespace rigscope
