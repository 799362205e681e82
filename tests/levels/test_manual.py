"""docs/levels.md says what the reader and the rules do."""

import re
from pathlib import Path

from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.stats import TICK_RATE
from brickout.games.campaign.trial import play_level
from brickout.games.campaign.tuning import DURATIONS
from brickout.levels import checker, toml
from brickout.levels.formats import read_with_warnings
from brickout.levels.kinds import BONUSES, BRICKS
from brickout.levels.model import MAX_LEVELS, MAX_PAR, MAX_TEXT
from brickout.levels.source import MAX_FILE_SIZE

MANUAL = (Path(__file__).parents[2] / "docs" / "levels.md").read_text(encoding="utf-8")


def table(heading):
    """The cells of each row of the section's table."""
    section = MANUAL.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    rows = re.findall(r"^\|(.*)\|$", section, re.MULTILINE)[2:]
    return [[cell.strip() for cell in row.split("|")] for row in rows]


def by_letter(heading):
    """Where a row has a figure for each of its letters, each letter gets its own."""
    return {
        letter.strip("`"): [
            parts[index] if len(parts := cell.split(", ")) > index else cell for cell in cells
        ]
        for letters, *cells in table(heading)
        for index, letter in enumerate(letters.split())
    }


def test_the_example_reads_with_no_warning_and_can_be_won(tmp_path, compiled):
    path = tmp_path / "mine.toml"
    path.write_text(MANUAL.partition("```toml\n")[2].partition("```")[0], encoding="utf-8")
    level_set, warnings = read_with_warnings(path)
    assert (level_set.name, warnings) == ("First Steps", [])
    assert [(each.author, each.to_break) for each in level_set.levels] == [("Me", 14), ("Me", 28)]
    for level in level_set.levels:
        assert checker.check(level) == []
        assert play_level(level, compiled).cleared


def test_every_key_is_listed():
    listed = {row[0].strip("`") for row in table("Writing a set")}
    assert listed == {*toml.SET_KEYS, *toml.LEVEL_KEYS} - {"level"}


def test_every_brick_is_listed_with_its_hits_and_points():
    assert {char: row[:3] for char, row in by_letter("Bricks").items()} == {
        char: [brick.family.title, str(brick.hits or "wall"), str(brick.points)]
        for char, brick in BRICKS.items()
    }


def test_every_bonus_is_listed_with_its_sort_and_time():
    seconds = {name: str(ticks // TICK_RATE) for name, ticks in DURATIONS.items()}
    assert {char: row[:3] for char, row in by_letter("Bonuses").items()} == {
        char: [
            "Points" if char.isdigit() else CAPSULES[name].title,
            CAPSULES[name].temper.name.lower(),
            seconds.get(name, ""),
        ]
        for char, name in BONUSES.items()
    }


def test_the_limits_are_the_readers():
    limits = MAX_FILE_SIZE, MAX_LEVELS, MAX_TEXT, MAX_PAR
    assert [row[1] for row in table("Files and limits")] == [f"{limit:,}" for limit in limits]
