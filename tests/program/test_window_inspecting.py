"""Reading a rig in the real window: weights, sizes, the search, materials and textures."""

from support import ROBOT, TANK, run, run_json
from window_driver import WindowTest


def marked(state, prefix):
    return [name.removeprefix(prefix) for name in state["controls"] if name.startswith(prefix)]


class InspectingTest(WindowTest):
    def test_say_which_bones_move_a_vertex_of_the_knee_and_how_tall_he_is(self):
        bones = [bone["name"] for bone in run_json("pose", ROBOT)["poses"][0]["bones"]]
        window = self.open(ROBOT)
        window.click("tree.search")
        window.type("shin left")
        self.assertEqual(bones[window.press("Down")["selected"]], "shin_l")
        window.press("Return", "Home", "1", "q")
        if window.state["playing"]:
            window.press("space", "Home")
        state = window.click("selected_joint")
        self.assertEqual([bones[int(bone)] for bone in marked(state, "vertex.bone.")], ["thigh_l", "shin_l"])
        self.assertIn("1.43 m tall", marked(state, "summary.")[0])

        title, = marked(state, "vertex.title.")
        script = self.write("ask.txt", f'open "{ROBOT}"\nvertex robot {title.split()[1]}\n')
        self.assertRegex(run("run", script).stdout.decode(), rf"^{title}: (thigh|shin)_l \d+%, (thigh|shin)_l \d+%\n$")
        state = window.click(f"vertex.bone.{bones.index('thigh_l')}")
        self.assertEqual((bones[state["selected"]], marked(state, "vertex.title.")), ("thigh_l", [title]))
        self.assertEqual(marked(window.press("Escape"), "vertex.title."), [])

    def test_the_ruler_agrees_with_the_camera_in_an_orthographic_view(self):
        window = self.open(ROBOT)
        self.assertEqual(marked(window.press("1", "5", "shift+m"), "grid."), ["Grid 0.1 m"])
        lengths = []
        for down in (0.5, 0.7):
            window.click("viewport", 0.05, 0.3)
            text, = marked(window.click("viewport", 0.05, down), "length.")
            lengths.append(float(text.split()[0]))
        self.assertAlmostEqual(lengths[1] / lengths[0], 2, delta=0.05)
        self.assertEqual(marked(window.press("Escape"), "length."), [])

    def test_switch_a_map_off_and_look_at_its_texture(self):
        window = self.open(TANK)
        window.click("tab.Model")
        window.click("section.Textures")
        window.click("material.0")
        self.assertRegex(window.click("map.normal")["script"], r"\nmap \S+ normal off\n")
        state = window.click("map.normal.view")
        self.assertRegex(marked(state, "texture.slots.")[0], r"^Normal map of ")
        window.click("texture.channel.2")
        window.click("texture.uvs")
        window.click("texture.canvas", button=4)
        self.assertNotIn("texture.canvas", window.press("Escape")["controls"])
        self.assertNotIn("maps.show_all", window.click("maps.show_all")["controls"])
