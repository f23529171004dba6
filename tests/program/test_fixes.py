"""Fixes as options of each command, and in the real window."""

import json

from support import ROBOT, SAMPLES, TANK, TURRET, ProgramTest, run, run_json
from window_driver import WindowTest


def codes(*arguments):
    report = json.loads(run("check", *arguments, "--json").stdout)
    return [finding["code"] for finding in report["files"][0]["findings"]]


def positions(*arguments):
    meshes = run_json("pose", *arguments, "--vertices")["poses"][0]["meshes"]
    return [number for mesh in meshes for number in mesh["positions"]]


def lying_robot(folder):
    """On its back, with its head to -z, and a hundred times too tall."""
    path = folder / "lying.glb"
    assert run("export", ROBOT, "--up", "+z", "--front", "-y", "--scale", 100, "-o", path).returncode == 0
    return path


class OptionsTest(ProgramTest):
    def test_one_command_stands_it_up_sizes_it_and_adds_a_socket(self):
        lying, fixed = lying_robot(self.folder), self.folder / "fixed.glb"
        self.assertIn("lying-down", codes(lying))
        # The options' order is their own, so the socket may name a bone that is renamed after it.
        done = run("export", lying, "--socket", "grip=palm@0,0,0.25", "--height", 1.7, "--front", "+y", "--up", "-z",
                   "--stand", "--rename-bone", "hand_r=palm", "--rename-clip", "Walk=Stroll", "-o", fixed)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn("lying-down", codes(fixed))
        heights = positions(fixed)[1::3]
        self.assert_near([min(heights), max(heights)], [0, 1.7])
        bones = {bone["name"]: bone for bone in run_json("pose", fixed, "--clip", "Stroll")["poses"][0]["bones"]}
        self.assert_near(bones["grip"]["local"][12:15], [0, 0, 0.25])

    def test_a_pivot_moves_no_vertex(self):
        pivot = ["--pivot", "turret_geo=10,20,30"]
        self.assert_near(run_json("pose", TANK, *pivot)["poses"][0]["bones"][TURRET]["pivot"], [10, 20, 30], 1e-3)
        for moment in [], ["--clip", "Patrol", "--time", 1.3]:
            pairs = zip(positions(TANK, *moment, *pivot), positions(TANK, *moment), strict=True)
            self.assertLess(max(abs(a - b) for a, b in pairs), 0.05)

    def test_every_command_takes_the_fixes_of_a_scene(self):
        scene = self.folder / "fixes.rigscope"
        run("export", TANK, "--rename-bone", "turret_geo=tower", "-o", scene)
        self.assertEqual(run_json("info", SAMPLES / "tank.x", "--fixes", scene)["bones"][TURRET]["name"], "tower")
        self.assertIn("fix-left-out", codes(ROBOT, "--fixes", scene))
        self.assertEqual(run("info", ROBOT, "--fixes", scene).stderr.count(b"left out for now"), 1)
        self.assertEqual(run("diff", TANK, scene).returncode, 1)

    def test_a_chosen_joint_stays_on_a_renamed_bone(self):
        scene = self.folder / "joint.rigscope"
        lines = f"open '{ROBOT}'\nrename-bone antenna=aerial\njoint jaw aerial\nrename-bone aerial=rod\nsave '{scene}'"
        self.assertEqual(run("run", self.write("joint.txt", lines)).returncode, 0)
        info = run_json("info", scene)
        self.assertEqual(info["bones"][info["humanoid"]["jaw"]]["name"], "rod")

    def test_bad_values_are_refused_and_nothing_is_written(self):
        output = self.folder / "out.glb"
        for options, word in ((["--scale", 0], "--scale"), (["--scale", 2, "--height", 2], "--height"),
                              (["--up", "+x", "--front", "-x"], "parallel"),
                              (["--rename-bone", "turret_geo=canon_geo"], "'canon_geo' is taken"),
                              (["--socket", "muzzle=gun@0,0,0"], "'gun'")):
            self.assert_refused(run("export", TANK, *options, "-o", output), word)
            self.assertFalse(output.exists())


class FixTabTest(WindowTest):
    def test_a_figure_is_stood_up_sized_and_given_a_socket(self):
        window = self.open(lying_robot(self.folder))
        window.click("tab.Fix")
        far = window.click("remedy.lying-down")["camera"]["distance"]
        self.assertLess(window.enter("fix.height", "1.7")["camera"]["distance"], far / 10)
        window.press("ctrl+p")
        window.type("select hand_r")
        before = window.press("Return")
        state = window.enter("fix.socket.name", "grip")
        self.assertEqual(state["bones"], before["bones"] + 1)
        self.assert_near(state["world"], before["world"])

        x, y = window.point("gizmo.y.0")
        moved = window.drag((x, y), (x, y - 20), (x, y - 40))
        self.assertGreater(moved["world"][13], state["world"][13] + 0.05)
        self.assert_near(moved["world"][12:15:2], state["world"][12:15:2])
        self.assertEqual((moved["script"].count("pivot grip="), moved["edits"]), (1, {}))
        self.assert_near(window.press("ctrl+z")["world"], state["world"])
        self.assertEqual(window.click("fix.applied.2.remove")["bones"], before["bones"])
