"""Machines on which there can be no window."""

import json
import os
import subprocess
import sys
from functools import partial

import pytest

from brickout import __version__
from tests.commands import brickout

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="takes away X11 and Mesa features")
NO_DISPLAY = {"DISPLAY": None, "ARCADE_HEADLESS": None, "PYGLET_AUDIO": None}
HIDE_OPENGL = """
import ctypes, ctypes.util
load, find = ctypes.cdll.LoadLibrary, ctypes.util.find_library
ctypes.cdll.LoadLibrary = lambda name: load("absent" if "GL" in name else name)
ctypes.util.find_library = lambda name: None if "GL" in name else find(name)
"""


def assert_explained(result, cause):
    assert (result.returncode, result.stdout) == (1, "")
    first, second = result.stderr.splitlines()
    assert cause in first
    assert "brickout sim" in second
    assert "brickout bench" in second


@pytest.mark.parametrize("arguments", [[], ["play", "classic"]])
def test_no_display_is_explained(arguments):
    assert_explained(brickout(*arguments, **NO_DISPLAY), "there is no display")


def test_no_opengl_library_is_explained_and_other_commands_work(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(HIDE_OPENGL)
    machine = NO_DISPLAY | {"PYTHONPATH": str(tmp_path)}
    assert_explained(brickout(**machine), "library is missing")
    assert brickout("--help", **machine).returncode == 0
    assert "library is missing" in brickout("doctor", **machine).stdout


def test_doctor_outlives_a_driver_that_crashes(tmp_path):
    crash = "import os, pyglet.lib\npyglet.lib.load_library = lambda *_, **__: os._exit(9)"
    (tmp_path / "sitecustomize.py").write_text(crash)
    result = brickout("doctor", "--json", PYTHONPATH=str(tmp_path))
    assert json.loads(result.stdout)["opengl"] == "unknown: a driver crashed or hung"


def test_doctor_works_without_a_display(home):
    result = brickout("doctor", "--json", **NO_DISPLAY)
    report = json.loads(result.stdout)
    assert (result.returncode, result.stderr) == (0, "")
    assert (report["version"], report["core"]) == (__version__, "compiled")
    assert "no display" in report["opengl"]
    assert report["settings"] == str(home / "settings.toml")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_has_no_room_gets_one_line(unbuffered, tmp_path):
    import resource

    command = [sys.executable, "-m", "brickout", "sim", "pong", "--ticks", "5"]
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    no_room = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (0, 0))
    with (tmp_path / "output").open("w") as full:
        run = subprocess.run(
            command, stdout=full, stderr=subprocess.PIPE, env=environment, preexec_fn=no_room
        )
    assert (run.returncode, run.stderr.count(b"\n")) == (1, 1)
    assert b"File too large" in run.stderr


def test_recording_replaces_nothing_but_a_replay(tmp_path):
    (mine := tmp_path / "mine.toml").write_text("# hours of work")
    assert brickout("sim", "pong", "--ticks", 5, "--record", mine).returncode == 2
    assert mine.read_text() == "# hours of work"
    for _twice in range(2):
        assert brickout("sim", "pong", "--ticks", 5, "--record", tmp_path / "a").returncode == 0


def test_a_picture_given_as_a_level_is_told_how_to_become_one():
    assert "levels convert" in brickout("sim", "cat.PNG").stderr
