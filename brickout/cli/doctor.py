"""`brickout doctor`: what this installation can do, and where its files are."""

import json
import platform
import subprocess
import sys
from typing import Any

from brickout import __version__
from brickout.cli.options import JsonOption
from brickout.core.choose import choose_core
from brickout.storage.folders import Folders

PROBE_SECONDS = 30


def doctor(as_json: JsonOption = False) -> None:
    """Report on the version, core, OpenGL, sound and folders."""
    choice, folders = choose_core(), Folders.of_user()
    report = {
        "version": __version__,
        "python": f"{platform.python_version()} on {platform.system()} {platform.machine()}",
        "core": choice.core.NAME,
        "core_reason": choice.reason,
        **_probe_devices(),
        "settings": str(folders.settings),
        "scores_and_saves": str(folders.store),
        "replays": str(folders.replays),
        "levels": str(folders.levels),
        "logs": str(folders.logs),
    }
    if as_json:
        print(json.dumps(report))
    else:
        for name, value in report.items():
            print(f"{name.replace('_', ' '):<18}{value}")


def _probe_devices() -> Any:
    """Ask a child process about the drivers, since a bad one can abort whoever loads it."""
    command = [sys.executable, "-m", "brickout.ui.backend.probe"]
    try:
        probe = subprocess.run(command, capture_output=True, timeout=PROBE_SECONDS, check=True)
    except subprocess.SubprocessError:
        return dict.fromkeys(("opengl", "sound"), "unknown: a driver crashed or hung")
    return json.loads(probe.stdout.splitlines()[-1])
