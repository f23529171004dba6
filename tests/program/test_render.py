"""What the renderer draws, judged by numbers."""

from PIL import Image, ImageChops, ImageStat

from support import DATA, ROBOT, TANK, ProgramTest, linux_only, run, run_json

QUAD = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"


class RenderTest(ProgramTest):
    def picture(self, path, *options):
        done = run("render", path, "-o", self.folder / "out.png", "--resolution", "240x160", *options)
        self.assertEqual(done.returncode, 0, done.stderr.decode())
        return Image.open(self.folder / "out.png").convert("RGB")

    def quad(self, material):
        self.write("quad.mtl", "newmtl paint\n" + material)
        return self.picture(self.write("quad.obj", "mtllib quad.mtl\nusemtl paint\n" + QUAD))

    def difference(self, a, b):
        return max(ImageStat.Stat(ImageChops.difference(a, b)).mean)

    def test_the_size_and_the_pose_options_count(self):
        rest = self.picture(TANK)
        self.assertEqual(rest.size, (240, 160))
        self.assertEqual(self.difference(rest, self.picture(TANK)), 0)
        self.assertGreater(self.difference(rest, self.picture(TANK, "--rotate", "turret_geo=y:90")), 1)

    def test_a_compared_clip_shows_in_blue_where_it_differs(self):
        def pale_blue_pixels(lines):
            script = f"open '{ROBOT}'\nclip Walk\ntime 0.75\ncamera 0,0.6,0 3 0 0\nresolution 240x160\n"
            script += f"{lines}\nrender a.png"
            self.assertEqual(run("run", self.write("make.txt", script)).returncode, 0)
            pixels = Image.open(self.folder / "a.png").convert("RGB").getdata()
            return sum(green > red + 40 and blue > green for red, green, blue in pixels)

        self.assertGreater(pale_blue_pixels("compare Wave"), pale_blue_pixels("compare Walk") + 50)

    def test_each_image_format_is_the_right_way_up(self):
        image = Image.new("RGB", (64, 64), "blue")
        image.paste("red", (0, 0, 64, 32))
        for extension in ("png", "jpg", "tga", "bmp", "dds", "tif", "webp"):
            image.save(self.folder / f"flag.{extension}")
            picture = self.quad(f"map_Kd flag.{extension}\n")
            top, bottom = picture.getpixel((120, 45)), picture.getpixel((120, 110))
            self.assertTrue(top[0] > 150 > 30 > top[2] and bottom[2] > 150 > 30 > bottom[0], (extension, top, bottom))

    def test_alpha_cuts_out_and_a_missing_texture_leaves_the_colour(self):
        image = Image.new("RGBA", (16, 16), "red")
        image.paste((255, 0, 0, 0), (0, 0, 16, 8))
        image.save(self.folder / "holes.tga")
        picture = self.quad("map_Kd holes.tga\n")
        self.assertTrue(picture.getpixel((120, 45))[0] < 80 < 150 < picture.getpixel((120, 110))[0])
        self.assertEqual(self.difference(self.quad("Kd 0 1 0\nmap_Kd gone.png\n"), self.quad("Kd 0 1 0\n")), 0)

    def test_a_texture_repeats_or_clamps(self):
        image = Image.new("RGB", (16, 16), "blue")
        image.paste("red", (0, 0, 16, 8))
        image.save(self.folder / "flag.png")
        model = self.write("a.obj", "mtllib a.mtl\nusemtl paint\n" + QUAD.replace("1\nvt 0 1", "2\nvt 0 2"))
        for clamp, channel in (("off", 2), ("on", 0)):
            self.write("a.mtl", f"newmtl paint\nmap_Kd -clamp {clamp} flag.png\n")
            self.assertGreater(self.picture(model).getpixel((120, 62))[channel], 150, clamp)

    def test_a_texture_and_a_colour_of_one_srgb_value_look_alike(self):
        Image.new("RGB", (4, 4), (128, 64, 192)).save(self.folder / "plain.png")
        self.assertLess(self.difference(self.quad("map_Kd plain.png\n"), self.quad("Kd 0.502 0.251 0.753\n")), 0.3)

    def test_mipmaps_average_in_linear_light(self):
        stripes = Image.frombytes("L", (2048, 2048), b"\x00\xff" * (1024 * 2048))
        stripes.save(self.folder / "stripes.png")
        self.assertLess(self.difference(self.quad("map_Kd stripes.png\n"), self.quad("Kd 0.735 0.735 0.735\n")), 1)

    def test_normal_and_specular_maps_change_the_light(self):
        Image.new("RGB", (4, 4), (128, 128, 255)).save(self.folder / "flat.png")
        Image.new("RGB", (4, 4), (128, 20, 190)).save(self.folder / "down.png")
        Image.new("RGB", (4, 4), "black").save(self.folder / "dull.png")
        plain = self.quad("Kd 0.5 0.5 0.5\n")
        self.assertLess(self.difference(plain, self.quad("Kd 0.5 0.5 0.5\nnorm flat.png\n")), 0.5)
        self.assertLess(self.quad("Kd 0.5 0.5 0.5\nnorm down.png\n").getpixel((120, 80)), plain.getpixel((120, 80)))
        black, shiny = self.quad("Kd 0 0 0\n"), "Kd 0 0 0\nKs 1 1 1\nNs 8\n"
        self.assertGreater(self.difference(black, self.quad(shiny)), 2)
        self.assertLess(self.difference(black, self.quad(shiny + "map_Ks dull.png\n")), 0.5)

    def test_transparency_lets_the_background_through(self):
        solid, half = (self.quad(f"Kd 1 0 0\nd {opacity}\n").getpixel((120, 60)) for opacity in (1, 0.5))
        self.assertTrue(half[0] < solid[0] - 30 and half[2] > solid[2] + 10, (solid, half))

    def test_a_mirrored_mesh_is_lit_like_its_twin(self):
        text = (DATA / "turret-7400.fbx").read_text().replace('"",2\n', '"",1\n')
        mirrored = text.replace("; more of the base", 'P: "Lcl Scaling", "", "", "",1,1,-1')
        self.assertLess(self.difference(self.picture(self.write("a.fbx", text)),
                                        self.picture(self.write("b.fbx", mirrored))), 0.1)

    def test_the_gpu_deforms_as_pose_does(self):
        """A morphed and skinned polygon looks like a rigid one made of the vertices that `pose` gives."""
        plain = (DATA / "turret-7400.fbx").read_text()
        links = ("10,1", "11,10", "12,10", "2,11", "3,12", "13,1", "14,13", "15,14")
        for skinning in ("Linear", "DualQuaternion"):
            skinned = self.write("skinned.fbx", plain.replace("; more objects", f"""
                Deformer: 10, "Deformer::", "Skin" {{ SkinningType: "{skinning}" }}
                Deformer: 11, "SubDeformer::", "Cluster" {{ Indexes: *2 {{ a: 0,1 }} Weights: *2 {{ a: 1,1 }} }}
                Deformer: 12, "SubDeformer::", "Cluster" {{ Indexes: *2 {{ a: 0,1 }} Weights: *2 {{ a: 1,2 }} }}
                Deformer: 13, "Deformer::", "BlendShape" {{ }}
                Deformer: 14, "SubDeformer::dent", "BlendShapeChannel" {{ DeformPercent: 50 }}
                Geometry: 15, "Geometry::", "Shape" {{ Indexes: *1 {{ a: 0 }} Vertices: *3 {{ a: -4,0,0 }} }}
                """).replace("; more connections", "".join(f'C: "OO",{link} ' for link in links)))
            options = ("--clip", "Spin", "--time", 0.15)
            points = run_json("pose", skinned, "--vertices", *options)["poses"][0]["meshes"][0]["positions"]
            rigid = plain.replace("0,0,0,2,0,0,2,1,0,1,1,0,1,2,0,0,2,0", ",".join(map(str, points)))
            twin = self.write("rigid.fbx", rigid.replace('"A",10', '"A",0'))
            masks = [picture.split()[0].point(lambda red: 255 * (red > 120))
                     for picture in (self.picture(skinned, *options), self.picture(twin))]
            self.assertGreater(ImageStat.Stat(masks[0]).mean[0], 20)
            self.assertLess(self.difference(*masks), 0.5, skinning)

    def test_a_model_without_a_mesh_shows_its_skeleton(self):
        text = (DATA / "turret-7400.fbx").read_text().replace('C: "OO",1,2', "")
        self.assertGreater(self.picture(self.write("bones.fbx", text)).convert("L").getextrema()[1], 180)

    def test_the_skeleton_overlay(self):
        self.assertGreater(self.difference(self.picture(ROBOT), self.picture(ROBOT, "--skeleton")), 0.1)

    def test_the_skin_by_bone_and_by_number_of_bones(self):
        def hues(path, mode):
            counts = self.picture(path, "--surface", mode).convert("HSV").getcolors(240 * 160)
            return [hue for count, (hue, saturation, value) in counts if saturation > 110 and value > 130]
        self.assertGreater(len({hue // 32 for hue in hues(ROBOT, "bones")}), 5)
        by_count = hues(ROBOT, "influences")
        for wanted in (158, 129):  # the blue of one bone, and the teal of two
            self.assertLess(min(abs(hue - wanted) for hue in by_count), 4)

    def test_bad_outputs(self):
        self.assert_refused(run("render", TANK, "-o", self.folder / "no/out.png"), "out.png", "cannot write")
        self.assert_refused(run("render", TANK, "-o", "out.png", "--resolution", "0x9"), "--resolution")

    @linux_only("it hides EGL's drivers")
    def test_no_opengl(self):
        without_drivers = run("render", TANK, "-o", self.folder / "out.png", __EGL_VENDOR_LIBRARY_DIRS="/none")
        self.assert_refused(without_drivers, "OpenGL")
