"""The libraries as another project uses them: installed, or fetched from a git URL."""

import os
import re
import shutil
import subprocess

from support import PROGRAM, ROOT, SAMPLES, ProgramTest, linux_only, run_json


@linux_only("test_windows tries the Windows downloads")
class InstallTest(ProgramTest):
    def test_each_public_header_compiles_with_the_target_that_it_names(self):
        self.call("cmake", "--install", PROGRAM.parent, "--prefix", self.folder / "prefix")
        lists = "cmake_minimum_required(VERSION 4.4)\nproject(headers CXX)\nfind_package(rigscope REQUIRED)\n"
        headers = sorted((self.folder / "prefix/include/rigscope").glob("*.h"))
        self.assertEqual([path.name for path in headers], sorted(os.listdir(ROOT / "include/rigscope")))
        for header in headers:
            target = re.search(r"Link (rigscope::\w+)|$", header.read_text())[1] or "rigscope::model"
            self.write(f"{header.stem}.cpp", f"#include <rigscope/{header.name}>\n")
            lists += f"add_library({header.stem}_h {header.stem}.cpp)\n"
            lists += f"target_link_libraries({header.stem}_h {target})\n"
        self.write("game.cpp", """#include <rigscope/session.h>
            int main(int, char** argv) {
                rigscope::Session session;
                return session.run(rigscope::call_of("open", argv[1])).result &&
                       session.run(rigscope::call_of("save", "out.rigscope")).result ? 0 : 1;
            }""")
        self.write("CMakeLists.txt", lists + "add_executable(game game.cpp)\n"
                                             "target_link_libraries(game rigscope::session)\n")
        self.call("cmake", "-B", "built", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.folder / 'prefix'}")
        self.call("cmake", "--build", "built")
        self.call("built/game", SAMPLES / "door.fbx")
        self.assertEqual(len(run_json("info", self.folder / "out.rigscope")["bones"]), 4)

    def test_a_game_poses_what_the_program_does(self):
        self.call("cmake", "--install", PROGRAM.parent, "--prefix", self.folder / "prefix")
        self.call("cmake", "-S", ROOT / "examples/pose_in_game", "-B", "game", "-G", "Ninja",
                  f"-DCMAKE_PREFIX_PATH={self.folder / 'prefix'}")
        self.call("cmake", "--build", "game")
        scene = SAMPLES / "golem.rigscope"
        lines = self.call("game/pose_in_game", scene, 1.5).splitlines()
        bones = run_json("pose", scene, "--time", 1.5)["poses"][0]["bones"]
        self.assertEqual([line.split()[0] for line in lines], [bone["name"] for bone in bones])
        for line, bone in zip(lines, bones):
            self.assert_near([float(word) for word in line.split()[1:]], bone["world"][12:15], 1e-2)

    def test_a_game_fetches_the_libraries_from_a_git_url(self):
        repository = self.folder / "repository"
        for name in ("cmake", "include", "src", "third_party"):
            shutil.copytree(ROOT / name, repository / name)
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        self.call(*git, "init", "--initial-branch=main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "--no-gpg-sign", "--message=Copy the working tree")
        # The example, with a game that links only the lower layers. The others are configured, but not compiled again.
        lists = (ROOT / "examples/pose_in_game/CMakeLists.txt").read_text()
        self.write("CMakeLists.txt", lists.replace("rigscope::document", "rigscope::pose"))
        self.write("main.cpp", """#include <rigscope/pose.h>
            #include <print>
            int main() {
                rigscope::Model model;
                model.bones.resize(1);
                model.bones[0].subtree_end = 1;
                model.bones[0].rest.translation.y = 3;
                std::println("{}", rigscope::rest_pose(model).world.bone_to_world[0][3].y);
            }""")
        self.call("cmake", "-B", "game", "-G", "Ninja", "-DCMAKE_UNITY_BUILD=ON",
                  f"-DRIGSCOPE_GIT_URL={repository.as_uri()}")
        self.call("cmake", "--build", "game", "--target", "pose_in_game")
        self.assertEqual(self.call("game/pose_in_game"), "3\n")

    def test_an_older_compiler_is_refused_by_name(self):
        compiler = shutil.which("g++-12") or self.skipTest("GCC 12 is not installed")
        result = subprocess.run(["cmake", "-S", ROOT, "-B", self.folder, f"-DCMAKE_CXX_COMPILER={compiler}"],
                                capture_output=True, text=True)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn(f"requires GCC 16 or later, but {compiler} is version 12", " ".join(result.stderr.split()))
