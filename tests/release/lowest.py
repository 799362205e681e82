"""Runs the checkout on the lowest version of each dependency that pyproject.toml allows."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from PIL import Image

from brickout.cli import command_line

ROOT = Path(__file__).parents[2]
WORLD = ROOT / "brickout" / "levels" / "worlds" / "meadow.toml"
OPEN_WINDOW = "from tests.release.installed import check_window; check_window('compiled')"
EDIT_SET = """
from pathlib import Path
from brickout.storage.set_file import SetFile
work = SetFile.open(Path("Back.toml"))
work.document.describe(par=45, name="")
work.save(work.path)
assert SetFile.open(work.path).document.level == work.document.level
"""


def every_command(command, words=()):
    yield words
    for name, inner in getattr(command, "commands", {}).items():
        yield from every_command(inner, (*words, name))


def install(folder):
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
    lowest = ["--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml", "--extra", "plot"]
    subprocess.run([*uv, "pip", "install", "--python", folder, *lowest], check=True)
    return folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"


def check(python, folder):
    variables = os.environ | {"PYTHONPATH": str(ROOT), "BRICKOUT_HOME": str(folder / "home")}

    def run(*arguments, status=0):
        done = subprocess.run(
            [python, *arguments], cwd=folder, env=variables, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == status, f"{arguments}\n{done.stdout}{done.stderr}"
        assert "Traceback" not in done.stderr, f"{arguments}\n{done.stderr}"
        return done.stdout + done.stderr

    def brickout(line, *more, status=0):
        return run("-m", "brickout", *line.split(), *more, status=status)

    for words in every_command(typer.main.get_command(command_line())):
        assert "Usage:" in brickout("", *words, "--help")
    assert "Missing argument" in brickout("levels convert", status=2)
    assert "--core" in brickout("sim pong --core neither", status=2)
    assert json.loads(brickout("doctor --json"))["core"] == "compiled"
    played = json.loads(brickout("sim storm --ticks 60 --seed 3 --record a.replay"))
    assert json.loads(brickout("replay a.replay --verify"))["score"] == played["score"]
    Image.new("RGB", (280, 20), "red").save(folder / "bar.webp")
    brickout("levels convert bar.webp bar.toml")
    assert "1 cleared" in brickout("levels check --play bar.toml")
    brickout("levels convert --lossy", WORLD, "Meadow")
    brickout("levels convert Meadow Back.toml")
    run("-c", EDIT_SET)
    brickout("bench --scene classic --plot chart.png")
    assert Image.open(folder / "chart.png").format == "PNG"
    run("-c", OPEN_WINDOW)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        check(install(Path(scratch, "venv")), Path(scratch))
    print("every command works with the lowest versions")
