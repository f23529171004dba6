"""Pins, poses, inspection, the timeline's tools and the clip editor in the real window."""

import shutil

from support import DATA, ROBOT, SAMPLES, TANK, TURRET, run_json
from window_driver import WindowTest, turn


class ToolsTest(WindowTest):
    def test_pinned_sliders_have_limits_and_poses_have_names(self):
        window = self.open(TANK)
        window.click(f"bone.{TURRET}")
        window.click("rotate.y.pin")
        window.click("tab.Pose")
        window.click("pin.0.settings")
        window.enter("pin.0.high", "60")
        window.press("Escape")
        self.assertEqual(turn(window.enter("pin.0.value", "100"), "turret_geo"), [0, 60, 0])
        window.enter("pose.name", "Aimed")
        self.assertEqual(window.press("alt+shift+r")["edits"], {})
        self.assertEqual(turn(window.click("pose.0"), "turret_geo"), [0, 60, 0])

    def test_morphs_hiding_names_and_views(self):
        window = self.open(ROBOT)
        window.click("tab.Pose")
        self.assertEqual(window.enter("morph.0.value", "0.5")["morphs"], [0.5])
        window.click("bone.3")
        self.assertEqual([window.press(key)["concealed"] for key in ("h", "alt+h", "shift+h", "ctrl+z")], [3, 0, 18, 0])

        names = [box for name, box in window.press("n")["controls"].items() if name.startswith("name.")]
        self.assertGreater(len(names), 8)
        for a in names:
            self.assertEqual(sum(a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] for b in names), 1)
        camera = window.press("7", "5")["camera"]
        self.assertEqual((camera["pitch"], camera["orthographic"]), (90, True))
        self.assertEqual(window.click("axis.+x")["camera"]["yaw"], 90)

    def test_keys_range_zoom_and_curves(self):
        window = self.open(DATA / "turret-7400.fbx")
        window.click("bone.1")
        frames = [window.press(f"shift+{key}")["frame"] for key in ("period", "period", "comma")]
        self.assertEqual(frames, [48, 48, 24])
        window.enter("frame", "30")
        window.press("i", "period", "period", "o")
        self.assertEqual([round(window.press(key)["frame"]) for key in ("Home", "End")], [30, 32])
        self.assertTrue(window.click("ruler", button=4)["zoomed"])
        self.assertIn("curve_view", window.press("c", "t")["controls"])

    def test_nothing_is_clipped_in_a_small_window_or_at_double_scale(self):
        self.write(".config/rigscope/settings.json", '{"window_width": 1280, "window_height": 720}')
        for scale, size in (("1", (1280, 720)), ("2", (1400, 860))):
            window = self.start(ROBOT, RIGSCOPE_SCALE=scale)
            window.loaded("robot.fbx")
            controls = window.click("bone.1")["controls"]
            for name in ("copy", "rotate.x.pin", "view.frame_all", "play.curves", "seconds", "tab.Model"):
                self.assertTrue(controls[name][2] <= size[0] and controls[name][3] <= size[1], name)
            self.assertLessEqual(controls["view.frame_all"][2], controls["viewport"][2])
            window.close()


class ClipsTest(WindowTest):
    def test_cut_a_clip_and_save_the_takes(self):
        takes = self.write("door.takes.def", "# mine\nOpen, 0, 30, leaf/*\n")
        window = self.open(shutil.copy(SAMPLES / "door.fbx", self.folder / "door.fbx"))
        window.enter("frame", "90")
        window.press("i", "k")
        window.type("Knock")
        window.click("cut.bone.3")
        self.assertEqual(window.click("cut.keep")["clips"], ["Take 001", "Open", "Knock"])
        self.assertEqual(window.press("ctrl+z")["clips"], ["Take 001", "Open"])
        window.press("ctrl+y")
        window.click("takes.save")
        self.assertEqual(takes.read_text(), "# mine\nOpen, 0, 30, leaf, handle, knocker\nKnock, 90, 120, knocker\n")

    def test_outside_edits_to_the_takes_survive_and_a_saved_cut_can_be_undone(self):
        takes = self.write("door.takes.def", "Open, 0, 30, leaf\n")
        window = self.open(shutil.copy(SAMPLES / "door.fbx", self.folder / "door.fbx"))
        window.press("k")
        window.type("All")
        self.assertEqual(window.press("Return")["clips"], ["Take 001", "Open", "All"])
        takes.write_text("Open, 0, 30, leaf\nHand, 0, 10, handle\n")
        window.until(lambda state: state["clips"] == ["Take 001", "Open", "Hand", "All"])
        window.click("takes.save")
        self.assertEqual([line.split(",")[0] for line in takes.read_text().splitlines()], ["Open", "Hand", "All"])
        self.assertEqual(window.press("ctrl+z", "ctrl+z")["clips"], ["Take 001", "Open", "Hand"])

    def test_the_clip_comes_back_after_a_passing_typo(self):
        takes = self.write("door.takes.def", "Open, 0, 30, leaf\n")
        window = self.open(shutil.copy(SAMPLES / "door.fbx", self.folder / "door.fbx"), "--clip", "Open")
        takes.write_text("Open, 30, 0, leaf # oops\n")
        self.assertIn("line 1", window.until(lambda state: state["clip"] == "")["notice"])
        takes.write_text("Open, 0, 30, leaf\n")
        window.until(lambda state: state["clip"] == "Open")

    def test_a_sequence_and_a_layer_show_what_pose_gives(self):
        window = self.open(SAMPLES / "door.fbx", "--clip", "Open")
        window.click("tab.Clips")
        window.click("section.Layers")
        window.click("layer.add")
        window.click("layer.add.4")
        window.click("section.Sequence")
        for clip in (2, 3):
            window.click("step.append")
            window.click(f"step.append.{clip}")
        window.enter("step.1.frames", "12")
        x, y = window.point("lane.step.1")
        window.drag((x, y), (x - 60, y))
        window.click("bone.3")
        shown = window.enter("frame", "68")["world"]
        window.press("ctrl+s")
        window.enter("dialog.name", "door")
        posed = run_json("pose", self.folder / "door.rigscope", "--frame", 68)["poses"][0]["bones"][3]["world"]
        self.assert_near(shown, posed, 1e-6)

    def test_a_dropped_animation_joins_the_model_and_its_bones_can_be_paired(self):
        motion = """HIERARCHY ROOT rig:hips { OFFSET 0 0 0
            CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
            JOINT skull { OFFSET 0 1 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 1 0 } } }
            MOTION Frames: 2 Frame Time: 0.5  0 0 0 0 0 0 0 0 0  0 0 0 0 0 0 0 0 90\n"""
        window = self.open(ROBOT)
        window.drop(self.write("nod.bvh", motion))
        state = window.until(lambda state: len(state["clips"]) == 5)
        self.assertEqual((state["path"], state["warnings"]), (str(ROBOT), 2))  # no humanoid, and a bone left out
        window.click("borrowed.0.pair.1")
        self.assertEqual(window.click("borrowed.0.pair.1.5")["warnings"], 0)
