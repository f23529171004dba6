"""Files with so many keys or texels that the import leaves work for later."""

import json

from PIL import Image

from generated_fbx import chain_fbx
from support import ProgramTest, run, run_json
from window_driver import WindowTest

GREEN, BLUE = (0, 200, 0), (0, 0, 200)


def two_squares(test, damaged=False):
    """A green one left of a blue one, with 128 MiB of texels. The damage lies past the blue image's header."""
    for name, colour in (("green", GREEN), ("blue", BLUE)):
        Image.new("RGB", (4096, 4096), colour).save(test.folder / f"{name}.png", compress_level=1)
    if damaged:
        test.write("blue.png", (test.folder / "blue.png").read_bytes()[:2000])
    test.write("squares.mtl", "newmtl green\nmap_Kd green.png\nnewmtl blue\nmap_Kd blue.png\n")
    points = "".join(f"v {x} {y} 0\n" for y in (0, 1) for x in (-1, 0, 1))
    return test.write("squares.obj", f"mtllib squares.mtl\n{points}vt 0.5 0.5\n"
                                     "usemtl green\nf 1/1 2/1 5/1 4/1\nusemtl blue\nf 2/1 3/1 6/1 5/1\n")


def strongest_channels(picture, points):
    return [max(range(3), key=picture.getpixel(point).__getitem__) for point in points]


class LargeFilesTest(ProgramTest):
    def test_large_textures_are_drawn_and_listed(self):
        model, picture = two_squares(self), self.folder / "squares.png"
        done = run("render", model, "--view", "front", "--surface", "base-color", "--resolution", 64, "-o", picture)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        self.assertEqual([Image.open(picture).getpixel((x, 32))[:3] for x in (24, 40)], [GREEN, BLUE])
        self.assertEqual([texture["width"] for texture in run_json("info", model)["textures"]], [4096, 4096])

    def test_a_damaged_one_among_them_gets_its_warning(self):
        warnings = run_json("info", two_squares(self, damaged=True))["warnings"]
        self.assertEqual([warning["code"] for warning in warnings], ["texture-unreadable"], json.dumps(warnings))


class LargeFilesWindowTest(WindowTest):
    def test_the_textures_are_filled_in(self):
        window = self.start(two_squares(self))
        window.loaded("squares.obj")
        points = [window.point("viewport", across) for across in (0.4, 0.6)]
        self.assertEqual(strongest_channels(window.picture(), points), [1, 2])

    def test_a_damaged_texture_is_named_once_it_is_needed(self):
        state = self.start(two_squares(self, damaged=True)).loaded("squares.obj")
        self.assertIn("texture 'blue.png' cannot be read", state["error"])

    def test_a_screenshot_waits_for_the_textures(self):
        window = self.start(two_squares(self))
        window.until(lambda state: "path" in state)
        window.press("F12")
        picture = Image.open(self.folder / "squares-001.png")
        points = [(int(across * picture.width), picture.height // 2) for across in (0.4, 0.6)]
        self.assertEqual(strongest_channels(picture, points), [1, 2])

    def test_a_drag_of_the_view_ends_with_a_smooth_picture(self):
        def colours():
            return len(window.picture().crop(window.state["controls"]["viewport"]).getcolors(1 << 24))

        window = self.start(self.write("strip.fbx", chain_fbx(triangles=9)), "--time", 0)
        window.loaded("strip.fbx")
        window.drag(*(window.point("viewport", across, 0.8) for across in (0.1, 0.15, 0.2)), release=False)
        in_passing = colours()
        window.act("mouseup", 1)
        self.assertGreater(colours(), in_passing)
