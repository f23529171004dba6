"""Physically based materials, judged by pixels whose values follow from the glTF specification."""

import base64
import json
import struct

from PIL import Image, ImageChops, ImageStat

from support import ROBOT, TANK, ProgramTest, run

CORNERS = [(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]


def floats(numbers):
    return struct.pack(f"<{len(numbers)}f", *numbers)


def encoded(light):
    """As a byte of sRGB."""
    return 255 * (12.92 * light if light < 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055)


def surface(color=(1, 1, 1, 1), metal=0, roughness=1, **extensions):
    return {"pbrMetallicRoughness": {"baseColorFactor": color, "metallicFactor": metal, "roughnessFactor": roughness},
            "extensions": {f"KHR_materials_{name}": value for name, value in extensions.items()}}


class MaterialTest(ProgramTest):
    def squares(self, *materials, nodes=None, **members):
        """A square that faces +z for each material, one behind another. Its second UV set lies in the right half."""
        arrays = [floats([n for x, y in CORNERS for n in (x, y, 0)]), floats([0.25, 0.5] * 6), floats([0.75, 0.5] * 6)]
        attributes = {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}
        nodes = nodes or [{"mesh": i, "translation": [0, 0, -i]} for i in range(len(materials))]
        return self.write("squares.gltf", json.dumps({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": list(range(len(nodes)))}], "nodes": nodes,
            "meshes": [{"primitives": [{"attributes": attributes, "material": i}]} for i in range(len(materials))],
            "materials": materials,
            "accessors": [{"bufferView": i, "componentType": 5126, "count": 6, "type": kind}
                          for i, kind in enumerate(("VEC3", "VEC2", "VEC2"))],
            "bufferViews": [{"buffer": i, "byteLength": len(array)} for i, array in enumerate(arrays)],
            "buffers": [{"byteLength": len(array), "uri": "data:;base64," + base64.b64encode(array).decode()}
                        for array in arrays]} | members))

    def even_light(self):
        """Of strength 0.5."""
        path = self.folder / "even.hdr"
        path.write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n" + b"\x80\x80\x80\x80" * 2)
        return path

    def picture(self, path, *options, **environment):
        done = run("render", path, "-o", self.folder / "out.png", "--resolution", 64, *options, **environment)
        self.assertEqual(done.returncode, 0, done.stderr.decode())
        return Image.open(self.folder / "out.png").convert("RGBA")

    def middle(self, path, *options):
        return self.picture(path, "--view", "front", "--orthographic", "--transparent", *options).getpixel((32, 32))

    def assert_pixel(self, pixel, expected, within=3):
        self.assertLessEqual(max(abs(a - b) for a, b in zip(pixel, expected)), within, (pixel, expected))

    def test_white_surfaces_vanish_in_even_light(self):
        for material in (surface(), surface(metal=1), surface(metal=1, roughness=0),
                         surface(clearcoat={"clearcoatFactor": 1}), surface(sheen={"sheenColorFactor": [1, 1, 1]}),
                         surface(pbrSpecularGlossiness={"specularFactor": [0.3, 0.3, 0.3], "glossinessFactor": 0.5})):
            self.assert_pixel(self.middle(self.squares(material), "--environment", self.even_light()),
                              [encoded(0.5 - 0.04)] * 3)

    def test_the_index_of_refraction_and_the_specular_colour_set_the_reflectance(self):
        material = surface((0, 0, 0, 1), roughness=0, ior={"ior": 4}, specular={"specularColorFactor": [2, 1, 0.5]})
        self.assert_pixel(self.middle(self.squares(material), "--environment", self.even_light()),
                          [encoded(0.5 * 0.36 * share - 0.04) for share in (2, 1, 0.5)])

    def test_exposure_and_emissive_strength_are_tone_mapped_and_unlit_is_not(self):
        glow = surface((0, 0, 0, 1), specular={"specularFactor": 0}, emissive_strength={"emissiveStrength": 4})
        model = self.squares(glow | {"emissiveFactor": [0.1, 0.1, 0.1]})
        self.assert_pixel(self.middle(model), [encoded(0.4 - 0.04)] * 3)
        self.assert_pixel(self.middle(model, "--exposure", 2.5), [encoded(1 - 0.24 ** 2 / (0.96 - 0.52))] * 3)
        self.assert_pixel(self.middle(self.squares(surface((0.2, 1, 0, 1), unlit={})), "--exposure", 3),
                          [encoded(0.2), 255, 0])

    def test_each_map_has_its_own_uv_set_and_each_channel_shows(self):
        image = Image.new("RGB", (2, 1), (10, 20, 30))
        image.putpixel((1, 0), (200, 100, 50))
        image.save(self.folder / "two.png")
        material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0},
                                             "metallicRoughnessTexture": {"index": 0, "texCoord": 1}},
                    "occlusionTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0]}}},
                    "normalTexture": {"index": 0, "texCoord": 1}, "emissiveFactor": [0, 1, 0]}
        model = self.squares(material, textures=[{"source": 0}], images=[{"uri": "two.png"}])
        for channel, expected in (("base-color", (10, 20, 30)), ("metal", [50] * 3), ("roughness", [100] * 3),
                                  ("occlusion", [200] * 3), ("normal-map", (200, 100, 50)), ("emission", (0, 255, 0)),
                                  ("vertex-color", [255] * 3)):
            self.assert_pixel(self.middle(model, "--surface", channel), expected, 1)

    def test_one_side_shows_unless_it_is_double_sided_and_a_mirror_keeps_its_front(self):
        turned, mirrored = [{"mesh": 0, "rotation": [0, 1, 0, 0]}], [{"mesh": 0, "scale": [-1, 1, 1]}]
        self.assertEqual(self.middle(self.squares(surface(), nodes=turned))[3], 0)
        self.assertEqual(self.middle(self.squares(surface() | {"doubleSided": True}, nodes=turned))[3], 255)
        self.assertEqual(self.middle(self.squares(surface(), nodes=mirrored))[3], 255)

    def test_glass_tints_what_is_behind_it(self):
        glass = surface((1, 0.5, 0, 1), roughness=0, transmission={"transmissionFactor": 1}, ior={"ior": 1})
        self.assert_pixel(self.middle(self.squares(glass, surface((0.5, 1, 1, 1), unlit={}))),
                          [encoded(0.5), encoded(0.5), 0, 255])

    def test_overlapping_copies_blend_from_far_to_near(self):
        red, blue = (surface(color, unlit={}) | {"alphaMode": "BLEND"} for color in ((1, 0, 0, 0.5), (0, 0, 1, 0.5)))
        self.squares(red, blue)
        scene = self.write("two.rigscope", json.dumps({"version": 1, "instances": [
            {"model": "squares.gltf"}, {"model": "squares.gltf", "position": [0, 0, -2]}]}))
        self.assert_pixel(self.middle(scene), [encoded(10 / 15), 0, encoded(5 / 15), 255 * 15 / 16])

    def test_a_variant_is_drawn_and_saved(self):
        mappings = {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}
        model = self.squares(surface((1, 0, 0, 1), unlit={}), surface((0, 1, 0, 1), unlit={}), nodes=[{"mesh": 0}],
                             meshes=[{"primitives": [{"attributes": {"POSITION": 0}, "material": 0,
                                                      "extensions": mappings}]}],
                             extensions={"KHR_materials_variants": {"variants": [{"name": "Spring"}]}})
        self.assert_pixel(self.middle(model), (255, 0, 0))
        run("export", model, "--variant", "Spring", "-o", self.folder / "spring.rigscope")
        self.assert_pixel(self.middle(self.folder / "spring.rigscope"), (0, 255, 0))
        self.assert_refused(run("pose", model, "--variant", "Winter"), "'Spring'")

    def test_an_environment_lights_phong_materials_too_and_a_bad_one_is_refused(self):
        self.assertNotEqual(self.middle(TANK), self.middle(TANK, "--environment", self.even_light()))
        bad = self.write("sky.hdr", "no")
        self.assert_refused(run("render", TANK, "--environment", bad, "-o", self.folder / "a.png"), "sky.hdr")

    def test_the_shadow_fades_for_good_as_a_model_rises(self):
        self.squares(surface(), nodes=[{"name": "lid", "mesh": 0, "rotation": [-0.7071, 0, 0, 0.7071]}])
        brightness = []
        for height in (0.3, 1, 3, 10, 100):
            scene = self.write("rise.rigscope", json.dumps({
                "version": 1, "camera": {"target": [0, 0, 0], "distance": 0.2, "pitch": 90},
                "instances": [{"model": "squares.gltf",
                               "edits": [{"bone": "lid", "world": {"move": [0, height, 0]}}]}]}))
            brightness.append(round(ImageStat.Stat(self.picture(scene)).mean[0]))
        self.assertEqual(brightness, sorted(brightness))
        self.assertLess(brightness[0], brightness[-1])

    def test_more_joints_than_a_buffer_texture_must_hold(self):
        usual, plainest = (self.picture(ROBOT, "--copies", 700, "--clip", "Walk", "--transparent",
                                        GALLIUM_DRIVER=driver).getchannel("A") for driver in ("llvmpipe", "softpipe"))
        self.assertEqual(len([a for a, b in zip(usual.getbbox(), plainest.getbbox()) if abs(a - b) > 2]), 0)
        self.assertLess(ImageStat.Stat(ImageChops.difference(usual.reduce(8), plainest.reduce(8))).mean[0], 6)
