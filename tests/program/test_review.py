"""Pops and speeds, on the command line and in the window."""

from PIL import Image, ImageChops
from support import ROBOT, run, run_json
from window_driver import WindowTest


class ReviewTest(WindowTest):
    def capture_with_a_pop(self):
        """The robot's wave as a BVH file, with 40 degrees added to the right foot at frame 21."""
        sound = self.folder / "sound.bvh"
        self.assertEqual(run("export", ROBOT, "--only-clip", "Wave", "-o", sound).returncode, 0)
        lines = sound.read_text().splitlines()
        row = next(i for i, line in enumerate(lines) if line.startswith("Frame Time")) + 1 + 21
        numbers = lines[row].split()
        numbers[-4] = str(float(numbers[-4]) + 40)
        lines[row] = " ".join(numbers)
        popped = self.folder / "popped.bvh"
        popped.write_text("\n".join(lines) + "\n")
        return sound, popped

    @staticmethod
    def pops_of(*arguments):
        return [f for f in run_json("check", *arguments)["files"][0]["findings"] if f["code"] == "motion-pop"]

    def test_check_names_the_frame_of_a_pop_and_the_window_goes_there_and_smooths_it(self):
        sound, popped = self.capture_with_a_pop()
        self.assertEqual(self.pops_of(sound), [])
        (pop,) = self.pops_of(popped)
        foot = [bone["name"] for bone in run_json("info", popped)["bones"]].index("foot_r")
        self.assertEqual((pop["severity"], pop["clip"], pop["frame"], pop["bone"]), ("warning", "Motion", 21, foot))

        window = self.open(popped)
        window.until(lambda state: "mark.motion-pop.21" in state["controls"])
        state = window.click("mark.motion-pop.21")
        self.assertEqual((round(state["frame"], 3), state["selected"], state["playing"]), (21, foot, False))

        window.menu("Keys", "keys.smooth")
        window.until(lambda state: "mark.motion-pop.21" not in state["controls"])
        window.press("ctrl+s")
        window.enter("dialog.name", str(self.folder / "mended.rigscope"))
        window.until(lambda state: state["title"] == "mended.rigscope – Rigscope")
        self.assertEqual(self.pops_of(self.folder / "mended.rigscope"), [])

    def test_a_finding_in_a_borrowed_clip_leads_to_that_clip(self):
        _, popped = self.capture_with_a_pop()
        window = self.open(ROBOT, "--animation", popped, "--clip", "Walk")
        window.click("tab.Model")
        window.until(lambda state: "finding.motion-pop" in state["controls"])
        state = window.click("finding.motion-pop")
        self.assertEqual((state["clip"], round(state["frame"], 3), state["playing"]), (state["clips"][-1], 21, False))
        self.assertIn("select foot_r", state["script"])

    def test_info_gives_each_clips_speeds(self):
        walk, wave = run_json("info", ROBOT)["clips"][:2]
        self.assertEqual((wave["root_speed"], wave["ground_speed"]), (0, 0))
        self.assertEqual(walk["root_speed"], 0)
        self.assertAlmostEqual(walk["ground_speed"], 0.55, delta=0.01)

    def test_onion_skins_are_red_before_and_green_after(self):
        def picture(*options):
            path = self.folder / "picture.png"
            done = run("render", ROBOT, "--clip", "Walk", "--frame", 15, "--view", "right", "--resolution", "96x96",
                       *options, "-o", path)
            self.assertEqual(done.returncode, 0, done.stderr)
            return Image.open(path).convert("RGB")

        added = list(ImageChops.subtract(picture("--onion-skins"), picture()).getdata())
        self.assertGreater(sum(red > green + 30 for red, green, _ in added), 20)
        self.assertGreater(sum(green > red + 30 for red, green, _ in added), 20)
