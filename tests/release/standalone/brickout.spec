"""Tells PyInstaller how to freeze the Brickout that is installed beside it. app.py runs this."""

import json
import os
import sys
from pathlib import Path, PurePath

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF

import brickout
from brickout.ui.art.icon import icon_images

PACKAGE, PREFIX = Path(brickout.__file__).parent, Path(sys.prefix)
OUT = Path(CONF["distpath"])
# Other libraries import these only if they are there. The game uses no network.
UNUSED_MODULES = [
    *("_hashlib", "_ssl", "ssl", "curses", "readline", "tkinter", "pydoc", "unittest"),
    *("babel", "fontTools", "hypothesis", "matplotlib", "pip", "pytest", "setuptools"),
    *("arcade.examples", "numpy.f2py", "numpy.testing"),
]
UNUSED_FILES = [
    "arcade/resources/system/fonts/",
    "_chipmunk.",  # Arcade's hook makes a second copy of pymunk's
    # The system's own must be used: its graphics driver needs ones at least as new as itself.
    *("libstdc++.", "libgcc_s.", "ucrtbase.dll", "api-ms-win-"),
]


def wanted(entries):
    """Keep what comes from this environment or this build, and nothing of the building system."""
    for name, source, kind in entries:
        ours = kind == "SYMLINK" or any(map(Path(source).is_relative_to, (PREFIX, OUT.parent)))
        if ours and not PurePath(name).as_posix().startswith(tuple(UNUSED_FILES)):
            # Arcade's hook puts this file in a folder of the same name, where it is not found.
            yield name.replace(f"VERSION{os.sep}VERSION", "VERSION"), source, kind


files = [path.relative_to(PACKAGE.parent) for path in sorted(PACKAGE.rglob("*")) if path.is_file()]
code = [path for path in files if path.suffix in (".py", ".so", ".pyd")]
modules = [".".join((*path.parent.parts, path.name.split(".")[0])) for path in code]
os.environ["PATH"] += f"{os.pathsep}{PREFIX / 'Library' / 'bin'}"  # conda's DLLs on Windows
found = Analysis(
    [str(Path(CONF["specpath"], "entry.py"))],
    hiddenimports=[module.removesuffix(".__init__") for module in modules],
    datas=[
        (PACKAGE.parent / path, path.parent)
        for path in files
        if path not in code and path.suffix != ".pyc"
    ],
    excludes=UNUSED_MODULES,
)
contents = [*wanted(found.binaries), *wanted(found.datas)]

icon = OUT / "brickout.png"
icon_images()[0].save(icon)
archive = PYZ(found.pure)


def program(name, console):
    picture = None if sys.platform == "linux" else str(icon)
    return EXE(
        archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=picture
    )


programs = [program("brickout", console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("console", console=True))
folder = COLLECT(*programs, contents, name="brickout")
if sys.platform == "darwin":
    from PyInstaller.building.osx import BUNDLE

    BUNDLE(
        folder,
        name="Brickout.app",
        icon=str(icon),
        bundle_identifier="brickout",
        version=brickout.__version__,
        info_plist={"LSApplicationCategoryType": "public.app-category.arcade-games"},
    )

# app.py finds the licences from this list.
sources = [Path(source) for _name, source, _kind in (*found.pure, *found.scripts, *contents)]
bundled = [path.relative_to(PREFIX).as_posix() for path in sources if path.is_relative_to(PREFIX)]
(OUT / "bundled.json").write_text(json.dumps(bundled))
