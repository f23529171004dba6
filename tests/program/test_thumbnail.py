"""`rigscope thumbnail`, as file managers call it."""

import shutil

from PIL import Image

from support import SAMPLES, TANK, ProgramTest, run


class ThumbnailTest(ProgramTest):
    def assert_shows_a_model(self, file):
        with Image.open(file) as picture:
            self.assertEqual((picture.format, picture.size), ("PNG", (64, 64)))
            self.assertEqual([picture.getpixel(place)[3] for place in ((0, 0), (32, 32))], [0, 255])

    def test_it_writes_into_a_file_that_is_open_and_has_no_extension(self):
        output = self.write(".gnome_desktop_thumbnail.AB12CD", b"x" * 100_000)
        with output.open("rb") as held:
            self.assertEqual(run("thumbnail", TANK, "--side", 64, "-o", output).returncode, 0)
            self.assert_shows_a_model(held)
        self.assertLess(output.stat().st_size, 100_000)

    def test_a_model_without_its_textures_is_drawn_quietly(self):
        alone = shutil.copy(SAMPLES / "tank.x", self.folder / "gnome-desktop-file-to-thumbnail.x")
        done = run("thumbnail", alone, "--side", 64, "-o", self.folder / "out.png")
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        self.assert_shows_a_model(self.folder / "out.png")

    def test_a_failure_writes_nothing(self):
        model = self.write("cut.fbx", TANK.read_bytes()[:5000])
        self.assert_refused(run("thumbnail", model, "-o", self.folder / "out"), "cut.fbx")
        self.assert_refused(run("thumbnail", model, "-o", model), "the model itself")
        self.assertEqual([(path.name, path.stat().st_size) for path in self.folder.iterdir()], [("cut.fbx", 5000)])
