"""Drives the real window under Xvfb. Controls are found by name, through the program's probe."""

import contextlib
import itertools
import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

from PIL import ImageGrab
from Xlib import X, Xatom, display as xdisplay
from Xlib.protocol import event as xevent

from support import PROGRAM, UNDER_WINE, ProgramTest

PATIENCE_SECONDS = 60


def turn(state, bone, space="local"):
    return state["edits"][bone][space]["turn"] if bone in state["edits"] else [0, 0, 0]


def lead_application_data_to(home):
    """Wine sets APPDATA itself, so its folders become links to those that the program uses on Linux. So does the
    home that scripts/test-windows.sh has set."""
    drive = Path(os.environ["WINEPREFIX"]) / "drive_c"
    (drive / "home").unlink(missing_ok=True)
    (drive / "home").symlink_to(home)
    [data] = drive.glob("users/*/AppData")
    for windows, linux in (("Roaming/Rigscope", ".config/rigscope"), ("Local/Rigscope", ".local/state/rigscope")):
        (home / linux).mkdir(parents=True, exist_ok=True)
        if (data / windows).is_symlink():
            (data / windows).unlink()
        shutil.rmtree(data / windows, ignore_errors=True)
        (data / windows).symlink_to(home / linux)


class Screen:
    """A private X server, or the one that all of Wine shares."""

    def __init__(self, size="1400x860"):
        if UNDER_WINE:
            self.server, self.name = None, os.environ["WINE_SCREEN"]
            return
        reader, writer = os.pipe()
        self.server = subprocess.Popen(["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{size}x24", "-noreset"],
                                       pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        with os.fdopen(reader) as pipe:
            self.name = ":" + pipe.readline().strip()

    def close(self):
        if self.server:
            self.server.terminate()
            self.server.wait()


class Window:
    numbers = itertools.count()

    def __init__(self, screen, home, *arguments, **environment):
        self.report = home / f"probe-{next(self.numbers)}.json"  # an earlier window may still be writing its own
        self.pauses = 0
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND_"))}
        self.environment = inherited | {"DISPLAY": screen.name, "HOME": str(home), "RIGSCOPE_DIALOGS": "builtin",
                                        "RIGSCOPE_PROBE": str(self.report)} | environment
        if UNDER_WINE:
            lead_application_data_to(home)
        self.process = subprocess.Popen([PROGRAM, *map(str, arguments)], env=self.environment, cwd=home,
                                        stderr=subprocess.DEVNULL)
        self.until(lambda state: True)
        self.id = self.xdotool("search", "--onlyvisible", "--classname", "rigscope").split()[-1]
        self.xdotool("windowfocus", self.id, "mousemove", "--window", self.id, 700, 5)

    def close(self):
        self.process.kill()
        self.process.wait()

    def quit(self):
        self.xdotool("key", "ctrl+q")
        assert self.process.wait(PATIENCE_SECONDS) == 0

    @contextlib.contextmanager
    def frozen_children(self):
        """Holds the running import still. The window must end it meanwhile."""
        self.until(lambda state: state["loading"])
        children = Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children")
        for child in children.read_text().split():
            os.kill(int(child), signal.SIGSTOP)
        yield
        assert not children.read_text()

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, capture_output=True,
                              text=True).stdout

    @property
    def state(self):
        state = json.loads(self.report.read_text()) if self.report.exists() else None
        if UNDER_WINE and state and "path" in state:
            state["path"] = state["path"].removeprefix("Z:")
        return state

    def until(self, holds):
        """Waits for a state of which this holds, and returns it."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            state = self.state
            if state is not None and holds(state):
                return state
            if self.process.poll() is not None or time.monotonic() > deadline:
                shown = {name: value for name, value in (state or {}).items() if name != "controls"}
                raise AssertionError(f"the window (exit status {self.process.poll()}) stayed at {shown}")
            time.sleep(0.01)

    def loaded(self, name):
        return self.until(lambda state: state.get("path", "").endswith(name) and state["settled"]
                          and not state["loading"])

    def rewound(self, name):
        """Waits for a model, which plays as it opens, and pauses it at its start."""
        state = self.loaded(name)
        return self.press("Home") if state["playing"] else state

    def act(self, *words):
        """Sends input, and returns the state once the window has dealt with it."""
        self.xdotool(*words)
        self.xdotool("key", "--delay", "0", "Pause")
        self.pauses += 1
        return self.until(lambda state: state["settled"] and state["pauses"] >= self.pauses)

    def point(self, name, across=0.5, down=0.5):
        state = self.until(lambda state: name in state["controls"] and state["settled"])
        left, top, right, bottom = state["controls"][name]
        return round(left + across * (right - left)), round(top + down * (bottom - top))

    def picture(self):
        place = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", self.id).split())
        left, top, width, height = (int(place[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))
        return ImageGrab.grab((left, top, left + width, top + height), xdisplay=self.environment["DISPLAY"])

    def move_to(self, point):
        return "mousemove", "--window", self.id, *point

    def hover(self, name, across=0.5, down=0.5):
        return self.act(*self.move_to(self.point(name, across, down)))

    def click(self, name, across=0.5, down=0.5, button=1):
        return self.act(*self.move_to(self.point(name, across, down)), "click", "--delay", "0", button)

    def drag(self, *points, button=1, release=True):
        self.act(*self.move_to(points[0]), "mousedown", button)
        for point in points[1:]:
            state = self.act(*self.move_to(point))
        return self.act("mouseup", button) if release else state

    def press(self, *keys):
        return self.act("key", *keys)

    def hold(self, key, until):
        self.xdotool("keydown", key)
        self.until(until)
        return self.act("keyup", key)

    def type(self, text):
        return self.act("type", "--delay", "2", "--", text)

    def enter(self, name, text):
        """Types into a field, over what it holds."""
        self.click(name)
        self.press("ctrl+a")
        self.type(text)
        return self.press("Return")

    def menu(self, title, command):
        self.click(f"menu.{title}")
        return self.click(f"menu.{command}")

    def drop(self, path):
        """Drops a file on the window as a file manager does, by the XDND protocol."""
        connection = xdisplay.Display(self.environment["DISPLAY"])
        atom = connection.intern_atom
        source = connection.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        target = connection.create_resource_object("window", int(self.id))
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        for kind, data in (("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]),
                           ("XdndPosition", [0, 300 << 16 | 300, X.CurrentTime, atom("XdndActionCopy")]),
                           ("XdndDrop", [0, X.CurrentTime, 0, 0])):
            message = xevent.ClientMessage(window=target, client_type=atom(kind), data=(32, [source.id, *data]))
            target.send_event(message)
        request = connection.next_event()
        while request.type != X.SelectionRequest:
            request = connection.next_event()
        request.requestor.change_property(request.property, request.target, 8, f"{path.as_uri()}\r\n".encode())
        request.requestor.send_event(xevent.SelectionNotify(time=request.time, requestor=request.requestor,
                                                            selection=request.selection, target=request.target,
                                                            property=request.property))
        while connection.next_event().type != X.ClientMessage:  # XdndFinished
            pass
        connection.close()

    def clipboard(self):
        connection = xdisplay.Display(self.environment["DISPLAY"])
        atom = connection.intern_atom
        asker = connection.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        asker.convert_selection(atom("CLIPBOARD"), atom("UTF8_STRING"), Xatom.STRING, X.CurrentTime)
        while connection.next_event().type != X.SelectionNotify:
            pass
        text = asker.get_full_property(Xatom.STRING, X.AnyPropertyType).value.decode()
        connection.close()
        return text


class WindowTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.screen = Screen()
        cls.addClassCleanup(cls.screen.close)

    def start(self, *arguments, **environment):
        window = Window(self.screen, self.folder, *arguments, **environment)
        self.addCleanup(window.close)
        return window

    def open(self, path, *arguments):
        window = self.start(path, *arguments)
        window.rewound(path.name)
        return window
