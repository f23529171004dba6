"""`rigscope run`, and that it agrees with the flags."""

import json
import shutil
import subprocess

from support import PROGRAM, ROBOT, ROOT, SAMPLES, TANK, ProgramTest, linux_only, run, run_json


class ScriptTest(ProgramTest):
    def setUp(self):
        super().setUp()
        for file in SAMPLES.glob("tank*"):
            shutil.copy(file, self.folder)

    def run_script(self, text):
        return run("run", self.write("script.txt", text))

    def test_a_script_writes_what_the_flags_write(self):
        done = self.run_script("""# paths are relative to the script
            open tank.fbx
            clip Patrol
            rotate turret_geo=y:45
            rotate canon_geo=x:-20:world
            undo
            save 'my tank.rigscope'
            export tank.glb   # with the pose
            resolution 64x48
            render tank.png""")
        self.assertEqual((done.returncode, done.stdout), (0, b""))
        self.assertRegex(done.stderr.decode(), "^rigscope: warning: tank.glb: specular maps were left out.*\n$")
        flags = (self.folder / "tank.fbx", "--clip", "Patrol", "--rotate", "turret_geo=y:45")
        run("export", *flags, "-o", self.folder / "flags.rigscope")
        run("export", *flags, "-o", self.folder / "flags.glb")
        run("render", *flags, "--resolution", "64x48", "-o", self.folder / "flags.png")
        for scripted in ("my tank.rigscope", "tank.glb", "tank.png"):
            path = self.folder / scripted
            self.assertEqual(path.read_bytes(), path.with_stem("flags").read_bytes(), scripted)

    def test_every_option_is_an_operation(self):
        operations = run("run", "--help").stdout.decode()
        for command in ("pose", "render", "export"):
            words = run(command, "--help").stdout.decode().split("Example:")[0].split()
            options = {word for word in words if word.startswith("--")}
            options -= {"--json", "--vertices", "--format", "--strict"}
            self.assertGreater(len(options), 15)
            for option in options:
                self.assertRegex(operations, f"\n  {option[2:]} ")

    def test_the_manual_lists_every_operation(self):
        manual = (ROOT / "docs/scripts.md").read_text()
        lines = run("run", "--help").stdout.decode().split("Opening:")[1].splitlines()
        names = [line.split()[0] for line in lines if line.startswith("  ") and line[2] != " "]
        self.assertGreater(len(names), 80)
        for name in names:
            self.assertRegex(manual, f"`{name}[ `]")

    def test_options_mean_the_same_before_and_after_what_they_change(self):
        self.write("cuts.def", "Half, 0, 15\n")
        flags = ("--takes", self.folder / "cuts.def", "--clip", "Half", "--spin", "hatch_geo=y:90",
                 "--aim", "turret_geo,canon_geo=5,3,5", "--aim-forward", "-x", "--time", 2)
        posing = "clip Half\nspin hatch_geo=y:90\ntime 2\n"
        aim = "aim turret_geo,canon_geo=5,3,5\n"
        for text in (f"takes cuts.def\nopen tank.fbx\n{posing}aim-forward -x\n{aim}",
                     f"open tank.fbx\ntakes cuts.def\n{posing}{aim}aim-forward -x\n"):
            self.assertEqual(self.run_script(text + "save out.rigscope").returncode, 0)
            self.assertEqual(run_json("pose", self.folder / "out.rigscope"), run_json("pose", TANK, *flags))

    def test_the_first_failure_names_its_line_and_ends_the_run(self):
        done = self.run_script("open tank.fbx\r\nsave a.rigscope\r\n\r\nrotate turet=y:4\r\nsave b.rigscope\r\n")
        self.assert_refused(done, "script.txt: line 4", "'turret_geo'")
        self.assertEqual([path.name for path in self.folder.glob("*.rigscope")], ["a.rigscope"])
        for text, cause in (("rotat x", "nearest: 'rotate'"), ("clip Patrol", "nothing is open"),
                            ("open tank.fbx\nundo", "nothing to undo"), ("open 'tank.fbx", "never closed"),
                            ("open tank.fbx\nclip Take 001", "needs quotes"), ("open gone.fbx", "no such file"),
                            ("open tank.fbx\nsave", "name of a file"), ("open tank.fbx\nsave tank.fbx", ".rigscope"),
                            ("open tank.fbx\ncopies 10001", "at most 10,000")):
            self.assert_refused(self.run_script(text), f"line {text.count(chr(10)) + 1}", cause)
        self.assert_refused(run("run", self.folder / "gone.txt"), "gone.txt", "no such file")
        self.assert_refused(run("run", self.folder / "tank_normal.png"), "not a script")

    def test_standard_input_counts_paths_from_the_working_folder(self):
        done = subprocess.run([PROGRAM, "run", "-"], input=b"open tank.x\nsave x.rigscope\nquit\nnonsense",
                              cwd=self.folder)
        self.assertEqual(done.returncode, 0)
        self.assertEqual(json.loads((self.folder / "x.rigscope").read_text())["instances"][0]["model"], "tank.x")

    @linux_only("Wine shows a link as a plain file")
    def test_a_scene_behind_a_link_finds_its_model_and_stays_whole(self):
        real = self.folder / "tank.rigscope"
        run("export", self.folder / "tank.fbx", "-o", real)
        link = self.folder / "else/where/link.rigscope"
        link.parent.mkdir(parents=True)
        link.symlink_to(real)
        self.assertEqual(self.run_script(f"open {link}\nrotate turret_geo=y:45\nsave").returncode, 0)
        self.assertTrue(link.is_symlink())
        self.assertEqual(run_json("pose", real), run_json("pose", TANK, "--rotate", "turret_geo=y:45"))

    def test_a_command_refuses_a_scene_with_one_missing_model(self):
        self.run_script(f"open {ROBOT} tank.fbx\nsave two.rigscope")
        (self.folder / "tank.fbx").unlink()
        self.assert_refused(run("pose", self.folder / "two.rigscope"), "two.rigscope", "tank.fbx")
        self.assert_refused(self.run_script("open two.rigscope"), "line 1", "tank.fbx")
