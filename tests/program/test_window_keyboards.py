"""Shortcuts and movement keys on other layouts than the US one."""

import subprocess

from support import ROBOT, linux_only
from window_driver import WindowTest

PLACE_OF_W, PLACE_OF_Q = 25, 24  # the X server's numbers for the keys that a US keyboard labels so


@linux_only("it sets the X server's layout")
class KeyboardsTest(WindowTest):
    def open_with_layout(self, layout):
        subprocess.run(["setxkbmap", "-display", self.screen.name, layout], check=True)
        return self.open(ROBOT, "--clip", "Walk")

    def test_frames_are_stepped_by_the_marks_that_the_menu_shows(self):
        for layout in ("fr", "de", "ru"):
            with self.subTest(layout):
                window = self.open_with_layout(layout)
                frames = [round(window.press(key)["frame"]) for key in ("period", "period", "comma")]
                self.assertEqual(frames, [1, 2, 1])
                window.close()

    def test_french_keys_step_keys_and_drive_by_their_places(self):
        window = self.open_with_layout("fr")
        window.click("bone.1")
        self.assertGreater(window.press("greater")["frame"], 0)
        self.assertEqual(window.press("less")["frame"], 0)
        start = window.press("m")["position"]
        self.assertEqual(window.press("w")["position"], start)  # which is in the bottom row here
        window.hold(PLACE_OF_W, lambda state: state["position"] != start)

    def test_a_letter_that_the_layout_lacks_goes_by_its_place(self):
        window = self.open_with_layout("il")  # where that key types a slash
        window.xdotool("key", f"37+{PLACE_OF_Q}")  # with Ctrl
        self.assertEqual(window.process.wait(60), 0)
