"""docs/levels.md says what the reader and the rules do."""

import re

from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.stats import TICK_RATE
from brickout.games.campaign.trial import play_level
from brickout.games.campaign.tuning import DURATIONS
from brickout.levels import boss, checker, toml
from brickout.levels.course import MAX_SPEED
from brickout.levels.formats import read_with_warnings
from brickout.levels.kinds import BONUSES, BRICKS
from brickout.levels.model import (
    LEVEL_LIMITS,
    MAX_GROUP_NAME,
    MAX_LEVELS,
    MAX_PAR,
    MAX_TEXT,
    SET_LIMITS,
    Grid,
    fewest_columns,
    most_columns,
)
from brickout.levels.motion import MAX_LEGS, MAX_LINES, MAX_PARTS, MAX_SECONDS
from brickout.levels.notation import EXAMPLES
from brickout.levels.source import MAX_FILE_SIZE
from tests.levels.samples import FAIRGROUND, MANUAL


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
    assert {row[0].strip("`") for row in table("Groups")} == set(toml.GROUP_KEYS)


def test_the_example_of_groups_reads_with_no_warning(save):
    level_set, warnings = read_with_warnings(save("Fair.toml", FAIRGROUND))
    assert [level.to_break for level in level_set.levels] == [16, 10, 18, 7]
    assert (
        warnings
        == [finding for level in level_set.levels for finding in checker.check(level)]
        == []
    )


def test_every_part_of_motion_is_listed():
    assert [row[0].strip("`") for row in table("Motion")] == list(EXAMPLES.values())
    assert f"faster than {MAX_SPEED} pixels" in MANUAL


def test_the_sizes_of_grids_are_the_models():
    for cell, columns, rows in table("Wider and finer levels"):
        width, height = map(int, re.findall(r"\d+", cell))
        assert columns == f"{fewest_columns(width)} to {most_columns(width)}"
        assert int(rows) == Grid(most_columns(width), width, height).rows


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
    limits += MAX_GROUP_NAME, MAX_LINES, MAX_PARTS, MAX_LEGS, MAX_SECONDS
    limits += boss.MAX_PARTS, boss.MAX_PHASES, boss.MAX_NAMES, boss.MAX_STEPS
    limits += boss.MAX_STEP_SECONDS, boss.MAX_AT_ONCE
    listed = [row[1:] for row in table("Files and limits") if row[1][0].isdigit()]
    rows = [*zip(limits), *zip(LEVEL_LIMITS, SET_LIMITS, strict=True)]
    assert listed == [[f"{limit:,}" for limit in row] for row in rows]
