"""Exported models and pictures, read back."""

import json
import shutil
import struct

from PIL import Image

from support import DATA, ROBOT, SAMPLES, TANK, ProgramTest, linux_only, run, run_json, x_file, x_frame
from window_driver import WindowTest


def glb_json(path):
    data = path.read_bytes()
    return json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])


def extent(numbers, scale=1):
    return [pick(numbers[axis::3]) * scale for axis in range(3) for pick in (min, max)]


def posed_extent(path, *options):
    """In metres, with y up."""
    info = run_json("info", path)
    pose = run_json("pose", path, *options, "--vertices")["poses"][0]
    box = extent([x for mesh in pose["meshes"] for x in mesh["positions"]], info["meters_per_unit"])
    return box if info["up"] == "+y" else [*box[:2], *box[4:], -box[3], -box[2]]


class ModelExportTest(ProgramTest):
    def export(self, name, *arguments):
        done = run("export", *arguments, "-o", self.folder / name)
        self.assertEqual(done.returncode, 0, done.stderr)
        return self.folder / name

    def test_every_clip_poses_as_its_source_does_in_metres(self):
        for source in (ROBOT, SAMPLES / "door.fbx", SAMPLES / "tank.x", DATA / "turret-6100.fbx",
                       DATA / "flag-0360.xsi"):
            glb = self.export("out.glb", source)
            clips = run_json("info", source)["clips"]
            self.assertEqual([clip["name"] for clip in glb_json(glb)["animations"]], [clip["name"] for clip in clips])
            for index, clip in enumerate(clips):
                options = ("--clip-index", index, "--time", 0.37 * clip["duration"])
                want = posed_extent(source, *options)
                self.assert_near(posed_extent(glb, *options), want, 1e-3 * (max(want) - min(want)))

    def test_an_eased_step_between_two_frames_is_kept(self):
        ease = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "a"}],
                "buffers": [{"uri": "keys.bin", "byteLength": 80}], "bufferViews": [{"buffer": 0, "byteLength": 80}],
                "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                              {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 6, "type": "VEC3"}],
                "animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}],
                                "samplers": [{"input": 0, "output": 1, "interpolation": "CUBICSPLINE"}]}]}
        self.write("keys.bin", struct.pack("<20f", 0, 1 / 30, *[0] * 3, *[1] * 3, *[0] * 6, *[2] * 3, *[0] * 3))
        glb = self.export("out.glb", self.write("ease.gltf", json.dumps(ease)))
        pose = run_json("pose", glb, "--clip-index", 0, "--time", 1 / 120)["poses"][0]
        self.assertAlmostEqual(pose["bones"][0]["world"][0], 1.15625, delta=1e-3)

    def test_textures_are_embedded(self):
        textures = run_json("info", self.export("out.glb", SAMPLES / "tank.x"))["textures"]
        self.assertEqual({texture["found"] for texture in textures}, {True})

    def test_the_pose_is_baked_unless_the_rest_pose_is_asked_for(self):
        turn = ("--rotate", "turret_geo=y:90")
        self.assert_near(posed_extent(self.export("a.glb", TANK, *turn)), posed_extent(TANK, *turn), 1e-3)
        self.assert_near(posed_extent(self.export("b.glb", TANK, *turn, "--rest-pose")), posed_extent(TANK), 1e-3)

    def test_copies_reopen_as_separate_bodies(self):
        crowd = (SAMPLES / "robot.fbx", "--copies", 2)
        self.assert_near(posed_extent(self.export("out.glb", *crowd, "--rest-pose")), posed_extent(*crowd), 1e-3)

    def test_drivers_become_a_clip(self):
        scene = SAMPLES / "golem.rigscope"
        self.assert_near(posed_extent(self.export("out.glb", scene), "--clip", "Baked", "--time", 1.23),
                         posed_extent(scene, "--time", 1.23), 5e-3)

    def test_obj_holds_the_posed_mesh(self):
        options = (ROBOT, "--clip", "Wave", "--time", 1)
        lines = self.export("out.obj", *options).read_text().splitlines()
        numbers = [float(word) for line in lines if line.startswith("v ") for word in line.split()[1:4]]
        self.assert_near(extent(numbers, run_json("info", ROBOT)["meters_per_unit"]), posed_extent(*options))

    def test_an_input_is_never_written_over(self):
        glb = self.export("out.glb", TANK)
        before = glb.read_bytes()
        (self.folder / "link.glb").symlink_to(glb)
        for output in (glb, self.folder / "link.glb"):
            self.assert_refused(run("export", glb, "-o", output), "choose another name")
        self.assert_refused(run("export", TANK, "--animation", glb, "-o", glb), "choose another name")
        self.assertEqual(glb.read_bytes(), before)

    def test_clips_reopen_with_their_frames(self):
        def frames(path):
            return [(clip["frame_rate"], clip["first_frame"]) for clip in run_json("info", path)["clips"]]
        self.assertEqual(frames(self.export("out.glb", ROBOT)), frames(ROBOT))

    def test_gltf_has_its_buffer_and_images_beside_it(self):
        gltf = self.export("my #1.gltf", SAMPLES / "tank.x")
        root = json.loads(gltf.read_text())
        self.assertEqual(root["buffers"][0]["uri"], "my%20%231.bin")
        self.assertEqual(len(list(self.folder.iterdir())), 2 + len(root["images"]))
        self.assertEqual({texture["found"] for texture in run_json("info", gltf)["textures"]}, {True})
        self.assertEqual(posed_extent(gltf), posed_extent(self.export("out.glb", SAMPLES / "tank.x")))

    def test_nothing_is_written_if_one_file_of_the_output_is_an_input(self):
        source = self.export("a.gltf", TANK).rename(self.folder / "b.gltf")
        self.assert_refused(run("export", source, "-o", self.folder / "a.gltf"), "a.bin", "choose another name")
        self.assertFalse((self.folder / "a.gltf").exists())

    def test_chosen_clips_each_get_a_file_without_meshes(self):
        self.export("r.glb", ROBOT, "--only-clip", "Walk", "--only-clip", "wave", "--file-per-clip", "--no-meshes")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["r-Walk.glb", "r-Wave.glb"])
        info = run_json("info", self.folder / "r-Wave.glb")
        self.assertEqual(([clip["name"] for clip in info["clips"]], info["meshes"]), (["Wave"], []))
        self.assert_refused(run("export", ROBOT, "--only-clip", "Wlak", "-o", self.folder / "r.glb"), "Wlak", "Walk")

    def test_a_crowd_stores_its_vertices_once(self):
        def vertex_bytes(copies):
            root = glb_json(self.export("out.glb", ROBOT, "--copies", copies, "--only-clip", "Wave"))
            return sum(view["byteLength"] for view in root["bufferViews"] if "target" in view)
        self.assertEqual(vertex_bytes(4), vertex_bytes(1))


class FolderExportTest(ProgramTest):
    def convert(self, *arguments, into="out"):
        done = run("export", *arguments, "--format", "glb", "-o", self.folder / into)
        names = sorted(str(path.relative_to(self.folder / into)) for path in (self.folder / into).rglob("*.glb"))
        return done, names

    def test_a_tree_is_kept_twins_are_told_apart_and_a_bad_file_is_listed_last(self):
        self.write("in/a/b.x", x_file(x_frame(b"from_x")))
        self.write("in/a/b.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.write("in/bad.fbx", "not a model")
        self.write("in/c.X", x_file(x_frame(b"c")))
        done, names = self.convert(self.folder / "in")
        self.assertEqual((done.returncode, names), (2, ["a/b.obj.glb", "a/b.x.glb", "c.glb"]))
        self.assertEqual(glb_json(self.folder / "out/a/b.x.glb")["nodes"][0]["name"], "from_x")
        self.assertRegex(done.stderr.decode(), "bad.fbx.*\nrigscope: 1 of 4 files could not be exported\n$")

    def test_files_of_one_name_get_numbers(self):
        files = [self.write(f"{folder}/a.x", x_file(x_frame(b"a"))) for folder in "pq"]
        done, names = self.convert(*files)
        self.assertEqual((done.returncode, names), (0, ["a.x-2.glb", "a.x.glb"]))

    def test_an_input_is_kept_and_earlier_results_are_no_inputs(self):
        self.write("in/a.x", x_file(x_frame(b"a")))
        for _ in range(2):
            done, names = self.convert(self.folder / "in", into="in/out")
            self.assertEqual((done.returncode, names), (0, ["a.glb"]))
        kept = self.write("in/a.glb", "precious")
        self.assertIn("a.x.glb", self.convert(self.folder / "in", into="in")[1])
        self.assertEqual(kept.read_text(), "precious")

    def test_strict_makes_a_warning_status_1(self):
        for source, status in ((TANK, 1), (self.write("a.x", x_file(x_frame(b"a"))), 0)):
            self.assertEqual(self.convert(source, "--strict")[0].returncode, status)
            self.assertEqual(run("export", source, "--strict", "-o", self.folder / "a.glb").returncode, status)

    def test_several_files_need_a_known_format(self):
        self.assert_refused(run("export", TANK, ROBOT, "-o", self.folder / "a.glb"), "--format")
        self.assert_refused(run("export", TANK, "--format", "stl", "-o", self.folder), "stl", ".glb")


class PictureExportTest(ProgramTest):
    def render(self, name, *options):
        done = run("render", ROBOT, "--resolution", "96x64", "-o", self.folder / name, *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return self.folder / name

    def test_a_sequence_holds_the_frames(self):
        self.render("walk-##.png", "--clip", "Walk", "--sequence", "--frames", 3)
        first, middle, last = (Image.open(self.folder / f"walk-0{frame}.png").tobytes() for frame in range(3))
        self.assertNotEqual(first, middle)
        self.assertEqual(len(last), 96 * 64 * 4)

    def test_a_gif_lasts_as_long_as_its_clip(self):
        with Image.open(self.render("walk.gif", "--clip", "Walk", "--frames", 10)) as gif:
            self.assertEqual((gif.n_frames, gif.info["duration"], gif.size), (10, 100, (96, 64)))

    def test_a_turntable_sheet_on_a_clear_background(self):
        sheet = Image.open(self.render("sheet.png", "--turntable", "--sheet", "--frames", 4, "--transparent"))
        self.assertEqual((sheet.getpixel((47, 31))[3], sheet.getchannel("A").getextrema()), (0, (0, 255)))
        self.assertNotEqual(sheet.crop((12, 0, 48, 32)).tobytes(), sheet.crop((12, 32, 48, 64)).tobytes())

    def test_a_still_model_makes_no_animation(self):
        self.assert_refused(run("render", ROBOT, "-o", self.folder / "a.gif"), "nothing moves")


class WindowPipelineTest(WindowTest):
    def test_the_window_exports_a_model_and_a_gif(self):
        window = self.open(ROBOT)
        window.press("ctrl+e")
        window.click("export.accept")
        window.enter("dialog.name", "robot")
        self.assertEqual(len(glb_json(self.folder / "robot.glb")["animations"]), 4)

        window.press("ctrl+e")
        window.click("export.kind")
        window.click("export.kind.5")
        for field, number in (("width", "80"), ("height", "60"), ("frames", "4")):
            window.enter(f"export.{field}", number)
        window.click("export.accept")
        window.enter("dialog.name", "robot")
        window.until(lambda state: state["status"].endswith("robot.gif"))
        with Image.open(self.folder / "robot.gif") as gif:
            self.assertEqual((gif.n_frames, gif.size), (4, (80, 60)))

    def test_the_window_exports_chosen_clips_and_asks_before_replacing_any_file(self):
        clips = [clip["name"] for clip in run_json("info", ROBOT)["clips"]]
        old = self.write(f"robot-{clips[2]}.bin", "old")
        window = self.open(ROBOT)
        window.press("ctrl+e")
        for control in ("format", "format.1", "file-per-clip", "clips", "clip.all", "clip.0", "clip.2"):
            window.click(f"export.{control}")
        window.press("Escape")
        window.click("export.accept")
        window.enter("dialog.name", "robot")
        self.assertEqual((old.read_text(), list(self.folder.glob("*.gltf"))), ("old", []))
        window.click("prompt.replace")
        self.assertEqual({path.stem for path in self.folder.glob("*.gltf")}, {f"robot-{clips[i]}" for i in (0, 2)})

    @linux_only("Wine has no ffmpeg.exe")
    def test_the_window_offers_sprites_videos_and_code(self):
        window = self.open(TANK)
        size = {"width": "16", "height": "8"}
        for name, controls, fields in (("a", ("kind.7",), size | {"directions": "2", "frames": "3"}),
                                       ("b", ("kind.6",), size), ("c", ("kind.8", "language", "language.1"), {})):
            window.press("ctrl+e")
            for control in ("kind", *controls):
                window.click(f"export.{control}")
            for field, value in fields.items():
                window.enter(f"export.{field}", value)
            window.click("export.accept")
            window.enter("dialog.name", name)
            window.until(lambda state: f"/{name}." in state["status"] and "Exported" in state["status"])
        with Image.open(self.folder / "a.png") as sheet:
            self.assertEqual(sheet.size, (48, 16))
        self.assertEqual((self.folder / "b.mp4").read_bytes()[4:8], b"ftyp")
        self.assertIn("class CRig", (self.folder / "c.hpp").read_text())

    def test_the_name_that_is_offered_is_not_the_models_own(self):
        window = self.open(shutil.copy(TANK, self.folder / "tank.fbx"))
        window.press("ctrl+e")
        for control in ("preset", "preset.2", "accept"):
            window.click(f"export.{control}")
        window.click("dialog.accept")
        window.until(lambda state: "Exported" in state["status"])
        self.assertEqual(run_json("info", self.folder / "tank-export.fbx")["meters_per_unit"], 1)
        self.assertIn("\nrest-pose on\n", window.state["script"])  # an engine gets it, as nothing was edited

    def test_a_reload_says_what_changed_and_a_finding_selects_its_bone(self):
        model = shutil.copy(DATA / "door.x", self.folder / "door.x")
        window = self.open(model)
        model.write_bytes(model.read_bytes() + b"Frame twin { Frame twin {} }")
        bones = window.until(lambda state: "change.bone-added" in state["controls"])["bones"]
        window.click("tab.Model")
        self.assertEqual(window.click("finding.duplicate-bone-name")["selected"], bones - 1)
