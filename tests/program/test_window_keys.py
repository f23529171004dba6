"""Keying a clip in the window, and by flags."""

from support import CANNON, ROBOT, TANK, as_typed, run, run_json
from window_driver import WindowTest


def matrices(path, frames, *options):
    """For each frame, each bone's matrix in the world."""
    times = [word for frame in frames for word in ("--frame", frame)]
    return [{bone["name"]: bone["world"] for bone in pose["bones"]}
            for pose in run_json("pose", path, *options, *times)["poses"]]


class KeysTest(WindowTest):
    def assert_same_poses(self, have, want):
        self.assertEqual(len(have), len(want))
        for one, other in zip(have, want):
            for name, matrix in other.items():
                for a, b in zip(one[name], matrix):
                    self.assertAlmostEqual(a, b, delta=1e-3, msg=name)

    def test_key_a_recoil_with_an_event_and_play_it_from_the_export(self):
        window = self.open(TANK, "--remove-clip", "Patrol")
        window.click("tab.Keys")
        window.enter("new-clip.name", "Recoil")
        window.click(f"bone.{CANNON}")
        window.press("ctrl+k", "alt+k")
        window.enter("frame", "3")
        window.enter("event.name", "fire")
        window.click("tab.Bone")
        self.assertEqual(window.enter("rotate.x.value", "-20")["edits"], {})
        window.enter("frame", "15")
        window.press("alt+k", "ctrl+s")
        window.enter("dialog.name", as_typed(self.folder / "tank.rigscope"))
        window.until(lambda state: state["title"] == "tank.rigscope – Rigscope")
        for name in ("keyed.glb", "keyed.fbx"):
            self.assertEqual(run("export", self.folder / "tank.rigscope", "-o", self.folder / name).returncode, 0)

        posed = [matrices(TANK, [0], "--rotate", f"canon_geo=x:{degrees}")[0] for degrees in (0, -20, -10, 0)]
        self.assert_same_poses(matrices(self.folder / "keyed.fbx", [0, 3, 9, 20], "--clip", "Recoil"), posed)
        self.assertEqual(run_json("info", self.folder / "keyed.glb")["clips"][0]["events"],
                         [{"name": "fire", "time": 0.1}])
        window = self.open(self.folder / "keyed.glb")
        self.assertNotIn("event.now.fire", window.state["controls"])
        self.assertIn("event.now.fire", window.click("event.mark.0")["controls"])

    def test_lift_an_arm_for_some_frames_and_rearrange_the_keys(self):
        arm = [bone["name"] for bone in run_json("pose", ROBOT)["poses"][0]["bones"]].index("upper_arm_l")
        window = self.open(ROBOT, "--clip", "Walk")
        window.click(f"bone.{arm}")
        for frame in ("8", "16"):
            window.enter("frame", frame)
            window.press("alt+k")
        window.enter("frame", "11")
        window.enter("rotate.z.value", "50")
        window.click("keys.set")

        def at(frame):
            (first, y), (last, _) = window.point(f"key.{arm}.8"), window.point(f"key.{arm}.16")
            return first + (last - first) * (frame - 8) / 8, y

        window.drag(window.point(f"key.{arm}.11"), at(12))
        window.click(f"key.{arm}.8")
        window.xdotool("keydown", "shift")
        window.click(f"key.{arm}.16")
        window.act("keyup", "shift")
        state = window.drag(window.point("key.stretch"), at(20))
        self.assertEqual({name for name in state["controls"] if name.startswith(f"key.{arm}.")},
                         {f"key.{arm}.{frame}" for frame in (8, 14, 20)})
        self.assertNotIn(f"key.{arm}.14", window.press("Delete")["controls"])
        window.press("ctrl+z", "ctrl+s")
        window.enter("dialog.name", as_typed(self.folder / "robot.rigscope"))
        window.until(lambda state: state["title"] == "robot.rigscope – Rigscope")

        scene, others = self.folder / "robot.rigscope", [*range(9), *range(20, 25)]
        self.assertEqual(matrices(scene, others), matrices(ROBOT, others, "--clip", "Walk"))
        self.assert_same_poses(matrices(scene, [14]),
                               matrices(ROBOT, [14], "--clip", "Walk", "--rotate", "upper_arm_l=z:50"))

    def test_zero_keys_keep_a_pulled_hand_between_them(self):
        hand = [bone["name"] for bone in run_json("pose", ROBOT)["poses"][0]["bones"]].index("hand_l")
        window = self.open(ROBOT, "--clip", "Walk")
        window.click(f"bone.{hand}")
        window.enter("frame", "12")
        window.press("d", "ctrl+k")
        x, y = window.point(f"limb_end.{hand}")
        window.drag((x, y), (x, y - 40), (x, y - 80))
        for frame in ("8", "16"):
            window.enter("frame", frame)
            window.press("alt+k")
        window.press("ctrl+s")
        window.enter("dialog.name", as_typed(self.folder / "robot.rigscope"))
        window.until(lambda state: state["title"] == "robot.rigscope – Rigscope")
        keyed = matrices(self.folder / "robot.rigscope", [4, 20, 12])
        plain = matrices(ROBOT, [4, 20, 12], "--clip", "Walk")
        self.assertEqual(keyed[:2], plain[:2])
        self.assertGreater(keyed[2]["hand_l"][13], plain[2]["hand_l"][13])

    def test_flags_key_a_new_clip(self):
        keys = ["--new-clip", "Aim", "--key", "10:turret_geo=y:20:world", "--key", "30:turret_geo=y:60:world"]
        self.assert_same_poses(matrices(TANK, [0, 20, 30], *keys),
                               [matrices(TANK, [0], "--rotate", f"turret_geo=y:{y}:world")[0] for y in (20, 40, 60)])
        for key, named in (("x:turret_geo=y:5", b"'x'"), ("3:tower=y:5", b"'tower'")):
            refused = run("pose", TANK, "--new-clip", "Aim", "--key", key)
            self.assertEqual(refused.returncode, 2)
            self.assertIn(named, refused.stderr)
