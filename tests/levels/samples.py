"""Small sets, written for these tests, and the text of their files."""

from pathlib import Path

import pytest

from brickout.levels import lbreakout
from brickout.levels.model import Level, LevelSet, grid_of

INSTALLED = Path("/usr/share/games/lbreakouthd/levels")
needs_installed = pytest.mark.skipif(not INSTALLED.is_dir(), reason="lbreakouthd is not installed")


def level(bricks, bonuses="", name="Sample", author="", **more):
    """Rows are separated by spaces."""
    return Level(name, author, grid_of(bricks.split()), grid_of(bonuses.split()), **more)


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
