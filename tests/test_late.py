"""What is loaded late stays unloaded until it is needed, and is still there for tools to follow."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import brickout
from brickout import late
from brickout.cli.program import COMMANDS, command_line

LATE_FILES = [
    path
    for path in sorted(Path(brickout.__file__).parent.rglob("*.py"))
    if "from brickout.late import" in path.read_text("utf-8")
]


def loaded_by(*arguments):
    code = "import atexit, sys, brickout.cli; atexit.register(lambda: print(*sys.modules));"
    command = [sys.executable, "-c", f"{code} brickout.cli.main()", *arguments]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_one_small_game_loads_no_other_game_and_no_window():
    loaded = loaded_by("sim", "pong", "--ticks", "1")
    assert "brickout.games.pong" in loaded
    assert not loaded & {"numpy", "brickout.games.breakout", "brickout.ui", "brickout.bench"}


def test_the_help_loads_no_command():
    loaded = loaded_by("--help")
    assert "doctor" in loaded  # as a word of the help
    assert not loaded & {"numpy", "brickout.games", *(f"brickout.cli.{name}" for name in COMMANDS)}


def test_the_help_is_the_same_as_with_every_command_loaded():
    listed, whole = (CliRunner().invoke(command_line(words), "--help") for words in ((), COMMANDS))
    assert "Open the level editor." in whole.stdout
    assert listed.stdout == whole.stdout


@pytest.mark.parametrize("path", LATE_FILES, ids=lambda path: path.stem)
def test_a_late_module_is_the_one_that_the_type_checker_is_told_of(path, monkeypatch):
    [choice] = [node for node in ast.parse(path.read_text("utf-8")).body if type(node) is ast.If]
    told = {
        name.asname or name.name: f"{line.module}.{name.name}"
        for line in choice.body
        for name in line.names
    }
    monkeypatch.setattr(late, "LateModule", str)
    made = {}
    exec(compile(ast.Module(choice.orelse, []), path, "exec"), vars(late).copy(), made)
    assert made == told
