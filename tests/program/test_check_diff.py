"""`check` and `diff`, on small .X files with one fault each."""

import json

from support import DATA, SAMPLES, TANK, ProgramTest, run, x_file, x_frame

IDENTITY = b"1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0"


def triangle(inside=b"", x=0.0):
    return b"Mesh { 3; %f;0.0;0.0;, %f;0.0;0.0;, %f;1.0;0.0;; 1; 3;0,1,2;; %s }" % (x, x + 1, x, inside)


def weights(bone, weight, points=(0, 1, 2)):
    return b'SkinWeights { "%s"; %d; %s; %s; %s;; }' % (
        bone, len(points), b",".join(b"%d" % p for p in points), b",".join(b"%f" % weight for _ in points), IDENTITY)


def scaled(name, x, y, z, inside=b""):
    return x_frame(name, inside).replace(IDENTITY, b"%f,0,0,0,0,%f,0,0,0,0,%f,0,0,0,0,1" % (x, y, z), 1)


def clip(name, bone, *heights):
    keys = b",".join(b"%d;3;0.0,%f,0.0;;" % (tick, height) for tick, height in enumerate(heights))
    return b"AnimTicksPerSecond { 30; } AnimationSet %s { Animation { { %s } AnimationKey { 2; %d; %s; } } }" % (
        name, bone, len(heights), keys)


def skinned(*skin, bones=b"a"):
    return b"".join(x_frame(bytes([bone])) for bone in bones) + x_frame(b"body", triangle(b"".join(skin)))


FAULTS = {
    "texture-missing": x_frame(b"a", triangle(
        b'MeshMaterialList { 1; 1; 0;; Material { 1;1;1;1;; 1; 0;0;0;; 0;0;0;; TextureFilename { "no.png"; } } }')),
    "duplicate-bone-name": x_frame(b"a", x_frame(b"b")) + x_frame(b"b"),
    "channel-without-bone": x_frame(b"a") + clip(b"Move", b"gone", 0, 1),
    "unweighted-bone": x_frame(b"a", x_frame(b"tip")) + skinned(weights(b"a", 1), bones=b""),
    "unkeyed-bone": skinned(weights(b"a", 0.5), weights(b"b", 0.5), bones=b"ab") + clip(b"Move", b"a", 0, 1),
    "weights-not-normalized": skinned(weights(b"a", 0.5)),
    "unweighted-vertices": skinned(weights(b"a", 1, (0, 1))),
    "too-many-influences": skinned(*(weights(bytes([bone]), 0.2) for bone in b"abcde"), bones=b"abcde"),
    "zero-scale": scaled(b"a", 0, 0, 0),
    "mirrored-scale": scaled(b"a", -1, 1, 1),
    "non-uniform-scale": scaled(b"a", 1, 2, 1, x_frame(b"b")),
    "far-pivot": x_frame(b"a", triangle(x=50)),
    "odd-units": scaled(b"a", 9000, 9000, 9000, triangle()),
    "loop-gap": x_frame(b"a", triangle()) + clip(b"Walk", b"a", *range(20)),
}


class CheckTest(ProgramTest):
    def findings(self, *arguments):
        done = run("check", *arguments, "--json")
        return done.returncode, [file["findings"] for file in json.loads(done.stdout)["files"]]

    def test_sound_files_stay_quiet(self):
        self.assertEqual(self.findings(SAMPLES), (0, [[]] * 5))

    def test_each_fault_is_found_alone_and_has_a_remedy(self):
        for code, body in FAULTS.items():
            with self.subTest(code):
                found = self.findings(self.write("model.x", x_file(body)))[1][0]
                self.assertEqual([finding["code"] for finding in found], [code])
                self.assertTrue(found[0]["remedy"])

    def test_findings_can_be_ignored_or_made_errors(self):
        model = self.write("model.x", x_file(FAULTS["mirrored-scale"]))
        self.assertEqual(self.findings(model)[0], 0)
        self.assertEqual(self.findings(model, "--error", "mirrored-scale")[0], 1)
        self.assertEqual(self.findings(model, "--ignore", "mirrored-scale"), (0, [[]]))
        self.assertEqual(self.findings(TANK, "--max-bones", 11)[1][0][0]["code"], "too-many-bones")
        self.assert_refused(run("check", model, "--ignore", "mirror-scale"), "'mirrored-scale'")

    def test_takes_that_do_not_fit(self):
        status, found = self.findings(TANK, "--takes", self.write("a.def", "A, 0, 9, turet_geo\n"))
        self.assertEqual((status, found[0][0]["code"]), (1, "takes-invalid"))

    def test_an_unreadable_file_does_not_stop_the_rest(self):
        self.write("a/cut.FBX", TANK.read_bytes()[:4000])
        self.write("b/model.x", x_file(FAULTS["zero-scale"]))
        status, found = self.findings(self.folder)
        self.assertEqual((status, [file[0]["code"] for file in found]), (2, ["unreadable", "zero-scale"]))


class DiffTest(ProgramTest):
    def differences(self, old, new):
        done = run("diff", self.write("old.x", x_file(old)), self.write("new.x", x_file(new)), "--json")
        found = json.loads(done.stdout)["differences"]
        self.assertEqual(done.returncode, 1 if found else 0)
        return found

    def test_a_model_is_the_same_as_itself_with_or_without_its_textures(self):
        alone = self.write("tank.x", (SAMPLES / "tank.x").read_bytes())
        self.assertEqual(run("diff", SAMPLES / "tank.x", alone).stdout, b"The models do not differ.\n")
        self.assertEqual(run("diff", TANK, DATA / "door.x").returncode, 1)
        self.assert_refused(run("diff", TANK, self.folder / "gone.fbx"), "gone.fbx")

    def test_each_kind_of_change(self):
        a, b = x_frame(b"a"), x_frame(b"b")
        for kind, old, new in (("bone-added", a, a + b), ("bone-removed", a + b, a),
                               ("bone-reparented", a + b, x_frame(b"a", b)), ("bone-reindexed", a + b, b + a),
                               ("rest-pose", a, x_frame(b"a", move=(0, 1, 0))),
                               ("mesh-added", a, x_frame(b"a", triangle())),
                               ("mesh-changed", x_frame(b"a", triangle()), x_frame(b"a", triangle(x=1))),
                               ("clip-removed", a + clip(b"Up", b"a", 0, 1), a)):
            with self.subTest(kind):
                self.assertEqual({found["kind"] for found in self.differences(old, new)}, {kind})

    def test_the_largest_difference_in_motion_has_its_bone_and_frame(self):
        bones = x_frame(b"a") + x_frame(b"b")
        [found] = self.differences(bones + clip(b"Up", b"b", 0, 1, 2, 3), bones + clip(b"Up", b"b", 0, 1.5, 4, 3))
        self.assertEqual((found["kind"], found["bone"], found["frame"]), ("motion", "b", 2))
