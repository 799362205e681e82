"""Unpacks a stand-alone game and uses it as a player would, above all what starts a process."""

import json
import shutil
import subprocess
import sys
import time
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageChops, ImageStat

from tests.release.tools import ROOT, only, own_python, run, step
from tests.ui.desktop import Desktop

X_TOOLS = "Xvfb", "openbox", "xdotool"
LARGEST = 60_000_000  # bytes, packed
SPLASH_COLOURS = 1500  # the splash has fewer than this, and every screen has more
PATIENCE = 240  # seconds; an emulator on a busy machine is slow
PROGRAMS = {
    "linux": "brickout",
    "win32": "brickout.com",
    "darwin": "Brickout.app/Contents/MacOS/brickout",
}
LEVEL = 'format = 1\nname = "Trial"\n[[level]]\nbricks = """\n.\n.\n......dd......\n"""\n'
VIEWER = "from brickout.ui.screens.viewer import PICTURE as p; print([p.x, p.y, p.right, p.bottom])"


class Stage(Desktop):
    """A virtual display of the canvas's size, on which any program can be started."""

    def __init__(self, folder):
        super().__init__(folder, (1280, 720), PATIENCE)

    def launch(self, *command):
        """Start a program in the folder."""
        home = {"BRICKOUT_HOME": str(self.folder / "home"), "LANGUAGE": "en"}
        with self.errors_file.open("w") as errors:
            self.program = self._spawn(
                list(map(str, command)),
                cwd=self.folder,
                env=self.environment | home,
                stdin=subprocess.DEVNULL,
                stdout=errors,
                stderr=errors,
            )

    def start(self, *command):
        """Start the game, and wait until it shows a screen and has the keyboard."""
        self.launch(*command)
        self.until(lambda: not self.screenshot().getcolors(SPLASH_COLOURS), "the first screen")
        self.xdotool("windowactivate", "--sync", self.window)
        self.wait_for_keyboard()

    def until(self, reached, what, *keys):
        """Wait for something, pressing these keys every second."""

        def probe():
            if keys:
                self.key(*keys)
            time.sleep(1)
            return reached()

        self._poll(probe, what)

    def close_window(self, expected=0):
        self.wait_for_keyboard()
        self.key("alt+F4")
        assert (status := self.program.wait(PATIENCE)) == expected, (status, self.errors)
        assert "Traceback" not in self.errors, self.errors
        del self.program


def check_commands(command, folder, **variables):
    """Run the commands, which leave trial.toml, a.replay and a.gif in the folder."""

    def brickout(line):
        home = {"BRICKOUT_HOME": folder / "home", "LANGUAGE": "en"}
        return run(*command, *line.split(), cwd=folder, **home, **variables)

    report = json.loads(brickout("doctor --json"))
    assert report["core"] == "compiled", report
    assert not report["opengl"].startswith("unknown"), report
    assert "DISPLAY" not in variables or "Mesa" in report["opengl"], report
    assert not report["sound"].startswith("unknown"), report
    (folder / "trial.toml").write_text(LEVEL)
    assert "1 cleared" in brickout("levels check --play trial.toml")
    assert json.loads(brickout("bench --scene classic --json"))["scenes"][0]["cores_agree"]
    played = json.loads(brickout("sim campaign --seed 1 --ticks 120 --record a.replay"))
    assert json.loads(brickout("replay a.replay --verify"))["score"] == played["score"]
    brickout("replay a.replay --export a.gif --start 0.8 --length 0.2 --width 320")


def check_window(command, stage):
    """Have the editor's bot find a par, and watch a replay that the game has not seen before."""
    level = stage.folder / "trial.toml"

    def has_par():
        return "par" in tomllib.loads(level.read_text())["level"][0]

    stage.start(*command, "edit", level)
    first = stage.screenshot()
    stage.until(lambda: stage.screenshot() != first, "the cursor to move", "Right")
    stage.key("F6")
    stage.until(has_par, "the bot's par", "F7", "ctrl+s")
    stage.close_window()

    exported = Image.open(stage.folder / "a.gif").convert("RGB").resize((64, 36))
    picture = json.loads(run(own_python(), "-I", "-c", VIEWER, ARCADE_HEADLESS=1))

    def shows_the_replay():
        shown = stage.screenshot().convert("RGB").crop(picture).resize(exported.size)
        return max(ImageStat.Stat(ImageChops.difference(shown, exported)).rms) < 8

    (stage.folder / "home").mkdir(exist_ok=True)
    (stage.folder / "home/settings.toml").write_text("full_screen = true\n")
    stage.start(*command, "replay", stage.folder / "a.replay")
    stage.until(shows_the_replay, "the replay, as it was exported")
    stage.close_window()


def check_menu_entry(game, folder):
    run(game / "add-to-menu.sh", XDG_DATA_HOME=folder)
    entry = (folder / "applications/brickout.desktop").read_text().splitlines()
    assert {f'Exec="{game}/brickout"', f"Icon={game}/brickout.png"} <= set(entry), entry
    assert Image.open(game / "brickout.png").format == "PNG"


def unpack(archive, folder):
    """Unpack the game where the path has a space, and return its folder."""
    assert archive.stat().st_size < LARGEST, f"{archive.name} is too large"
    shutil.unpack_archive(archive, folder / "my games")
    game = only(folder / "my games", "*")
    assert (game / "licences/brickout/LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    return game


def check_on(stage, typed, clicked):
    """Try a game's commands as a shell starts it, and its window as a double click does."""
    with step("Trying its commands"):
        check_commands(typed, stage.folder, DISPLAY=stage.display)
    with step("Trying its editor's bot and a stranger's replay"):
        check_window(clicked, stage)


def check(archive):
    """Try the game for this platform, as far as the tools here allow."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        game = unpack(archive, folder)
        program = game / PROGRAMS[sys.platform]
        if sys.platform == "linux":
            check_menu_entry(game, folder)
        if sys.platform == "linux" and all(map(shutil.which, X_TOOLS)):
            with Stage(folder) as stage:
                check_on(stage, [program], [program])
        else:
            with step(f"Trying its commands alone, as its window needs {', '.join(X_TOOLS)}"):
                check_commands([program], folder)
