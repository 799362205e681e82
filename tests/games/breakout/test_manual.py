"""The capsule that docs/architecture.md adds really is one row and an icon."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
# Where each of the page's two additions goes: at the head of a table.
TABLES = {
    "games/breakout/capsules.py": r"\nCAPSULES = by_name\(\n",
    "ui/art/capsules.py": r"\n_ICONS.* = \{\n",
}
TRY_IT = """
from brickout.games.breakout.events import CapsuleCaught, PaddleHit
from brickout.ui.art.capsules import capsule_texture
from tests.games.campaign.stage import SECOND, catch, only, put_ball, rally, run, wait

def returns_a_ball_that_passes_its_tip(game):
    put_ball(game, game.state.paddle.x // 1024 + 70, 412, 180)
    return bool(only(PaddleHit, run(game, 3)))

game = rally()
print(returns_a_ball_that_passes_its_tip(game))
game.round.drop("long_reach", 280, 420)
wait(game, 2)
game.restore(game.snapshot())
print(returns_a_ball_that_passes_its_tip(game))
wait(game, 15 * SECOND)
print(returns_a_ball_that_passes_its_tip(game))
drawn = (only(CapsuleCaught, catch(rally(seed=seed), "?"))[0].effect.name for seed in range(300))
print("long_reach" in drawn, capsule_texture("long_reach").image != capsule_texture("widen").image)
"""


def test_the_manuals_new_capsule_works_with_no_other_change(tmp_path):
    ignored = shutil.ignore_patterns("fonts", "locale")
    package = shutil.copytree(ROOT / "brickout", tmp_path / "brickout", ignore=ignored)
    shutil.copytree(ROOT / "brickout/ui/fonts", package / "ui/fonts")
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    additions = re.findall(r"```diff\n(.*?)```", page, re.S)
    for (name, head), addition in zip(TABLES.items(), additions, strict=True):
        source = (package / name).read_text("utf-8")
        at, lines = re.search(head, source).end(), re.sub(r"(?m)^\+", "", addition)
        (package / name).write_text(source[:at] + lines + source[at:], "utf-8")
    program = f"import sys; sys.path[:0] = {[str(tmp_path), str(ROOT)]!r}\n{TRY_IT}"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8")
    assert done.stdout.split() == ["False", "True", "False", "True", "True"], done.stderr


def test_the_manuals_program_plays_a_level():
    page, names = (ROOT / "docs/architecture.md").read_text("utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names)
    assert names["game"].state.stage == 2
