"""Sliders, arrow keys, the timeline and the camera in the real window."""

from support import CANNON, ROBOT, TANK, TURRET
from window_driver import WindowTest, turn


class PosingTest(WindowTest):
    def test_a_vehicle_opens_with_its_sliders_and_aims_at_a_click(self):
        window = self.open(TANK)
        self.assertEqual(window.state["edits"], {})
        self.assertAlmostEqual(turn(window.click("control.turret", 0.75), "turret_geo")[1], 100, delta=20)
        self.assertLess(turn(window.click("control.cannon", 0.8), "canon_geo")[0], -20)
        aimed = window.click("viewport", 0.08, 0.85)
        self.assertLess(turn(aimed, "turret_geo")[1], 20)
        self.assertGreater(turn(aimed, "canon_geo")[0], 0)

    def test_escape_closes_a_menu_and_a_list_before_its_dialog(self):
        window = self.open(TANK)
        window.click("menu.View")
        self.assertNotIn("menu.view.grid", window.press("Escape")["controls"])
        window.press("ctrl+e")
        window.click("export.kind")
        controls = window.press("Escape")["controls"]
        self.assertEqual(("export.kind.1" in controls, "export.kind" in controls), (False, True))

    def test_sliders_and_typed_values_in_each_space(self):
        window = self.open(TANK)
        window.click(f"bone.{TURRET}")
        state = window.drag(window.point("rotate.y"), window.point("rotate.y", 0.75))
        self.assertAlmostEqual(turn(state, "turret_geo")[1], 95, delta=8)
        window.enter("rotate.y.value", "90")

        window.click(f"bone.{CANNON}")
        window.click("space.2")
        state = window.enter("rotate.z.value", "90,0")
        self.assert_near(state["world"][8:15], [0, 1, 0, 0, 0.85, 2.1, 0])
        window.enter("move.y.value", "1")
        self.assert_near(window.enter("scale.z.value", "2")["world"][8:15], [0, 2, 0, 0, 0.85, 3.1, 0])

        self.assertEqual(list(window.press("alt+r")["edits"]), ["turret_geo"])
        self.assertEqual(window.menu("Pose", "pose.reset_all")["edits"], {})

    def test_arrow_keys_drive_the_turret_and_cannon_and_can_be_rebound(self):
        window = self.open(TANK)
        window.hold("Left", lambda state: turn(state, "turret_geo")[1] > 10)
        state = window.hold("Up", lambda state: turn(state, "canon_geo")[0] < -10)
        self.assertEqual(sorted(state["edits"]), ["canon_geo", "turret_geo"])

        window.click("bone.11")
        window.click("tab.Pose")
        window.click("keys.across.bind")
        after = window.hold("Right", lambda state: turn(state, "hatch_geo")[1] < -5)
        self.assertEqual(turn(after, "turret_geo"), turn(state, "turret_geo"))

    def test_the_timeline_plays_scrubs_and_steps_under_an_edit(self):
        window = self.open(ROBOT, "--rotate", "#3=y:40")
        edits = window.state["edits"]
        window.click("clip")
        self.assertEqual(window.click("clip.2")["clip"], "Wave")
        window.press("Home")
        self.assertEqual(window.drag(window.point("ruler", 0.1), window.point("ruler", 0.5))["frame"], 30)
        self.assertAlmostEqual(window.press("period", "period", "comma")["frame"], 31)
        self.assertAlmostEqual(window.enter("seconds", "0.5")["frame"], 15)

        window.click("play.loop")
        window.enter("speed", "4")
        for end in (60, 0):
            window.xdotool("key", "space")
            window.until(lambda state: state["frame"] == end and not state["playing"])
            window.click("play.reverse")
        self.assertEqual(window.state["edits"], edits)

    def test_a_dragged_hand_takes_its_arm_along_in_one_undo_step(self):
        window = self.open(ROBOT)
        window.press("d")
        x, y = window.point("limb_end.9")
        state = window.drag((x, y), (x + 5, y - 30), (x + 10, y - 60))
        self.assertEqual((sorted(state["edits"]), state["selected"]), (["forearm_l", "upper_arm_l"], 9))
        self.assert_near(window.point("limb_end.9"), (x + 10, y - 60), 2)
        self.assertEqual(sorted(window.menu("Pose", "pose.mirror")["edits"]), ["forearm_r", "upper_arm_r"])
        self.assertEqual(window.press("ctrl+z", "ctrl+z")["edits"], {})

    def test_two_clips_are_compared_and_a_click_goes_to_their_largest_difference(self):
        window = self.open(ROBOT)
        window.click("tab.Clips")
        window.click("compare.clip")
        controls = window.click("compare.clip.1")["controls"]
        state = window.click("comparison.go")
        self.assertIn("comparison.largest." + state["status"], controls)
        self.assertIn(f"_r' at frame {round(state['frame'])}: ", state["status"])
        self.assertEqual(window.click("comparison.end")["instances"], 1)

    def test_the_tree_folds_and_searches(self):
        window = self.open(TANK)
        self.assertNotIn(f"bone.{CANNON}", window.click(f"bone.{TURRET}.fold")["controls"])
        window.click("tree.search")
        rows = [name for name in window.type("HATCH")["controls"] if name.startswith("bone.") and "fold" not in name]
        self.assertEqual(sorted(rows), ["bone.0", "bone.11", "bone.9"])

    def test_the_mouse_moves_the_camera(self):
        window = self.open(TANK)
        start, corner = window.state["camera"], window.point("viewport", 0.1, 0.3)
        orbited = window.drag(corner, window.point("viewport", 0.3, 0.3))["camera"]
        self.assertLess(orbited["yaw"], start["yaw"] - 20)
        panned = window.drag(corner, window.point("viewport"), button=2)["camera"]
        self.assertNotEqual(panned["target"], start["target"])
        self.assertLess(window.click("viewport", button=4)["camera"]["distance"], start["distance"])
