"""Videos, the pace of a GIF, and sprite sheets."""

import json
import subprocess

from PIL import Image, ImageSequence

from support import ROBOT, TANK, ProgramTest, linux_only, run, run_json


class MovingPicturesTest(ProgramTest):
    def walk(self, name, *options, **environment):
        return run("render", ROBOT, "--clip", "Walk", "--resolution", "33x25", "-o", self.folder / name, *options,
                   **environment)

    @linux_only("Wine has no ffmpeg.exe")
    def test_a_video_has_each_frame_at_the_clips_rate(self):
        clip = run_json("info", ROBOT)["clips"][0]
        for name, options in (("-a %d.mp4", ()), ("a.WEBM", ("--transparent",))):
            self.assertEqual(self.walk(name, *options).returncode, 0)
            stream = json.loads(subprocess.check_output(["ffprobe", "-v", "0", "-count_frames", "-show_streams", "-of",
                                                         "json", self.folder / name]))["streams"][0]
            self.assertEqual((stream["width"], stream["r_frame_rate"], int(stream["nb_read_frames"])),
                             (34, "30/1", round(clip["duration"] * 30)))

    @linux_only("its PATH would hide Wine itself")
    def test_what_stands_in_a_videos_way_is_named(self):
        self.assert_refused(self.walk("a.mp4", PATH=str(self.folder)), "a.mp4", "ffmpeg")
        self.assert_refused(self.walk("a.mp4", "--transparent"), ".webm")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_gif_keeps_its_length_however_many_frames_are_asked_for(self):
        self.assertIn(b"50 frames a second", self.walk("a.gif", "--frames", 120).stderr)
        with Image.open(self.folder / "a.gif") as gif:
            self.assertEqual(sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)),
                             1000 * run_json("info", ROBOT)["clips"][0]["duration"])

    def cells(self, *arguments):
        done = run("render", *arguments, "--sprite-size", "64x48", "-o", self.folder / "sheet.png")
        self.assertEqual(done.returncode, 0, done.stderr.decode())
        atlas = json.loads((self.folder / "sheet.json").read_text())
        sheet = Image.open(self.folder / atlas["image"]).getchannel("A")
        return atlas, [sheet.crop((c["x"], c["y"], c["x"] + c["width"], c["y"] + c["height"])).getbbox()
                       for c in atlas["cells"]]

    def test_sprites_stand_on_one_origin_and_fit_their_cells(self):
        atlas, boxes = self.cells(ROBOT, "--clip", "Walk", "--sprites", 4, "--frames", 3, "--pitch", 0)
        self.assertEqual([(cell["degrees"], cell["frame"]) for cell in atlas["cells"]][2:4], [(0, 2), (90, 0)])
        for left, top, right, bottom in boxes:
            self.assertTrue(0 < left < atlas["origin"][0] < right < 64 and top > 0, (left, top, right))
            self.assertAlmostEqual(bottom, atlas["origin"][1], delta=2)

    def test_the_first_row_faces_the_viewer_and_the_next_turn_left(self):
        _, (front, left, _, right) = self.cells(TANK, "--sprites", 4, "--pitch", 0)
        self.assertAlmostEqual(front[0], 64 - front[2], delta=1)
        self.assertAlmostEqual(left[2], 64 - right[0], delta=1)
        self.assertGreater(left[2], 64 - left[0])  # the barrel reaches out to the viewer's right
