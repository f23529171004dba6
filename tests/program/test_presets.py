"""FBX and BVH from the command line, and the engines' presets."""

import shutil

from support import ROBOT, SAMPLES, ProgramTest, run, run_json


def extent(path, *options):
    """In metres, with y up."""
    info = run_json("info", path)
    meshes = run_json("pose", path, *options, "--vertices")["poses"][0]["meshes"]
    numbers = [x * info["meters_per_unit"] for mesh in meshes for x in mesh["positions"]]
    box = [pick(numbers[axis::3]) for axis in range(3) for pick in (min, max)]
    return box if info["up"] == "+y" else [*box[:2], *box[4:], -box[3], -box[2]]


class PresetTest(ProgramTest):
    def export(self, name, *arguments):
        done = run("export", *arguments, "-o", self.folder / name)
        self.assertEqual(done.returncode, 0, done.stderr)
        return self.folder / name

    def test_each_sets_axes_and_units_and_keeps_the_motion(self):
        moment = ("--clip-index", 0, "--time", 0.3)
        want = extent(ROBOT, *moment)
        for preset, name, up, unit in (("godot", "a.glb", "+y", 1), ("unity", "b.fbx", "+y", 1),
                                       ("unreal", "c.FBX", "+z", 0.01), ("monogame", "d.fbx", "+y", 1)):
            with self.subTest(preset):
                path = self.export(name, ROBOT, "--preset", preset)
                info = run_json("info", path)
                self.assertEqual((info["up"], info["meters_per_unit"]), (up, unit))
                self.assert_near(extent(path, *moment), want, 1e-3 * (max(want) - min(want)))

    def test_a_name_that_contradicts_it_is_refused(self):
        for options in (("-o", self.folder / "out.glb"), ("--format", "glb", "-o", self.folder / "out")):
            done = run("export", ROBOT, "--preset", "unity", *options)
            self.assertEqual(done.returncode, 2)
            self.assertIn(b"the preset 'unity' writes .fbx, and not .glb", done.stderr)
            self.assertEqual(list(self.folder.iterdir()), [])

    def test_it_gives_a_folder_its_format(self):
        (self.folder / "in").mkdir()
        shutil.copy(SAMPLES / "door.fbx", self.folder / "in")
        out = self.export("out", self.folder / "in", "--preset", "godot")
        self.assertEqual([path.name for path in out.iterdir()], ["door.glb"])

    def test_monogame_finds_each_texture_beside_the_model(self):
        textures = run_json("info", self.export("tank.fbx", SAMPLES / "tank.x", "--preset", "monogame"))["textures"]
        self.assertTrue(textures)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"tank.fbx", *(t["name"] for t in textures)})

    def test_bvh_has_a_file_for_each_clip(self):
        self.export("robot.bvh", ROBOT, "--file-per-clip")
        for clip in run_json("info", ROBOT)["clips"]:
            written = run_json("info", self.folder / f"robot-{clip['name']}.bvh")["clips"][0]
            self.assertAlmostEqual(written["duration"], clip["duration"], delta=1e-3)
