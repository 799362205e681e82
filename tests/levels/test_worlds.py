"""The forty bundled levels. `pytest -m soak -s` on this file prints the table of docs/worlds.md."""

from itertools import pairwise
from statistics import correlation, mean

import pytest

from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.effects import Temper
from brickout.games.breakout.events import LevelFinished
from brickout.games.breakout.stats import TICK_RATE
from brickout.games.campaign import Campaign, CampaignBot
from brickout.games.campaign.bot import EXPERT, HUMAN
from brickout.games.campaign.trial import TIME_LIMIT, play_level
from brickout.games.players import play
from brickout.games.protocol import Setup
from brickout.levels.bundled import CAMPAIGN_WORLDS, WORLD_TITLES, campaign_set, world_set
from brickout.levels.checker import check, removable
from brickout.levels.kinds import BONUSES, BREAKABLE, BRICKS, Family
from brickout.levels.model import COLUMNS, EMPTY, WorldName, round_par

LEVELS = campaign_set().levels
MISS_SECONDS = 20  # what a lost life adds to a level's difficulty
SOAK_SEEDS = 40
LOWEST_ROW = 15  # leaves six rows between the bricks and the paddle
# The first of each world is taught by its first level.
NEW_BRICKS = {
    WorldName.MEADOW: (Family.PLAIN, Family.ARMOURED),
    WorldName.FOUNDRY: (Family.EXPLOSIVE,),
    WorldName.REEF: (Family.METAL, Family.SOLID),
    WorldName.NEBULA: (
        Family.REGENERATING,
        Family.GROWING,
        Family.GROWN,
        Family.INVISIBLE,
        Family.CHAOS,
    ),
}

each_level = pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.name)


def families(*levels):
    return {BRICKS[char].family for level in levels for char in level.bricks if char != EMPTY}


def clears(level, core, seed, skill):
    """With the normal lives, and neither skipping nor starting again."""
    game = Campaign.start(Setup(seed, stage=LEVELS.index(level) + 1), core)
    for _ in play(game, CampaignBot(game, skill), TIME_LIMIT * TICK_RATE):
        for event in game.events:
            if isinstance(event, LevelFinished):
                return event.cleared
    return False


def trials_of(core, seeds):
    return {
        level: [play_level(level, core, seed=seed, skill=HUMAN) for seed in range(1, seeds + 1)]
        for level in LEVELS
    }


def difficulty(trials):
    return mean(trial.seconds + MISS_SECONDS * trial.misses for trial in trials)


def measured_par(trials):
    """The time that three games in four are within."""
    times = sorted(trial.seconds for trial in trials)
    return round_par(times[len(times) * 3 // 4 - 1])


def by_world(value_of):
    return [[value_of(level) for level in world_set(world).levels] for world in CAMPAIGN_WORLDS]


def assert_rising(worlds):
    assert all(mean(earlier) < mean(later) for earlier, later in pairwise(worlds))
    for values in worlds:
        assert correlation(range(len(values)), values) > 0.7


def test_there_are_four_worlds_of_ten_different_levels():
    assert [len(world_set(world).levels) for world in CAMPAIGN_WORLDS] == [10] * 4
    assert len({level.name for level in LEVELS}) == len({level.bricks for level in LEVELS}) == 40


@each_level
def test_a_level_has_a_short_name_and_hint_and_no_warning(level):
    assert 0 < len(level.name) <= 16
    assert 0 < len(level.hint) <= 48
    assert check(level) == []


@each_level
def test_a_level_leaves_room_above_the_paddle(level):
    assert len(level.bricks.rstrip(EMPTY)) <= LOWEST_ROW * COLUMNS


@each_level
def test_missing_a_capsule_never_makes_a_level_impossible(level):
    must_go = {cell for cell, char in enumerate(level.bricks) if char in BREAKABLE}
    assert must_go <= removable(level.bricks, {})


@each_level
def test_good_capsules_outnumber_bad_ones_three_to_one(level):
    tempers = [CAPSULES[BONUSES[char]].temper for char in level.bonuses if char != EMPTY]
    assert tempers.count(Temper.GOOD) >= max(3 * tempers.count(Temper.BAD), 8)


def test_every_brick_and_every_capsule_appears():
    assert {char for level in LEVELS for char in level.bricks} == {EMPTY, *BRICKS}
    assert {char for level in LEVELS for char in level.bonuses} == {EMPTY, *BONUSES}


def test_each_world_brings_in_its_own_bricks_from_its_first_level():
    known = set()
    for world, new in NEW_BRICKS.items():
        levels = world_set(world).levels
        assert families(*levels) - known == set(new)
        assert families(levels[0]) - known == {new[0]}
        known.update(new)


def test_par_times_rise_and_none_is_a_slog():
    assert_rising(by_world(lambda level: level.par))
    assert all(35 <= level.par <= 150 for level in LEVELS)
    assert LEVELS[0].par == min(level.par for level in LEVELS)


@each_level
def test_the_bot_clears_a_level(level, compiled):
    assert clears(level, compiled, 1, EXPERT)


def test_the_last_two_worlds_are_harder_than_the_first_two(compiled):
    trials = trials_of(compiled, 2)
    meadow, foundry, reef, nebula = by_world(lambda level: difficulty(trials[level]))
    assert mean(meadow + foundry) < mean(reef + nebula)


@pytest.mark.soak
@pytest.mark.parametrize("skill", [EXPERT, HUMAN], ids=["expert", "handicapped"])
@each_level
def test_the_bot_clears_a_level_on_nine_seeds_of_ten(level, skill, compiled):
    assert sum(clears(level, compiled, seed, skill) for seed in range(1, 11)) >= 9


@pytest.mark.soak
def test_difficulty_rises_and_par_times_follow_the_handicapped_bot(compiled):
    trials = trials_of(compiled, SOAK_SEEDS)
    worlds = by_world(lambda level: difficulty(trials[level]))
    print()
    for stage, (level, games) in enumerate(trials.items(), 1):
        cells = stage, level.name, level.to_break, round(difficulty(games)), measured_par(games)
        print("|", " | ".join(map(str, cells)), "|")
    for world, values in zip(CAMPAIGN_WORLDS, worlds, strict=True):
        print(f"{WORLD_TITLES[world]}: {mean(values):.0f}")

    assert all(trial.cleared for games in trials.values() for trial in games)
    assert_rising(worlds)
    for level, games in trials.items():
        # Any change to the rules deals new games, and so moves a measured par by chance alone.
        assert level.par == pytest.approx(measured_par(games), rel=0.35), level.name
