"""An animator's everyday jobs, from opening a file to saving the work."""

import json
import math
import shutil

from support import CANNON, DATA, ROBOT, TANK, TURRET, run, run_json
from window_driver import WindowTest, turn

HEAD, RIGHT_HAND, LEFT_KNEE = 4, 13, 15


def saved_turn(scene):
    """About y, of the first edited bone."""
    return json.loads(scene.read_text())["instances"][0]["edits"][0]["local"]["turn"][1]


class JobsTest(WindowTest):
    def test_aim_the_tank_undo_redo_save_and_reopen(self):
        window = self.open(TANK)
        self.assertEqual(window.hover(f"part.{TURRET}")["hovered"], TURRET)
        self.assertEqual(window.click(f"part.{TURRET}")["selected"], TURRET)
        window.press("s")
        dragging = window.drag(window.point("gizmo.y.0"), window.point("gizmo.y.45"), release=False)
        self.assertIn("gizmo.amount.45°", dragging["controls"])
        self.assertEqual(turn(window.act("mouseup", 1), "turret_geo"), [0, 45, 0])
        aimed = window.hold("Up", lambda state: turn(state, "canon_geo")[0] < -10)["edits"]

        self.assertEqual(list(window.press("ctrl+z")["edits"]), ["turret_geo"])
        self.assertEqual(window.press("ctrl+z")["edits"], {})
        self.assertEqual(window.press("ctrl+shift+z", "ctrl+y")["edits"], aimed)
        window.press("ctrl+s")
        saved = window.enter("dialog.name", "~/aimed")
        self.assertEqual(saved["title"], "aimed.rigscope – Rigscope")
        window.quit()

        reopened = self.start(self.folder / "aimed.rigscope").loaded("tank.fbx")
        self.assertEqual([reopened[name] for name in ("edits", "selected", "camera")], [aimed, TURRET, saved["camera"]])

    def test_turn_the_head_see_the_knees_weights_and_copy_the_hands_matrix(self):
        window = self.open(ROBOT)
        window.click(f"bone.{HEAD}")
        window.press("x", "x", "space")
        state = window.enter("rotate.y.value", "40")
        self.assertEqual((turn(state, "head", "world"), state["playing"]), ([0, 40, 0], True))

        window.enter("frame", "12")
        window.click(f"bone.{LEFT_KNEE}")
        self.assertRegex("\n".join(window.press("v")["controls"]), r"legend\.shin_l moves \d+ vertices")

        window.click(f"bone.{RIGHT_HAND}")
        window.click("copy")
        window.click("copy.syntax.2")
        window.click("copy.world")
        hand = run_json("pose", ROBOT, "--clip", "Walk", "--frame", 12)["poses"][0]["bones"][RIGHT_HAND]
        self.assertEqual((hand["name"], json.loads(window.clipboard())), ("hand_r", hand["world"]))

    def test_carry_on_after_a_re_export(self):
        text = (DATA / "turret-7400.fbx").read_text()
        path = self.write("turret.fbx", text)
        window = self.open(path, "--clip", "Spin", "--frame", 30, "--rotate", "#0=z:20", "--rotate", "#1=x:10")
        before = window.click("bone.1")

        path.write_text(text[:900])
        self.assertEqual(window.until(lambda state: "cut short" in state["notice"])["world"], before["world"])

        extra = text.replace("; more objects", 'Model: 9, "Model::new", "Null" { }')
        path.write_text(extra.replace('C: "OO",2,0', 'C: "OO",9,0 C: "OO",2,0'))
        after = window.until(lambda state: state["bones"] == 3)
        self.assertEqual((after["selected"], after["notice"]), (2, ""))
        for name in ("edits", "frame", "camera", "world"):
            self.assertEqual(after[name], before[name])

        path.write_text(text.replace("gun", "mast"))
        state = window.until(lambda state: state["bones"] == 2)
        self.assertIn("""'base/gun "A"' (edits)""", state["notice"])
        path.write_text(text)
        window.until(lambda state: state["edits"] == before["edits"])


class SafetyTest(WindowTest):
    def test_escape_cancels_a_drag_and_a_world_drag_is_stored_locally(self):
        window = self.open(TANK, "--rotate", "turret_geo=y:90")
        window.click(f"bone.{CANNON}")
        window.press("x", "x", "s")
        window.drag(window.point("gizmo.z.0"), window.point("gizmo.z.45"), release=False)
        self.assertEqual(turn(window.state, "canon_geo"), [-45, 0, 0])
        window.press("Escape")
        state = window.act("mouseup", 1)
        self.assertEqual((list(state["edits"]), state["selected"]), (["turret_geo"], CANNON))

    def test_closing_asks_and_a_crash_loses_nothing(self):
        window = self.open(TANK)
        edits = window.hold("Left", lambda state: state["edits"])["edits"]
        window.press("ctrl+q")
        self.assertEqual(window.click("prompt.cancel")["title"], "• tank.fbx – Rigscope")
        autosaves = self.folder / ".local/state/rigscope/autosave"
        # An earlier autosave, from while the key was down, has less of the turn.
        window.until(lambda state: any(math.isclose(saved_turn(copy), turn(state, "turret_geo")[1], abs_tol=1e-4)
                                       for copy in autosaves.glob("*.rigscope")))
        window.close()

        window = self.start()
        window.click("prompt.recover")
        self.assertEqual(window.loaded("tank.fbx")["edits"], edits)
        window.press("ctrl+w")
        self.assertEqual(window.click("prompt.discard")["instances"], 0)
        self.assertEqual(list(autosaves.iterdir()), [])

    def test_a_scene_asks_where_its_model_went(self):
        model = shutil.copy(DATA / "turret-7400.fbx", self.folder / "old.fbx")
        run("export", model, "--rotate", "base=z:20", "-o", self.folder / "a.rigscope")
        model.rename(self.folder / "new.fbx")
        window = self.start(self.folder / "a.rigscope")
        window.click("prompt.locate")
        window.enter("dialog.name", "new.fbx")
        self.assertEqual(turn(window.loaded("new.fbx"), "base"), [0, 0, 20])
        window.press("ctrl+s")
        self.assertEqual(run("info", self.folder / "a.rigscope").returncode, 0)

    def test_the_layout_is_remembered(self):
        window = self.open(TANK)
        x, y = window.point("split.tree")
        moved = window.drag((x, y), (x + 60, y))["controls"]["viewport"]
        window.quit()
        self.assertEqual(self.open(TANK).state["controls"]["viewport"], moved)
