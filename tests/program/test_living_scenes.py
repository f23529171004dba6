"""Drivers, instances and terrain: on the command line, and in the real window."""

import json
import math

from PIL import Image

from support import CANNON, ROBOT, SAMPLES, TANK, TURRET, ProgramTest, run, run_json
from window_driver import WindowTest


def miss_degrees(bone, target):
    forward, wanted = bone["world"][8:11], [a - b for a, b in zip(target, bone["pivot"])]
    cosine = sum(a * b for a, b in zip(forward, wanted)) / math.hypot(*forward) / math.hypot(*wanted)
    return math.degrees(math.acos(min(cosine, 1)))


class DriverOptionsTest(ProgramTest):
    def test_copies_aim_at_one_point_and_spin_without_a_clip(self):
        options = ("--aim", "turret_geo,canon_geo=-30,9,4", "--spin", "r_back_wheel_geo=x:45", "--time", 2)
        pose = run_json("pose", TANK, *options, "--copies", 3)["poses"][0]
        self.assertEqual((len(pose["bones"]), len(pose["aims"]), pose["bones"][13]["parent"]), (36, 3, 12))
        for first in (0, 12, 24):
            self.assertLess(miss_degrees(pose["bones"][first + CANNON], (-30, 9, 4)), 0.1)
            self.assert_near(pose["bones"][first + 2]["world"][4:7], [0, 0, 1])
        run("export", TANK, *options, "--copies", 3, "-o", self.folder / "a.rigscope")
        self.assertEqual(run_json("pose", self.folder / "a.rigscope")["poses"][0], pose)

    def test_bad_drivers(self):
        self.assert_refused(run("pose", TANK, "--aim", "turret_geo=1,2,3"), "two bones")
        self.assert_refused(run("pose", TANK, "--aim", "canon_geo,turret_geo=1,2,3"), "is above")
        self.assert_refused(run("pose", TANK, "--aim", "a,b=1,2"), "X,Y,Z")
        self.assert_refused(run("pose", TANK, "--copies", 999999), "at most 10,000")
        cycle = [{"model": str(TANK), "attached_to": {"instance": other}} for other in (1, 0)]
        scene = self.write("a.rigscope", json.dumps({"version": 1, "instances": cycle}))
        self.assert_refused(run("pose", scene), "cycle")

    def test_the_sample_scenes_are_whole_and_the_hills_fade_into_fog(self):
        for name in ("golem", "column"):
            done = run("render", SAMPLES / f"{name}.rigscope", "-o", self.folder / "a.png", "--resolution", "160x90")
            self.assertEqual((done.returncode, done.stderr), (0, b""))
        picture = Image.open(self.folder / "a.png")
        far, near = picture.getpixel((150, 2)), picture.getpixel((5, 85))
        self.assertTrue(far[2] > far[0] and near[1] > near[2] + 20, (far, near))


class LivingWindowTest(WindowTest):
    def test_aim_at_a_dragged_target_within_limits(self):
        window = self.open(TANK)
        window.click(f"bone.{TURRET}")
        window.click("tab.Drivers")
        before = window.click("add.aim")["world"]
        x, y = window.point("gizmo.v.0")
        self.assertNotEqual(window.drag((x, y), (x + 150, y))["world"], before)
        window.click("add.limits")
        self.assert_near(window.enter(f"limit.{TURRET}.high.y", "0")["world"][8:11], [0, 0, 1])
        self.assertEqual(window.press("ctrl+z", "ctrl+z", "ctrl+z")["world"], before)

    def test_duplicate_place_attach_and_delete(self):
        window = self.open(ROBOT)
        start = window.press("ctrl+d", "w")["position"]
        x, y = window.point("gizmo.y.0")
        self.assertGreater(window.drag((x, y), (x, y - 40))["position"][1], start[1] + 0.05)
        window.click("tab.Scene")
        window.click("attach.instance")
        self.assertAlmostEqual(window.click("attach.instance.1")["position"][1], 0.5, delta=0.05)
        window.click("instances.0")
        window.click("attach.instance")
        self.assertIn("carry itself", window.click("attach.instance.2")["error"])
        self.assertEqual([window.press(key)["instances"] for key in ("Delete", "ctrl+z")], [1, 2])

    def test_drive_over_terrain_and_fly(self):
        window = self.open(TANK)
        window.click("tab.Scene")
        window.click("ground.2")
        window.press("m")
        state = window.hold("w", lambda state: state["position"][2] > 2)
        self.assertAlmostEqual(state["camera"]["target"][2], state["position"][2], delta=1)
        self.assertEqual(window.press("ctrl+z")["position"], [0, 0, 0])
        start = window.press("shift+v")["camera"]["target"]
        risen = window.hold("e", lambda state: state["camera"]["target"][1] > start[1] + 1)
        self.assertEqual(risen["position"], [0, 0, 0])
