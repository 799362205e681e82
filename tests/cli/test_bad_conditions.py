"""Machines on which there can be no window."""

import json
import sys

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


def test_doctor_works_without_a_display(home):
    result = brickout("doctor", "--json", **NO_DISPLAY)
    report = json.loads(result.stdout)
    assert (result.returncode, result.stderr) == (0, "")
    assert (report["version"], report["core"]) == (__version__, "compiled")
    assert "no display" in report["opengl"]
    assert report["settings"] == str(home / "settings.toml")
