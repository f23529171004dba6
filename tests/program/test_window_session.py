"""What only a window can show of the session: the palette, the script, its questions, and being ended."""

import json
import shutil
import signal

from support import ROBOT, SAMPLES, TANK, TURRET, linux_only, run, run_json
from window_driver import WindowTest, turn


class OperationsTest(WindowTest):
    def export_as(self, window, name):
        window.press("ctrl+e")
        window.click("export.accept")
        return window.enter("dialog.name", name)

    def test_the_script_of_what_was_done_writes_the_same_files(self):
        window = self.open(TANK)
        window.click(f"part.{TURRET}")
        window.drag(window.point("gizmo.y.0"), window.point("gizmo.y.45"))
        window.hold("Up", lambda state: turn(state, "canon_geo")[0] < -5)
        window.press("ctrl+z")
        window.drag(window.point("viewport", 0.1, 0.3), window.point("viewport", 0.2, 0.35))
        window.xdotool("key", "space")
        window.until(lambda state: state["frame"] > 3)
        window.press("space", "ctrl+s")
        window.enter("dialog.name", "tank")
        self.export_as(window, "tank")
        window.press("ctrl+shift+p")
        window.click("script.save")
        script = window.enter("dialog.name", "again")["script"]
        self.assertEqual([line.split()[0] for line in script.splitlines()],
                         ["open", "clip", "camera", "time", "select", "edit", "edit", "undo", "camera", "time",
                          "save", "rest-pose", "only-clip", "root-motion", "file-per-clip", "no-meshes", "preset",
                          "export"])
        window.click("script.copy")
        self.assertEqual(window.clipboard(), script)

        files = [self.folder / "tank.rigscope", self.folder / "tank.glb"]
        written = [file.read_bytes() for file in files]
        for file in files:
            file.unlink()
        self.assertEqual(run("run", self.folder / "again.txt").returncode, 0)
        self.assertEqual([file.read_bytes() for file in files], written)

    def test_an_export_keeps_the_pose_as_the_command_does(self):
        self.export_as(self.open(TANK, "--rotate", "turret_geo=y:45"), "window")
        run("export", TANK, "--clip", "Patrol", "--rotate", "turret_geo=y:45", "-o", self.folder / "command.glb")
        self.assertEqual((self.folder / "window.glb").read_bytes(), (self.folder / "command.glb").read_bytes())

    def test_flags_give_the_scene_that_they_give_a_command(self):
        flags = ("--clip", "Patrol", "--spin", "hatch_geo=y:90", "--copies", 2, "--aim", "turret_geo,canon_geo=5,3,5")
        window = self.open(TANK, *flags)
        window.press("ctrl+s")
        window.enter("dialog.name", "scene")
        self.assertEqual(run_json("pose", self.folder / "scene.rigscope", "--time", 5),
                         run_json("pose", TANK, *flags, "--time", 5))

    def test_a_bad_takes_line_is_refused_as_a_command_refuses_it(self):
        takes = self.write("mine.def", "Nod, 0, 9, head\nBad, 0, 9, hed\n")
        done = run(ROBOT, "--takes", takes, DISPLAY=self.screen.name, HOME=str(self.folder))
        self.assert_refused(done, "mine.def: line 2")
        window = self.open(ROBOT)
        window.drop(takes)
        self.assertEqual(window.click("prompt.skip-bad-lines")["clips"], ["Walk", "Wave", "Nod"])

    def test_the_palette_runs_menu_entries_operations_and_lines(self):
        window = self.open(TANK)
        window.press("ctrl+p")
        window.type("rotate turret_geo=y:30")
        self.assertEqual(turn(window.press("Return"), "turret_geo"), [0, 30, 0])

        window.press("ctrl+p")
        window.type("rotate turet_geo=y:30")
        self.assertIn("palette.problem", window.press("Return")["controls"])
        window.press("Escape")

        window.press("ctrl+p")
        window.type("copie")
        window.press("Return")
        window.type("many")
        self.assertIn("palette.problem", window.press("Return")["controls"])
        self.assertEqual(window.enter("palette.words", "3")["instances"], 3)

        window.press("ctrl+p")
        window.type("all morphs")
        self.assertEqual(window.press("Return")["edits"], {})


class LostWorkTest(WindowTest):
    def autosaves(self):
        return list(self.folder.glob(".local/state/rigscope/autosave/*.rigscope"))

    @linux_only("it sends the window a signal")
    def test_a_termination_keeps_the_last_change(self):
        window = self.open(TANK)
        window.click(f"bone.{TURRET}")
        edits = window.enter("rotate.y.value", "30")["edits"]
        window.process.send_signal(signal.SIGTERM)
        window.process.wait(60)
        window = self.start()
        window.click("prompt.recover")
        self.assertEqual(window.loaded("tank.fbx")["edits"], edits)

    def test_the_autosave_goes_on_while_a_field_has_the_focus(self):
        window = self.open(TANK)
        window.click("tab.Scene")
        window.click("instance.name")
        window.press("ctrl+a")
        window.type("Typed")
        window.until(lambda state: any('"Typed"' in copy.read_text() for copy in self.autosaves()))

    def test_edits_given_as_flags_are_unsaved_work(self):
        window = self.open(TANK, "--rotate", "turret_geo=y:30")
        self.assertEqual(window.state["title"], "• tank.fbx – Rigscope")
        self.assertIn("prompt.save", window.press("ctrl+q")["controls"])

    def test_saving_asks_when_the_file_has_changed(self):
        scene = self.folder / "scene.rigscope"
        run("export", TANK, "-o", scene)
        window = self.start(scene, "--rotate", "turret_geo=y:30")
        window.loaded(TANK.name)
        run("export", ROBOT, "-o", scene)
        theirs = scene.read_text()
        window.press("ctrl+s")
        window.click("prompt.save-as")
        self.assertEqual(window.enter("dialog.name", "mine")["title"], "mine.rigscope – Rigscope")
        self.assertEqual(scene.read_text(), theirs)

    def test_numbered_frames_ask_before_they_replace_files(self):
        frame = self.write("walk-0001.png", "mine")
        window = self.open(ROBOT)
        window.press("ctrl+e")
        window.click("export.kind")
        window.click("export.kind.3")
        for field, value in (("width", "32"), ("height", "32"), ("frames", "3")):
            window.enter(f"export.{field}", value)
        window.click("export.accept")
        window.enter("dialog.name", "walk")
        self.assertEqual([path.name for path in self.folder.glob("*.png")], [frame.name])
        window.click("prompt.replace")
        window.until(lambda state: state["status"].startswith("Exported"))
        self.assertEqual([path.read_bytes()[1:4] for path in self.folder.glob("*.png")], [b"PNG"] * 3)

    def test_a_scene_opens_without_one_model_and_keeps_it(self):
        door = shutil.copy(SAMPLES / "door.fbx", self.folder / "door.fbx")
        scene = self.folder / "two.rigscope"
        run("run", self.write("make.txt", f"open door.fbx {TANK}\nrotate leaf=y:20\nsave two.rigscope"))
        kept = json.loads(scene.read_text())["instances"][0]
        door.rename(self.folder / "gate.fbx")
        window = self.start(scene)
        state = window.loaded("tank.fbx")
        self.assertEqual((state["instances"], "door.fbx" in state["notice"]), (1, True))
        window.press("ctrl+s")
        self.assertEqual(json.loads(scene.read_text())["instances"][0], kept)
        window.click("missing.0.locate")
        window.enter("dialog.name", "gate.fbx")
        self.assertEqual(turn(window.loaded("gate.fbx"), "leaf"), [0, 20, 0])
