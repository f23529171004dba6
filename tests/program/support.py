"""What the tests of the built program share."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("RIGSCOPE", ROOT / "build/rigscope")).resolve()
UNDER_WINE = "WINE_SCREEN" in os.environ  # as scripts/test-windows.sh runs them
SAMPLES = ROOT / ("build/windows/samples" if UNDER_WINE else "assets/samples")  # the program's own
DATA = ROOT / "tests/data"
TANK = SAMPLES / "tank.fbx"
ROBOT = SAMPLES / "robot.fbx"
TURRET, CANNON = 9, 10


def linux_only(reason):
    return unittest.skipIf(UNDER_WINE, reason)


def as_typed(path):
    """With its drive under Wine, where a dialog may be on another."""
    return f"Z:{path}" if UNDER_WINE else str(path)


def run(*arguments, **environment):
    """Runs the program with no display."""
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | environment
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, env=env, cwd="/", timeout=120)


def run_json(*arguments):
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout.decode())


def x_file(body):
    return b"xof 0303txt 0032\n" + body


def x_frame(name, inside=b"", move=(0, 0, 0)):
    matrix = ",".join(f"{number:.1f}" for number in (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *move, 1))
    return b"Frame %s { FrameTransformMatrix { %s;; } %s }\n" % (name, matrix.encode(), inside)


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def call(self, *command):
        """Runs another program in the test's directory. It must succeed; returns its standard output."""
        result = subprocess.run(list(map(str, command)), cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def assert_near(self, have, want, tolerance=1e-4):
        self.assertEqual(len(have), len(want))
        for a, b in zip(have, want):
            self.assertAlmostEqual(a, b, delta=tolerance, msg=f"{have} is not {want}")

    def assert_refused(self, done, *words):
        """Exit status 2, nothing on standard output, and one line that holds the words."""
        message = done.stderr.decode()
        self.assertEqual((done.returncode, done.stdout, message.count("\n")), (2, b"", 1), message)
        for word in words:
            self.assertIn(word, message)
