"""What only the Windows program has, under Wine: its downloads, its terminal twin, its paths and its dialogs."""

import os
import shutil
import subprocess
import time
import unittest
import zipfile
from pathlib import Path

from PIL import Image, ImageChops

from support import ROOT, SAMPLES, TANK, TURRET, UNDER_WINE, run, run_json
from window_driver import PATIENCE_SECONDS, WindowTest, turn

BUILD = ROOT / "build/windows"
FOLDER = "Tür テスト"


def wine(*words, **options):
    return subprocess.run(["wine", *map(str, words)], capture_output=True, timeout=120, **options)


def on_linux(*arguments):
    return subprocess.run([ROOT / "build/rigscope", *map(str, arguments)], capture_output=True, check=True)


def as_on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def window_titled(title):
    search = ["xdotool", "search", "--onlyvisible", "--name", f"^{title}$"]
    return wait_until(lambda: subprocess.run(search, capture_output=True, text=True).stdout.split())[-1]


@unittest.skipUnless(UNDER_WINE, "it is for the Windows program")
class WindowsTest(WindowTest):
    def setUp(self):
        super().setUp()
        self.models = Path(shutil.copytree(SAMPLES, self.folder / FOLDER))

    def assert_same_pictures(self, *arguments):
        pictures = [self.models / name for name in ("windows.png", "linux.png")]
        done = run("render", *arguments, "-o", as_on_windows(pictures[0]))
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        on_linux("render", *arguments, "-o", pictures[1])
        with Image.open(pictures[0]) as one, Image.open(pictures[1]) as other:
            self.assertIsNone(ImageChops.difference(one.convert("RGB"), other.convert("RGB")).getbbox())

    def test_the_installed_program_saves_a_scene_that_linux_opens_and_leaves_nothing_behind(self):
        drive = Path(os.environ["WINEPREFIX"]) / "drive_c"
        program = drive / "Program Files/Rigscope/rigscope.exe"
        offer = ["reg", "query", r"HKLM\Software\Classes\.fbx\OpenWithProgids", "/v", "Rigscope.Model"]
        [installer] = BUILD.glob("rigscope-*.exe")
        self.assertEqual(wine(installer, "/S").returncode, 0)
        self.assertEqual(wine(*offer).returncode, 0)
        self.assertTrue(list(drive.glob("ProgramData/**/Start Menu/Programs/Rigscope/Rigscope.lnk")))

        window = self.start(as_on_windows(self.models / "tank.x"), WINE_PROGRAM=str(program))
        self.assertEqual(window.rewound("tank.x")["warnings"], 0)
        window.click(f"bone.{TURRET}")
        window.drag(window.point("gizmo.y.0"), window.point("gizmo.y.45"))
        window.press("ctrl+s")
        window.enter("dialog.name", "turned")
        window.until(lambda state: state["title"] == "turned.rigscope – Rigscope")
        window.quit()
        scene = self.models / "turned.rigscope"
        self.assertIn('"model": "tank.x"', scene.read_text())
        window = self.start(as_on_windows(scene), WINE_PROGRAM=str(program))
        self.assertAlmostEqual(turn(window.loaded("tank.x"), "turret_geo")[1], 45, delta=2)
        window.quit()
        self.assertEqual(run("pose", scene, "--json").stdout, on_linux("pose", scene, "--json").stdout)
        self.assert_same_pictures(scene)

        wine(program.parent / "Uninstall.exe", "/S")
        wait_until(lambda: not program.parent.exists() and not list(drive.glob("ProgramData/**/Rigscope")))
        self.assertEqual(wine(*offer).returncode, 1)

    def test_the_zip_runs_in_a_terminal_and_returns_its_status(self):
        [archive] = BUILD.glob("rigscope-*.zip")
        zipfile.ZipFile(archive).extractall(self.models)
        unpacked = self.models / archive.stem
        self.assertTrue((unpacked / "licences/assimp.txt").is_file())
        found = wine("cmd", "/c", r"rigscope diff samples\tank.fbx samples\robot.fbx", cwd=unpacked)
        self.assertEqual(found.returncode, 1)
        self.assertIn(b"turret_geo", found.stdout)
        self.assert_refused(wine(unpacked / "rigscope.com", "info", "テ.fbx"), "テ.fbx: no such file")

    def test_a_scene_from_linux_opens_from_a_share_on_a_network(self):
        scene = self.models / "scenes/from linux.rigscope"
        scene.parent.mkdir()
        on_linux("export", self.models / "tank.x", "--rotate", "turret_geo=y:30", "-o", scene)
        share = Path(os.environ["WINEPREFIX"]) / "dosdevices/unc/studio/models"
        share.parent.mkdir(parents=True, exist_ok=True)
        share.symlink_to(self.models)
        self.addCleanup(share.unlink)
        script = self.write("copy.txt", r"open '\\studio\models\scenes\from linux.rigscope'" "\n"
                                        r"save \\studio\models\scenes\copy.rigscope" "\n")
        done = run("run", script)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        self.assertEqual((scene.parent / "copy.rigscope").read_text(), scene.read_text())

    def test_a_model_in_any_script_is_exported_with_its_textures(self):
        model = shutil.copy(self.models / "tank.x", self.models / "戦車.x")
        for name in ("Panzer ü.obj", "Panzer ü.gltf", "Panzer ü.fbx"):
            self.assertEqual(run("export", as_on_windows(model), "-o", as_on_windows(self.models / name)).returncode, 0)
            self.assertNotIn(b"texture-missing", on_linux("check", self.models / name).stdout)
            self.assertEqual(run_json("info", as_on_windows(self.models / name))["warnings"], [])

    def test_the_systems_own_dialog_opens_a_file(self):
        window = self.start(TANK, RIGSCOPE_DIALOGS="")
        window.rewound("tank.fbx")
        window.xdotool("key", "ctrl+o")
        window.xdotool("windowfocus", "--sync", window_titled("Open.*"), "sleep", 1, "key", "alt+n")
        window.xdotool("type", "robot.fbx")
        window.xdotool("key", "Return")
        window.loaded("robot.fbx")

    def test_a_box_says_that_opengl_is_missing(self):
        environment = os.environ | {"MESA_GL_VERSION_OVERRIDE": "2.1"}
        with subprocess.Popen(["wine", BUILD / "rigscope.exe"], env=environment, stderr=subprocess.PIPE) as program:
            self.addCleanup(program.kill)
            box = window_titled("Rigscope")
            subprocess.run(["xdotool", "windowfocus", "--sync", box, "sleep", "1", "key", "Return"], check=True)
            self.assertEqual(program.wait(PATIENCE_SECONDS), 2)
            self.assertIn(b"OpenGL 3.3 is not available", program.stderr.read())
