"""Scene files and clip options on the command line."""

import json
import shutil

from support import DATA, ROBOT, SAMPLES, TANK, ProgramTest, run, run_json


def bones(*arguments):
    return run_json("pose", *arguments)["poses"][0]["bones"]


class SceneFileTest(ProgramTest):
    def test_a_scene_stands_in_for_its_model_wherever_both_are_moved(self):
        options = ("--clip", "Stride", "--layer", "Greet", "--frame", 12, "--rotate", "head=y:30:world")
        shutil.copytree(SAMPLES, self.folder / "a/models")
        run("export", self.folder / "a/models/robot.fbx", *options, "-o", self.folder / "a/wave.rigscope")
        scene = (self.folder / "a").rename(self.folder / "b") / "wave.rigscope"
        self.assertEqual(json.loads(scene.read_text())["instances"][0]["model"], "models/robot.fbx")
        self.assertEqual(bones(scene), bones(ROBOT, *options))
        self.assertEqual(run_json("info", scene)["clips"], run_json("info", ROBOT)["clips"])
        run("render", scene, "-o", self.folder / "scene.png", "--resolution", "90x120")
        run("render", ROBOT, *options, "-o", self.folder / "model.png", "--resolution", "90x120")
        self.assertEqual((self.folder / "scene.png").read_bytes(), (self.folder / "model.png").read_bytes())

    def test_version_1_opens_whole(self):
        """The sample sets every member, so saving it again must give all of them back."""
        shutil.copytree(SAMPLES, self.folder / "assets/samples")
        scene = self.write("tests/data/scene-v1.rigscope", (DATA / "scene-v1.rigscope").read_bytes())
        done = run("export", scene, "-o", scene.with_name("again.rigscope"))
        self.assertNotIn(b"ignored", done.stderr)
        self.assertEqual(json.loads(scene.with_name("again.rigscope").read_text()), json.loads(scene.read_text()))

    def test_a_typed_scene_needs_little(self):
        text = '{"version": 1, // mine\r\n "instances": [{"model": %s, "edits": [%s]}]}' % (
            json.dumps(str(TANK)), '{"bone": "turret_geo", "local": {"turn": [0, 45, 0]}}, {"bone": "gone"}')
        scene = self.write("typed.RIGSCOPE", text.encode("utf-16"))
        self.assertEqual(bones(scene), bones(TANK, "--rotate", "turret_geo=y:45"))
        self.assertIn(b"no longer has 'gone'", run("export", scene, "-o", self.folder / "out.rigscope").stderr)
        self.assertIn('"gone"', (self.folder / "out.rigscope").read_text())

    def test_bad_scenes(self):
        instance = {"model": str(TANK)}
        for content, cause in (({"version": 3}, "newer Rigscope"), ([], "no version"), ({"version": 1}, "0 instances"),
                               ({"version": 1, "instances": [{"model": "gone.fbx"}]}, "gone.fbx"),
                               ({"version": 1, "instances": [instance | {"scale": 2}]}, "instances[0].scale must be"),
                               ({"version": 1, "instances": [instance], "active_instance": 5}, "from 0 to 0")):
            self.assert_refused(run("info", self.write("bad.rigscope", json.dumps(content))), "bad.rigscope", cause)
        self.assert_refused(run("info", self.write("cut.rigscope", '{"version": 1,\n"inst')), "line 2")


class ClipOptionsTest(ProgramTest):
    def test_clips_are_listed_own_then_cut_then_borrowed(self):
        takes = self.write("mine.def", "Half, 0, 15, hips\n")
        clips = run_json("info", ROBOT, "--takes", takes, "--animation", ROBOT)["clips"]
        self.assertEqual([clip["name"] for clip in clips], ["Walk", "Wave", "Half", "robot", "robot 2"])
        self.assertEqual(bones(ROBOT, "--animation", ROBOT, "--clip", "robot", "--time", 0.3),
                         bones(ROBOT, "--clip", "Walk", "--time", 0.3))

    def test_a_layer_overrides_only_its_own_bones(self):
        both, walk, wave = (bones(ROBOT, "--time", 0.8, "--clip", *clips)
                            for clips in (("Walk", "--layer", "Greet"), ("Walk",), ("Wave",)))
        self.assertEqual((both[11]["local"], both[14]["local"]), (wave[11]["local"], walk[14]["local"]))

    def test_a_chosen_takes_file_must_fit(self):
        takes = self.write("mine.def", "\nA, 0, 9, hed\n")
        self.assert_refused(run("info", ROBOT, "--takes", takes), "mine.def: line 2", "'head'")
        self.assert_refused(run("info", ROBOT, "--takes", self.folder / "gone.def"), "gone.def", "no such file")
