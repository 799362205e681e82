"""What is loaded late stays unloaded until it is needed, and is still there for tools to follow."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import brickout
from brickout import late

LATE_FILES = [
    path
    for path in sorted(Path(brickout.__file__).parent.rglob("*.py"))
    if "from brickout.late import" in path.read_text("utf-8")
]


def test_one_small_game_loads_no_other_game_and_no_window():
    code = "import atexit, sys, brickout.cli; atexit.register(lambda: print(*sys.modules));"
    command = [sys.executable, "-c", f"{code} brickout.cli.main()", "sim", "pong", "--ticks", "1"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "brickout.games.pong" in loaded
    assert not loaded & {"numpy", "brickout.games.breakout", "brickout.ui", "brickout.bench"}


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
