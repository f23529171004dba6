"""info and pose, and what every command does with bad input."""

import json
import os
import signal
import subprocess
from pathlib import Path

from support import (CANNON, DATA, PROGRAM, ROBOT, SAMPLES, TANK, TURRET, ProgramTest, linux_only,
                     run, run_json, x_file, x_frame)


class InfoTest(ProgramTest):
    def test_the_tank_has_the_xna_hierarchy_in_both_formats(self):
        for path in (TANK, SAMPLES / "tank.x"):
            info = run_json("info", path)
            self.assertEqual([bone["parent"] for bone in info["bones"]], [-1, 0, 1, 1, 3, 0, 5, 5, 7, 0, 9, 9])
            self.assertEqual([bone["name"] for bone in info["bones"][9:]], ["turret_geo", "canon_geo", "hatch_geo"])
            self.assertEqual([(clip["name"], clip["duration"]) for clip in info["clips"]], [("Patrol", 4)])
            self.assertTrue(info["textures"] and all(texture["found"] for texture in info["textures"]))
            self.assertEqual(info["warnings"], [])

    def test_it_is_readable_without_json(self):
        text = run("info", DATA / "turret-6100.fbx").stdout.decode()
        for line in ("FBX 6100, +z up, 1 m a unit, 4 triangles", '1    gun "A"  [joint]', "frames 24 to 72 at 24"):
            self.assertIn(line, text)

    def test_other_formats_open(self):
        obj = run_json("info", self.write("a.obj", "o quad\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n"))
        self.assertEqual((obj["format"], obj["triangles"], obj["bones"][0]["name"]), ("OBJ", 2, "quad"))
        bvh = self.write("a.bvh", """HIERARCHY ROOT hips { OFFSET 0 0 0
            CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation End Site { OFFSET 0 1 0 } }
            MOTION Frames: 2 Frame Time: 0.5  0 0 0 0 0 0  4 0 0 0 0 0\n""")
        pose = run_json("pose", bvh, "--clip-index", 0, "--time", 0.25)["poses"][0]
        self.assert_near(pose["bones"][0]["world"][12:15], [2, 0, 0])

    def test_odd_names_stay_text(self):
        path = self.write("100%s.x", x_file(x_frame(b"a%s%n") + x_frame(b'T\xfcr"\\')))
        self.assertEqual([bone["name"] for bone in run_json("info", path)["bones"]], ["a%s%n", 'Tür"\\'])
        self.assertIn("a%s%n", run("pose", path, "--rotate", "a%s%n=x:1").stdout.decode())

    @linux_only("arguments on Windows are always Unicode")
    def test_only_paths_may_hold_bytes_that_are_not_utf8(self):
        path = self.write(os.fsdecode(b"T\xfcr.x"), x_file(x_frame(b"T\xfcr")))
        self.assertEqual(run_json("pose", path, "--rotate", "Tür=x:1")["poses"][0]["bones"][0]["name"], "Tür")
        self.assertEqual(json.loads(run("check", path, "--json").stdout)["files"][0]["file"], f"{self.folder}/Tür.x")
        refused = run("pose", path, "--rotate", os.fsdecode(b"T\xfcr=x:1"))
        self.assert_refused(refused, r"'T\xFCr=x:1' is not valid UTF-8")

    def test_help_and_version(self):
        self.assertRegex(run("--version").stdout.decode(), r"^rigscope \d+\.\d+\.\d+\n$")
        for command in ((), ("info",), ("pose",), ("render",)):
            self.assertIn("Example", run(*command, "--help").stdout.decode())


class PoseTest(ProgramTest):
    def test_a_turret_carries_its_cannon(self):
        bones = run_json("pose", TANK, "--rotate", "turret_geo=y:90")["poses"][0]["bones"]
        self.assert_near(bones[TURRET]["pivot"], [0, 1.65, 0])
        self.assert_near(bones[CANNON]["world"][8:15], [1, 0, 0, 0, 0.85, 2.1, 0])
        self.assert_near(bones[CANNON]["local"][12:15], [0, 0.45, 0.85])

    def test_frames_count_as_the_file_does(self):
        poses = run_json("pose", DATA / "turret-7400.fbx", "--clip", "Spin", "--frame", 36, "--time", 0)["poses"]
        self.assertEqual([pose["time"] for pose in poses], [0.5, 0])
        self.assert_near(poses[0]["bones"][1]["world"][12:15], [10, 4, 0], 1e-3)

    def test_every_reader_gives_the_samples_one_motion(self):
        def reach(path, *options):
            pose = run_json("pose", path, "--clip-index", 0, "--time", 0.7, "--vertices", *options)["poses"][0]
            axes = [[value for mesh in pose["meshes"] for value in mesh["positions"][axis::3]] for axis in range(3)]
            return [extreme(values) for values in axes for extreme in (min, max)]

        self.assert_near(reach(SAMPLES / "tank.x"), reach(TANK), 2e-3)
        self.assert_near(reach(TANK, "--importer", "assimp"), reach(TANK), 2e-3)
        self.assert_near(reach(ROBOT, "--importer", "assimp"), reach(ROBOT), 2e-3)


class BadInputTest(ProgramTest):
    def test_bad_files(self):
        os.mkfifo(self.folder / "pipe.fbx")
        cases = {self.folder / "gone.fbx": "no such file", self.write("empty.fbx", ""): "empty",
                 self.folder: "folder", self.folder / "pipe.fbx": "not an ordinary file",
                 self.write("cut.fbx", TANK.read_bytes()[:9000]): "cut short",
                 self.write("cut.x", (SAMPLES / "tank.x").read_bytes()[:9000]): "cut short",
                 self.write("notes.txt", "Dear diary,\n" * 50): "not a model"}
        for path, cause in cases.items():
            for command in (["info"], ["pose"], ["render", "-o", self.folder / "out.png"]):
                if command != ["info"] or not path.is_dir():  # info lists a folder's models
                    self.assert_refused(run(*command, path), path.name, cause)
        self.assertFalse((self.folder / "out.png").exists())

    def test_bad_options(self):
        self.assert_refused(run("pose", TANK, "--rotate", "cannon_geo=x:5"), "tank.fbx", "nearest: 'canon_geo'")
        self.assert_refused(run("pose", TANK, "--clip", "patrl"), "nearest: 'Patrol'")
        self.assert_refused(run("pose", TANK, "--clip-index", 1), "1 clip")
        self.assert_refused(run("pose", TANK, "--time", "soon"), "--time", "not a number")
        self.assert_refused(run("info", TANK, "--bogus"), "--bogus")
        self.assert_refused(run("info"), "FILE")

    @linux_only("it sends the reader a signal")
    def test_a_reader_that_crashes_is_an_error(self):
        model = self.write("slow.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + "f 1 2 3\n" * 2_000_000)
        with subprocess.Popen([PROGRAM, "info", model], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
            children = Path(f"/proc/{program.pid}/task/{program.pid}/children")
            while not (reader := children.read_text()):
                self.assertIsNone(program.poll())
            os.kill(int(reader), signal.SIGABRT)
            output = program.communicate()
        self.assert_refused(subprocess.CompletedProcess([], program.returncode, *output), "slow.obj", "reader crashed")

    def test_output_that_cannot_be_written(self):
        with open("/dev/full", "wb") as full:
            done = subprocess.run([PROGRAM, "info", TANK], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"standard output", done.stderr)

    @linux_only("Windows always has a display")
    def test_the_window_without_a_display(self):
        self.assert_refused(run(TANK), "cannot open a window")
