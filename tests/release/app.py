"""Freezes the game with PyInstaller into an archive that needs no Python, and tries it.

As a program it does so for this platform, from the wheel that it is given or else from a new one.
"""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release import cross, frozen
from tests.release.build import build_sources, write_checksums
from tests.release.licences import gather_licences
from tests.release.tools import DIST, install, own_python, run, step

PARTS = Path(__file__).with_name("standalone")
SYSTEMS = {"linux": "linux", "win32": "windows", "darwin": "macos"}
PROCESSORS = {"x86_64": "x86-64", "aarch64": "arm64"}


def freeze(python, prefix, target, version):
    """Pack into dist/ the Brickout that is in an environment. `python` is the command to run it."""
    name = f"Brickout-{version}-{SYSTEMS[target.system]}-{PROCESSORS[target.processor]}"
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        out, folder = scratch / "out", scratch / name
        paths = "--distpath", out, "--workpath", scratch / "work"
        settings = {"PYINSTALLER_CONFIG_DIR": scratch / "config", "PYTHONNOUSERSITE": 1}
        run(*python, "-m", "PyInstaller", *paths, PARTS / "brickout.spec", cwd=scratch, **settings)
        if target.system == "darwin":
            folder.mkdir()
            (out / "Brickout.app").rename(folder / "Brickout.app")
        else:
            (out / "brickout").rename(folder)
        if target.system == "win32":
            # A program there has a console or not. A shell prefers NAME.com to NAME.exe, so
            # typing `brickout` gets the one that has, and a double click the one that has not.
            (folder / "console.exe").rename(folder / "brickout.com")
        if target.system == "linux":
            for path in out / "brickout.png", PARTS / "brickout.desktop", PARTS / "add-to-menu.sh":
                shutil.copy(path, folder)
        gather_licences(prefix, json.loads((out / "bundled.json").read_text()), folder / "licences")
        kind = "zip" if target.system == "win32" else "gztar"
        return Path(shutil.make_archive(DIST / name, kind, scratch, name))


def build_app(wheel):
    """Make the stand-alone game for this platform, and try it."""
    python, target = own_python(), cross.target_for()
    prefix = python.parent if target.system == "win32" else python.parents[1]
    with step("Freezing the game"):
        install(python, "--group", "app", "--reinstall-package", "brickout", wheel.resolve())
        archive = freeze([python], prefix, target, wheel.name.split("-")[1])
    frozen.check(archive)


def main():
    DIST.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        if sys.argv[1:]:
            wheel = Path(sys.argv[1])
        else:
            (wheel,) = cross.build_wheels(*build_sources(Path(scratch)), [cross.target_for()])
        build_app(wheel)
    write_checksums()


if __name__ == "__main__":
    main()
