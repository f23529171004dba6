"""Folders, in `info` and in the real window."""

import json

from support import ROBOT, SAMPLES, TANK, UNDER_WINE, ProgramTest, run, run_json
from window_driver import WindowTest


def write_models(test):
    test.write("models/bad.x", "no model")
    test.write("models/notes.xml", "<notes/>")
    test.write("models/army/tank.fbx", TANK.read_bytes())
    test.write("models/people/robot.fbx", ROBOT.read_bytes())
    return test.folder / "models"


class InfoTest(ProgramTest):
    def test_several_files_give_what_each_gives_alone(self):
        self.assertEqual(run_json("info", TANK, ROBOT),
                         {"files": [{"file": str(path)} | run_json("info", path) for path in (TANK, ROBOT)]})

    def test_a_bad_file_is_listed_and_stops_nothing(self):
        models = write_models(self)
        done = run("info", models, "--json")
        tank, bad, robot = json.loads(done.stdout)["files"]
        self.assertEqual((done.returncode, set(bad)), (2, {"file", "error"}))
        self.assertIn(bad["error"], done.stderr.decode())
        self.assertEqual([tank["file"], robot["file"]], [f"{models}/army/tank.fbx", f"{models}/people/robot.fbx"])
        self.assertRegex(run("info", models).stdout.decode(), r"(?s)tank.fbx.*turret.*bad.x\nerror: .*robot.fbx.*Bones")


class BrowserTest(WindowTest):
    def test_from_a_cold_start_a_model_is_found_opened_and_flipped_from(self):
        window = self.start(write_models(self))
        window.until(lambda state: "files.thumbnail.people/robot.fbx" in state["controls"])
        cache = ".local/state/rigscope/cache" if UNDER_WINE else ".cache/rigscope"
        self.assertTrue(list(self.folder.glob(f"{cache}/summaries/*.summary")))
        self.assertNotIn("files.file.bad.x", window.type("TANK")["controls"])
        window.xdotool("key", "Return")
        self.assertIn("files.file.army/tank.fbx", window.loaded("tank.fbx")["controls"])

        window.click("files.search")
        window.press("ctrl+a", "BackSpace")
        window.xdotool("key", "Next")
        window.until(lambda state: "bad.x" in state["error"])
        window.xdotool("key", "Next")
        self.assertEqual(window.until(lambda state: state["path"].endswith("robot.fbx"))["error"], "")

    def test_find_a_model_and_play_its_third_clip(self):
        window = self.start(SAMPLES)
        window.until(lambda state: "files.search" in state["controls"] and state["settled"])
        window.type("door")
        window.xdotool("key", "Return")
        clips = window.loaded("door.fbx")["clips"]
        window.click("tab.Clips")
        state = window.click("clips.3")  # the first row is the rest pose
        self.assertEqual((state["clip"], state["playing"]), (clips[2], True))

    def test_a_dropped_folder_is_browsed(self):
        window = self.start()
        window.drop(write_models(self))
        window.click("files.file.army/tank.fbx")
        window.loaded("tank.fbx")
