"""A virtual display with a window manager, on which the real program gets real events."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import ImageGrab

PATIENCE = 60  # seconds; only a failing test waits this long


def need(*programs):
    """Skip the test unless these optional tools are installed."""
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"needs {', '.join(missing)}")


class Desktop(ExitStack):
    """Any test that asks this for a tool that is not installed is skipped."""

    def __init__(self, folder, size=(1300, 760), patience=PATIENCE):
        super().__init__()
        self.folder = Path(folder)
        self.size, self.patience = size, patience
        self.state_file = self.folder / "state.json"
        self.errors_file = self.folder / "errors.txt"

    def __enter__(self):
        need("Xvfb", "xdotool", "openbox")
        super().__enter__()
        screen = "{}x{}x24".format(*self.size)
        command = f"Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 {screen}".split()
        self.server = self._spawn(command, stdout=subprocess.PIPE)
        self.display = f":{int(self.server.stdout.readline())}"
        hidden = ("ARCADE_HEADLESS", "PYGLET_AUDIO")
        self.environment = {name: value for name, value in os.environ.items() if name not in hidden}
        self.environment |= {"DISPLAY": self.display, "BRICKOUT_TEST_STATE": str(self.state_file)}
        # The first key makes the server switch keyboards, and a window manager then lets go of its
        # shortcuts for a moment. So that no Alt+F4 is lost, this happens before one runs.
        self.key("shift")
        self._spawn(["openbox"], env=self.environment, stdout=subprocess.DEVNULL)
        self._poll(lambda: self._try("xdotool", "get_desktop").returncode == 0, "a window manager")
        return self

    def open(self, *arguments, **environment):
        """Run `brickout` with these arguments, and wait until its window has the keyboard."""
        self.state_file.unlink(missing_ok=True)
        command = [
            sys.executable,
            "-P",
            Path(__file__).with_name("observed.py"),
            *map(str, arguments),
        ]
        with self.errors_file.open("w") as errors:
            self.program = self._spawn(command, env=self.environment | environment, stderr=errors)
        self._poll(self.state_file.exists, "the first frame")
        self.focus()

    @property
    def window(self):
        search = ("xdotool", "search", "--onlyvisible", "--name", "^Brickout$")
        return self._poll(lambda: self._try(*search).stdout.split(), "the window")[-1]

    @property
    def state(self):
        return json.loads(self.state_file.read_text())

    @property
    def errors(self):
        return self.errors_file.read_text()

    def run(self, *command):
        need(command[0])
        result = self._try(*command)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def set_dpi(self, dpi):
        """Scale the desktop for the windows that are opened from now on."""
        (self.folder / "resources").write_text(f"Xft.dpi: {dpi}\n")
        self.run("xrdb", "-nocpp", "-merge", self.folder / "resources")

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def key(self, *keys):
        self.xdotool("key", "--delay", 40, *keys)

    def move_to(self, x, y):
        """Put the mouse on a place of the canvas."""
        width, height = self.state["size"]
        scale = min(width / 1280, height / 720)
        place = (width / 2 + (x - 640) * scale, height / 2 + (y - 360) * scale)
        self.xdotool("mousemove", "--window", self.window, *map(round, place))

    def click(self, x, y, button=1):
        self.move_to(x, y)
        self.xdotool("click", button)

    def focus(self):
        search = ("xdotool", "search", "--name", "^Brickout$")
        window = self._poll(lambda: self._try(*search).stdout.split(), "the window")[-1]
        self.xdotool("windowactivate", "--sync", window)
        self.wait_for_keyboard()

    def wait_for_keyboard(self):
        """Keys reach a window only a moment after it is shown or activated."""
        focused = ("xdotool", "getwindowfocus")
        self._poll(lambda: self.window in self._try(*focused).stdout.split(), "the keyboard")

    def lose_focus(self):
        self.xdotool("windowminimize", "--sync", self.window)

    def resize(self, width, height):
        self.xdotool("windowsize", self.window, width, height, "windowmove", self.window, 0, 0)
        self.wait_for(size=[width, height])

    def wait_for(self, condition=lambda state: True, **expected):
        """The state, once it meets the condition and has these values."""

        def reached():
            state = self.state
            met = all(state.get(name) == value for name, value in expected.items())
            return state if met and condition(state) else None

        return self._poll(reached, expected or "a condition")

    def settle(self):
        """The state, once what was sent has been handled and drawn."""
        sent = self.state["report"]
        return self.wait_for(lambda state: state["report"] > sent + 4)

    def screenshot(self):
        """Of the whole screen."""
        return ImageGrab.grab(xdisplay=self.display)

    def window_picture(self):
        left, top = self.state["place"]
        width, height = self.state["size"]
        return self.screenshot().crop((left, top, left + width, top + height))

    def _try(self, *command):
        return subprocess.run(
            list(map(str, command)),
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=self.patience,
        )

    def _poll(self, probe, what):
        deadline = time.monotonic() + self.patience
        while not (result := probe()):
            ended = hasattr(self, "program") and self.program.poll() is not None
            if ended or time.monotonic() > deadline:
                seen = [
                    path.read_text()[-3000:]
                    for path in (self.state_file, self.errors_file)
                    if path.exists()
                ]
                seen += [path.read_text() for path in self.folder.rglob("crash-*.log")]
                raise AssertionError(f"waited in vain for {what}: {seen}")
            time.sleep(0.02)
        return result

    def _spawn(self, command, **options):
        process = subprocess.Popen(command, **{"stderr": subprocess.DEVNULL} | options)
        self.enter_context(process)
        self.callback(process.terminate)
        return process
