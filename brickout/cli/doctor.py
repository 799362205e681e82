"""`brickout doctor` says what this installation can do, and where its files are."""

import json
import platform

from brickout import __version__
from brickout.cli.common import JsonOption
from brickout.core.choose import choose_core
from brickout.storage.folders import Folders
from brickout.ui.backend.probe import probe_devices


def doctor(as_json: JsonOption = False) -> None:
    """Report on the version, core, OpenGL, sound and folders."""
    choice, folders = choose_core(), Folders.of_user()
    report = {
        "version": __version__,
        "python": f"{platform.python_version()} on {platform.system()} {platform.machine()}",
        "core": choice.core.NAME,
        "core_reason": choice.reason,
        **probe_devices(),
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
