"""The bundled levels. `pace.py` measures them."""

from itertools import pairwise
from statistics import correlation, mean

import pytest

from brickout.core.headings import PIXEL
from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.effects import Temper
from brickout.games.breakout.events import LevelFinished
from brickout.games.breakout.stats import TICK_RATE
from brickout.games.campaign import Campaign, CampaignBot
from brickout.games.campaign.bot import EXPERT, HUMAN, CampaignNovice
from brickout.games.campaign.trial import TIME_LIMIT
from brickout.games.players import play
from brickout.games.protocol import Setup
from brickout.levels.bundled import CAMPAIGN_WORLDS, campaign_set, world_set
from brickout.levels.checker import check, movers_of, removable
from brickout.levels.course import course_of
from brickout.levels.kinds import BONUSES, BREAKABLE, BRICKS, Family
from brickout.levels.model import EMPTY, WIDTHS, WorldName
from tests.levels import pace

LEVELS = campaign_set().levels
LOWEST = 300  # pixels; this leaves 120 between the bricks and the paddle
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
    """Of the bricks that look like bricks, and not like a part of a boss."""
    groups = [group for level in levels for group in level.groups if not group.look]
    return {
        BRICKS[char].family for each in (*levels, *groups) for char in each.bricks if char != EMPTY
    }


def moves(level):
    course = course_of(level)
    return (course.places(0) != course.places(TICK_RATE // 3)).any()


def clears(level, core, seed, skill):
    """Give the ticks that it takes, or 0, with the normal lives and no skipping or restarting."""
    game = Campaign.start(Setup(seed, stage=LEVELS.index(level) + 1), core)
    for _ in play(game, CampaignBot(game, skill), TIME_LIMIT * TICK_RATE):
        for event in game.events:
            if isinstance(event, LevelFinished):
                return event.cleared and game.state.clock
    return 0


def by_world(value_of):
    return [[value_of(level) for level in world_set(world).levels] for world in CAMPAIGN_WORLDS]


def assert_rising(worlds):
    assert all(mean(earlier) < mean(later) for earlier, later in pairwise(worlds))
    for values in worlds:
        assert correlation(range(len(values)), values) > 0.7


def test_there_are_five_worlds_of_ten_different_levels():
    assert [len(world_set(world).levels) for world in CAMPAIGN_WORLDS] == [10] * 5
    assert len({level.name for level in LEVELS}) == len({level.identity for level in LEVELS}) == 50


@each_level
def test_a_level_has_a_short_name_and_hint_and_no_warning(level):
    assert 0 < len(level.name) <= 16
    assert 0 < len(level.hint) <= 48
    assert check(level) == []


@each_level
def test_a_level_leaves_room_above_the_paddle(level):
    grid, (*_, bottoms) = level.grid, course_of(level).reach()
    assert len(level.bricks.rstrip(EMPTY)) <= LOWEST // grid.cell_height * grid.columns
    assert bottoms.max(initial=0) <= LOWEST * PIXEL


@each_level
def test_missing_a_capsule_never_makes_a_level_impossible(level):
    course = course_of(level)
    must_go = {n for n, char in enumerate(level.bricks + course.bricks) if char in BREAKABLE}
    assert must_go <= removable(level.bricks, {}, (), level.grid.columns, movers_of(course))


@pytest.mark.parametrize("world", CAMPAIGN_WORLDS)
def test_something_moves_in_two_levels_of_a_world_besides_its_last(world):
    assert sum(map(moves, world_set(world).levels[:-1])) >= 2


def test_every_level_of_clockwork_fills_the_window_and_moves():
    for level in world_set(WorldName.CLOCKWORK).levels:
        assert level.grid.width == WIDTHS[-1]
        assert moves(level)


@each_level
def test_good_capsules_outnumber_bad_ones_three_to_one(level):
    tempers = [CAPSULES[name].temper for name in level.all_bonuses]
    assert tempers.count(Temper.GOOD) >= max(3 * tempers.count(Temper.BAD), 8)


def test_every_brick_and_every_capsule_appears():
    assert {char for level in LEVELS for char in level.all_bricks} == {EMPTY, *BRICKS}
    assert {name for level in LEVELS for name in level.all_bonuses} == {*BONUSES.values()}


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


def test_the_bot_clears_every_level_and_takes_longer_in_the_later_worlds(compiled):
    ticks = {level.name: clears(level, compiled, 1, EXPERT) for level in LEVELS}
    assert [name for name in ticks if not ticks[name]] == []
    meadow, foundry, reef, nebula, clockwork = by_world(lambda level: ticks[level.name])
    assert mean(meadow + foundry) < mean(reef + nebula) < mean(clockwork)


@pytest.mark.soak
@pytest.mark.parametrize("skill", [EXPERT, HUMAN], ids=["expert", "handicapped"])
@each_level
def test_the_bot_clears_a_level_on_nine_seeds_of_ten(level, skill, compiled):
    assert sum(clears(level, compiled, seed, skill) > 0 for seed in range(1, 11)) >= 9


@pytest.mark.soak
def test_difficulty_rises_and_par_times_follow_the_bots(compiled):
    games = pace.play_all(LEVELS, compiled, pace.PAR_SEEDS)
    assert all(game.trial.cleared for each in games.values() for game in each)
    assert_rising(by_world(lambda level: pace.difficulty(games[level])))
    for level, par in pace.measured_pars(games, compiled, pace.PAR_SEEDS).items():
        # Any change to the rules deals new games, and so moves a measured par by chance alone.
        assert level.par == pytest.approx(par, rel=0.35), level.name


@pytest.mark.soak
def test_levels_are_brisk_and_end_by_the_players_own_hand(compiled):
    found = pace.figures(pace.play_all(LEVELS, compiled, pace.PACE_SEEDS))
    assert found["tail"] <= 0.2
    assert found["gaps"] <= 0.2
    assert found["lightning"] <= 0.05
    assert 30 <= found["median"] <= 45


@pytest.mark.soak
def test_the_novice_meets_the_first_pars_in_most_games(compiled):
    first = LEVELS[: pace.NOVICE_LEVELS]
    for level, games in pace.play_all(first, compiled, pace.PACE_SEEDS, CampaignNovice).items():
        assert mean(game.trial.seconds <= level.par for game in games) > 0.5
