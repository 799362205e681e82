"""Small sets, written for these tests, and the text of their files."""

import sys
from pathlib import Path

import pytest

from brickout.levels import lbreakout
from brickout.levels.kinds import Bonuses
from brickout.levels.model import STANDARD_GRID, Grid, Group, Level, LevelSet, grid_of
from brickout.levels.notation import read_motion

INSTALLED = Path("/usr/share/games/lbreakouthd/levels")
needs_installed = pytest.mark.skipif(
    sys.platform != "linux" or not INSTALLED.is_dir(), reason="lbreakouthd is not installed"
)


MANUAL = (Path(__file__).parents[2] / "docs" / "levels.md").read_text(encoding="utf-8")
FAIRGROUND = MANUAL.split("```toml\n")[2].partition("```")[0]  # its example of groups
MONSTERS = MANUAL.split("```toml\n")[3].partition("```")[0]  # and of a boss
FINEST = Grid(84, 10, 10)


def level(bricks, bonuses="", name="Sample", author="", grid=STANDARD_GRID, **more):
    """Rows are separated by spaces."""
    cells, hidden = (grid_of(rows.split(), grid) for rows in (bricks, bonuses))
    return Level(name, author, cells, Bonuses.from_letters(hidden), grid=grid, **more)


def group(bricks="d", motion="", at=(280, 150), name="one", bonuses="", **more):
    """Rows are separated by spaces, and lines of motion by semicolons."""
    rows = bricks.split()
    cells = "".join(rows)
    lines = tuple(line for _row, line in read_motion(motion.replace(";", "\n")))
    return Group(name, cells, Bonuses.from_letters(bonuses), len(rows[0]), at, lines, **more)


SET = LevelSet(
    "Sample",
    (
        level(". ..dd..EE..ab .*!.#@.vxyz..F", ". ..+l .m", name="#1 Größe", author="Zoë"),
        level("k . . .............j", name="", author=""),
        level(". " * 17 + "fg", ". " * 17 + "?5", name="Last"),
    ),
    "1.02",
)


in_code_pages = pytest.mark.parametrize(
    ("title", "encoding"), [("벽돌 깨기 " * 2 + "놀이터 하나", "cp949"), ("Привет, мир", "cp1251")]
)


def in_code_page(title, encoding):
    """Return SET as an LBreakout file, with a title that is not in UTF-8."""
    text = lbreakout.render(SET).replace("#1 Größe", title).replace("Zoë", "Zoe")
    return text.encode(encoding)
