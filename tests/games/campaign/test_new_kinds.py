"""A brick that acts like a known one needs only its row. The tables are built on import."""

import subprocess
import sys
from pathlib import Path

WITH_NEW_ROWS = """
from brickout.levels import kinds
from brickout.levels.kinds import Brick, Family

for brick in (
    Brick("T", Family.ARMOURED, 5, 500, weaker="c"),
    Brick("X", Family.EXPLOSIVE, 2, 300),
    Brick("S", Family.SOLID, 0, 0),
    Brick("R", Family.GROWING, 1, 300),
):
    kinds.BRICKS[brick.char] = brick
kinds.BREAKABLE |= set("TXR")

from brickout.levels.checker import check
from tests.games.campaign.stage import char_at, hit, rally
from tests.levels.samples import level

game = rally(".......T")
print(*(hit(game, 7, 1) and char_at(game, 7, 1) for _ in range(5)))
for grids in ("dE EX",), ("R", ".l"), ("dS Sd", ". .m"):
    print([finding.problem.value for finding in check(level(*grids))])
"""


def test_the_rules_and_the_checker_know_a_new_brick_by_its_family():
    command, root = [sys.executable, "-c", WITH_NEW_ROWS], Path(__file__).parents[3]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=root)
    assert done.stderr == ""
    assert done.stdout.splitlines() == ["T c b a .", "[]", "[]", "['out of reach']"]
