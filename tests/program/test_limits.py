"""Huge, deep and hostile files, and a full disk."""

import json
import os
import resource
import signal
import struct
import subprocess
import unittest

from generated_fbx import chain_fbx
from support import PROGRAM, ROBOT, SAMPLES, TANK, ProgramTest, linux_only, run, run_json, x_file
from window_driver import WindowTest

DEEP = 100_000


class LimitsTest(ProgramTest):
    def test_a_deep_chain_goes_through_every_command(self):
        model = self.write("deep.fbx", chain_fbx(bones=DEEP))
        self.assertEqual(run_json("pose", model)["poses"][0]["bones"][-1]["world"][13], DEEP)
        self.assertEqual(run("check", model, "--max-bones", DEEP).returncode, 0)
        self.assertEqual(run("diff", model, model).returncode, 0)
        self.assertEqual(run("render", model, "--resolution", 64, "-o", self.folder / "deep.png").returncode, 0)
        scene = self.folder / "deep.rigscope"
        self.assertEqual(run("export", model, "--rotate", f"bone{DEEP - 1}=x:5", "-o", scene).returncode, 0)
        self.assertEqual(len(run_json("info", scene)["bones"]), DEEP)

    def test_a_deep_gltf_chain_in_both_readers(self):
        nodes = [{"name": f"bone{i}", "children": [i + 1]} for i in range(DEEP - 1)] + [{"name": "tip"}]
        gltf = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": nodes}
        model = self.write("deep.gltf", json.dumps(gltf))
        for importer in ("auto", "assimp"):
            self.assertEqual(len(run_json("info", model, "--importer", importer)["bones"]), DEEP)

    def test_deep_nesting_is_refused(self):
        self.assert_refused(run("info", self.write("deep.x", x_file(b"Frame a {" * DEEP + b"}" * DEEP))), "deep")
        self.assert_refused(run("info", self.write("deep.rigscope", "[" * DEEP)), "deep")

    def test_a_huge_file_is_refused_unread(self):
        with open(self.write("huge.fbx", TANK.read_bytes()), "ab") as file:
            file.truncate(5 << 30)
        self.assert_refused(run("info", self.folder / "huge.fbx"), "huge.fbx", "the limit is")

    def test_a_file_that_would_inflate_too_far_is_refused(self):
        array = b"d" + struct.pack("<III", 600_000_000, 1, 5_000_000) + bytes(5_000_000)
        record = struct.pack("<IIIB", 41 + len(array), 1, len(array), 1) + b"A" + array
        model = self.write("bomb.fbx", b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 6100) + record + bytes(13))
        self.assert_refused(run("info", model), "once it is inflated", "the limit is")

    @linux_only("it sets limits of Linux")
    @unittest.skipIf("ASAN_OPTIONS" in os.environ, "the sanitizer reserves more than any limit")
    def test_a_small_model_opens_under_any_fair_limit_on_memory(self):
        for megabytes in range(500, 560, 4):
            done = subprocess.run([PROGRAM, "info", ROBOT], capture_output=True,
                                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20,) * 2))
            self.assertEqual((done.returncode, done.stderr), (0, b""), megabytes)

    @linux_only("it closes descriptors of Linux")
    def test_a_command_needs_no_standard_input_or_output(self):
        done = subprocess.run([PROGRAM, "export", ROBOT, "-o", self.folder / "robot.glb"], stderr=subprocess.PIPE,
                              preexec_fn=lambda: os.closerange(0, 2))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(len(run_json("info", self.folder / "robot.glb")["clips"]),
                         len(run_json("info", ROBOT)["clips"]))

    def test_too_many_instances(self):
        self.assert_refused(run("pose", TANK, "--copies", 10_001), "at most 10,000")

    def test_a_full_disk_leaves_the_earlier_file_whole(self):
        def leave_no_room():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

        for name in ("scene.rigscope", "model.glb"):
            earlier = self.write(f"{name}.d/{name}", "earlier")
            done = subprocess.run([PROGRAM, "export", TANK, "-o", earlier], capture_output=True,
                                  preexec_fn=leave_no_room)
            self.assert_refused(done, name, "cannot write")
            self.assertEqual([(path.name, path.read_text()) for path in earlier.parent.iterdir()], [(name, "earlier")])


class WindowLimitsTest(WindowTest):
    @linux_only("Windows counts the pages of its heap, and not what is in use")
    def test_opening_and_closing_models_leaves_nothing_behind(self):
        window = self.start()

        def open_and_close():
            for model in (ROBOT, SAMPLES / "door.fbx"):
                window.drop(model)
                window.loaded(model.name)
            return window.menu("File", "file.close")

        open_and_close()  # fills the driver's caches
        before = min(open_and_close()["heap_bytes"] for _ in range(2))
        self.assertEqual(window.state["gl_objects"], open_and_close()["gl_objects"])
        # The driver frees some memory late, which a later round shows. A leak only grows.
        self.assertTrue(any(open_and_close()["heap_bytes"] - before < 200_000 for _ in range(10)))

    def test_copies_take_no_more_draw_calls(self):
        window = self.open(ROBOT)
        one = window.state
        many = window.press("ctrl+d", "ctrl+d")
        self.assertEqual((many["draw_calls"], many["triangles"]), (one["draw_calls"], 3 * one["triangles"]))
        self.assertIn("statistics", window.press("F3")["controls"])
