"""One humanoid's clips on another, by the commands and in the window."""

import json
import math

from generated_bvh import bvh, dragon, human, quarter_circle, tail, wings
from support import ROBOT, SAMPLES, TANK, as_typed, run, run_json
from window_driver import WindowTest

GOLEM = SAMPLES / "golem.fbx"


def bones_of(*arguments):
    return run_json("pose", *arguments)["poses"][0]["bones"]


class RetargetTest(WindowTest):
    def test_info_gives_the_joints_of_a_humanoid_and_null_for_a_tank(self):
        info = run_json("info", ROBOT)
        self.assertEqual(info["bones"][info["humanoid"]["leftLowerArm"]]["name"], "forearm_l")
        self.assertIsNone(run_json("info", TANK)["humanoid"])

    def test_dragons_and_wyverns_are_no_humanoids(self):
        beasts = {(pitch, forelegs): dragon(pitch, forelegs=forelegs)
                  for pitch in (0, 20, 45, 75) for forelegs in (True, False)}
        beasts["wings named as arms"] = dragon(55, forelegs=False, wing_names=("Arm", "ForeArm", "Hand"))
        for kind, beast in beasts.items():
            for named in (True, False):
                with self.subTest(kind=kind, named=named):
                    self.assertIsNone(run_json("info", self.write("beast.bvh", bvh(beast, named=named)))["humanoid"])

    def test_a_character_with_wings_and_a_tail_is_one(self):
        demon = human(on_hips=[tail()], on_chest=wings())
        for named in (True, False):
            info = run_json("info", self.write("demon.bvh", bvh(demon, named=named)))
            self.assertEqual(info["bones"][info["humanoid"]["leftHand"]]["name"], "LeftHand" if named else "n11")

    def test_a_turning_walk_walks_a_circle_on_another_humanoid_but_not_in_a_version_1_scene(self):
        walk = self.write("turn.bvh", bvh(human(), quarter_circle(200)))

        def places(scene):
            poses = [bones_of(scene, "--time", time) for time in range(5)]
            return [next(bone for bone in bones if bone["name"] == "hips")["pivot"][::2] for bones in poses]

        script = f"open '{ROBOT}'\nanimation turn.bvh\nclip turn\nset loop=loop timeline.length=9\nsave new.rigscope"
        self.assertEqual(run("run", self.write("make.txt", script)).stderr, b"")
        start, quarter, half, _, whole = places(self.folder / "new.rigscope")
        side = math.dist(start, quarter)
        self.assertGreater(side, 1)
        self.assert_near([math.dist(start, half), math.dist(start, whole)], [side * math.sqrt(2), 0], side / 100)

        old = self.write("old.rigscope", json.dumps({"version": 1, "timeline": {"length": 9}, "instances": [
            {"model": walk.name, "clip": "Motion", "loop": "loop"}]}))
        self.assert_near(bones_of(old, "--time", 4)[0]["pivot"], [800, 100, 800], 0.1)

    def test_a_corrected_map_serves_a_whole_folder_of_clips(self):
        for name, degrees in (("captures/a", 30), ("captures/b", 50), ("first", 10)):
            self.write(f"{name}.bvh", bvh(human(), [{"Neck": (0, degrees, 0), "Head": (0, 20, 0)}] * 2))

        def head_turns(corrections):
            script = f"open '{ROBOT}'\nanimation first.bvh\n{corrections}\nsave map.rigscope"
            self.assertEqual(run("run", self.write("make.txt", script)).returncode, 0)
            out = self.folder / "all.glb"
            done = run("export", self.folder / "map.rigscope", "--animation", self.folder / "captures", "-o", out)
            self.assertEqual(done.returncode, 0, done.stderr)
            heads = [next(bone for bone in bones_of(out, "--clip", clip) if bone["name"] == "head")
                     for clip in "ab"]
            return [math.degrees(math.atan2(head["world"][8], head["world"][10])) for head in heads]

        self.assert_near(head_turns(""), [50, 70], 0.5)
        self.assert_near(head_turns("source-joint first.bvh head Neck"), [30, 50], 0.5)

    def test_the_flag_chooses_how_clips_are_fitted(self):
        def codes(*flags):
            return [warning["code"] for warning in run_json("info", GOLEM, "--animation", ROBOT, *flags)["warnings"]]

        self.assertNotIn("other-skeleton", codes())
        self.assertIn("other-skeleton", codes("--retarget", "names"))

    def test_a_joint_is_set_by_clicking_it_and_then_a_bone(self):
        window = self.start(GOLEM, "--animation", ROBOT, "--clip", "Walk", "--time", 0)
        window.loaded(GOLEM.name)
        window.click("tab.Body")
        window.click("joint.chest")
        window.click("part.1")
        window.click("joint.neck")
        window.click("bone.4")  # in the tree
        window.click("body.side.1")
        window.click("joint.head")
        window.click("source.3")
        window.press("ctrl+p")
        window.type(f"save {as_typed(self.folder)}/kept.rigscope")
        window.press("Return")
        saved = "".join((self.folder / "kept.rigscope").read_text().split())
        self.assertIn('{"joint":"chest","bone":"torso"}', saved)
        self.assertIn('{"joint":"neck","bone":', saved)
        self.assertIn('{"joint":"head","bone":"neck"}', saved)
