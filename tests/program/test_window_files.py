"""Opening files in the real window."""

import json
import shutil
from pathlib import Path

from support import DATA, ROBOT, TANK, linux_only, as_typed, run, x_file, x_frame
from window_driver import WindowTest


class OpeningTest(WindowTest):
    def test_the_start_screen_offers_samples_and_recent_files(self):
        window = self.start()
        window.click("start.robot.fbx")
        self.assertEqual(window.loaded("robot.fbx")["clip"], "Walk")
        window.quit()

        window = self.start()
        window.click("start.recent.0")
        self.assertEqual(window.loaded("robot.fbx")["title"], "robot.fbx – Rigscope")

    def test_dropping_and_the_file_dialog(self):
        shutil.copy(DATA / "turret-6100.fbx", self.folder)
        window = self.start()
        window.drop(TANK)
        window.loaded("tank.fbx")
        window.press("ctrl+o")
        window.enter("dialog.name", "~/turret-6100.fbx")
        self.assertEqual(window.loaded("turret-6100.fbx")["bones"], 2)

    def test_a_failed_load_leaves_the_open_model(self):
        window = self.open(TANK)
        window.drop(self.write("cut.fbx", ROBOT.read_bytes()[:5000]))
        state = window.until(lambda state: state["error"])
        self.assertIn("cut.fbx: the file is cut short", state["error"])
        self.assertEqual(state["path"], str(TANK))
        self.assertEqual(window.click("error.dismiss")["error"], "")

    @linux_only("it sends the reader a signal")
    def test_loading_can_be_cancelled(self):
        window = self.open(TANK)
        window.drop(self.write("slow.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + "f 1 2 3\n" * 2_000_000))
        with window.frozen_children():
            state = window.click("load.cancel")
        self.assertEqual((state["loading"], state["path"], state["error"]), (False, str(TANK), ""))

    def test_a_question_shows_above_an_open_dialog(self):
        window = self.open(TANK, "--rotate", "turret_geo=y:30")
        window.press("ctrl+s")
        window.drop(ROBOT)
        window.click("prompt.cancel")
        window.enter("dialog.name", "gone/scene")
        self.assertEqual(window.enter("dialog.name", "scene")["title"], "scene.rigscope – Rigscope")

    def test_saving_takes_in_the_number_being_typed(self):
        scene = self.folder / "scene.rigscope"
        run("export", TANK, "-o", scene)
        window = self.start(scene)
        window.loaded(TANK.name)
        window.click("bone.9")
        window.click("rotate.y.value")
        window.type("30")
        self.assertEqual(window.press("ctrl+s")["title"], "scene.rigscope – Rigscope")
        self.assertEqual(run("pose", scene).stdout, run("pose", TANK, "--rotate", "turret_geo=y:30").stdout)

    def test_a_dropped_model_with_the_same_bones_may_lend_its_clips(self):
        window = self.open(TANK)
        window.drop(TANK.with_suffix(".x"))
        window.click("prompt.borrow")
        self.assertEqual(window.until(lambda state: len(state["clips"]) == 2)["path"], str(TANK))

    def test_the_scene_keeps_its_axes_when_its_first_model_is_deleted(self):
        z_up = self.write("up.dae", """<COLLADA version="1.4.1">
            <asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
            <library_visual_scenes><visual_scene id="s"><node name="a"/></visual_scene></library_visual_scenes>
            <scene><instance_visual_scene url="#s"/></scene></COLLADA>""")
        window = self.open(z_up, TANK)
        window.press("Delete", "ctrl+s")
        window.enter("dialog.name", as_typed(self.folder / "scene"))
        saved = json.loads((self.folder / "scene.rigscope").read_text())
        self.assertEqual(saved["world"], {"up": "+z", "meters_per_unit": 0.5})
        run("export", self.folder / "scene.rigscope", "-o", self.folder / "again.rigscope")
        self.assertEqual(json.loads((self.folder / "again.rigscope").read_text()), saved)

    def test_the_reader_can_be_switched(self):
        window = self.open(TANK, "--rotate", "turret_geo=y:30")
        window.click("tab.Model")
        window.click("importer.1")
        state = window.until(lambda state: state["reader"] == "assimp")
        self.assertEqual(list(state["edits"]), ["turret_geo"])

    def test_the_tick_rate_can_be_set(self):
        window = self.open(DATA / "door.x")
        window.click("tab.Model")
        window.enter("tick_rate", "60")
        self.assertEqual(window.until(lambda state: state["duration"] == 0.5)["warnings"], 0)

    def test_missing_textures_can_be_located(self):
        (self.folder / "far/away").mkdir(parents=True)
        window = self.open(Path(shutil.copy(TANK, self.folder / "far/away")))
        self.assertEqual(window.state["warnings"], 3)
        window.click("tab.Model")
        window.click("textures.locate")
        window.enter("dialog.name", str(TANK.parent))
        window.until(lambda state: state["warnings"] == 0)

    def test_odd_names_are_text(self):
        text = (DATA / "turret-7400.fbx").read_bytes().replace(b"base", b"%s%n##\xfc").replace(b"Spin", b"%n##a")
        window = self.open(self.write("%s##.fbx", text))
        window.enter("tree.search", "##")
        state = window.enter("rotate.x.value", "5")
        self.assertEqual((list(state["edits"]), state["clip"]), (["%s%n##ü"], "%n##a"))

    def test_ten_thousand_bones_lay_out_only_the_rows_in_view(self):
        frames = b"".join(x_frame(b"bone%d" % i, move=(i % 100, i // 100, 0)) for i in range(1, 10_000))
        window = self.open(self.write("crowd.x", x_file(x_frame(b"root", frames))))
        self.assertLess(len(window.state["controls"]), 200)
        self.assertEqual(window.enter("tree.search", "BONE9876")["selected"], 9876)

    @linux_only("test_windows closes the box that says so")
    def test_no_opengl(self):
        done = run(TANK, DISPLAY=self.screen.name, HOME=str(self.folder), MESA_GL_VERSION_OVERRIDE="2.1")
        self.assert_refused(done, "OpenGL 3.3")
