"""Reviewing clips in the real window."""

from support import ROBOT, SAMPLES
from window_driver import WindowTest


class ReviewingTest(WindowTest):
    def test_a_model_plays_as_it_opens_unless_a_time_is_given(self):
        self.assertTrue(self.start(ROBOT).loaded(ROBOT.name)["playing"])
        state = self.start(SAMPLES / "door.fbx", "--clip", "Open", "--time", 0.5).loaded("door.fbx")
        self.assertEqual((state["playing"], state["frame"]), (False, 15))

    def test_the_list_is_searched_and_keys_step_through_it(self):
        window = self.open(SAMPLES / "door.fbx")
        window.click("tab.Clips")
        state = window.enter("clips.search", "kno")
        self.assertEqual((state["clip"], state["playing"]), ("Knock", True))
        self.assertNotIn("clips.1", state["controls"])
        self.assertEqual([window.press(key)["clip"] for key in ("shift+j", "j", "j")], ["Close", "Knock", "Take 001"])
        window.click("clip")
        window.type("open")
        self.assertEqual([window.press(key)["clip"] for key in ("Down", "Down", "Return")],
                         ["Open", "Opened", "Opened"])
        self.assertNotIn("clip.search", window.state["controls"])

    def test_the_overview_moves_a_zoomed_timeline(self):
        window = self.open(SAMPLES / "door.fbx")
        for _ in range(3):
            window.click("ruler", 0.1, button=4)
        before = window.click("ruler")["frame"]
        window.drag(window.point("overview", 0.3), window.point("overview", 0.55))
        self.assertAlmostEqual(window.click("ruler")["frame"] - before, 31, delta=2)
