from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.effects import Temper
from brickout.games.breakout.events import LevelFinished
from brickout.games.campaign import CampaignBot
from brickout.games.endless import Endless
from brickout.games.endless.generator import FIGURES, generate
from brickout.games.players import play
from brickout.games.protocol import Setup
from brickout.levels.checker import check
from brickout.levels.kinds import BRICKS
from brickout.levels.model import rows_of

RUNS = [[generate(seed, number) for number in range(1, 23)] for seed in (1, 2, 3)]


def total(number, measure):
    """Over three levels of each run, from this one on."""
    return sum(measure(level) for run in RUNS for level in run[number - 1 : number + 2])


def test_every_level_is_mirrored_and_sound():
    for level in (level for run in RUNS for level in run):
        assert all(row == row[::-1] for row in rows_of(level.bricks))
        assert level.to_break >= 30
        assert not check(level)


def test_levels_follow_from_the_seed_and_no_two_are_alike():
    generate.cache_clear()
    assert generate(1, 5) == RUNS[0][4]
    assert len({level.identity for run in RUNS for level in run}) == 66
    assert len({level.name for level in RUNS[0][: len(FIGURES)]}) == len(FIGURES)


def test_later_levels_take_more_hits_and_hold_more_bad_capsules():
    def hits(level):
        return sum(BRICKS[char].hits for char in level.bricks if char != ".")

    def bad(level):
        return sum(CAPSULES[name].temper is Temper.BAD for name in level.all_bonuses)

    for measure in hits, bad:
        assert total(1, measure) < total(8, measure) < total(19, measure)


def test_a_run_goes_on_from_level_to_level_with_a_faster_ball(compiled):
    game = Endless.start(Setup(), compiled)
    first_speed = game.state.speed
    for _ in play(game, CampaignBot(game), 20_000):
        if any(isinstance(event, LevelFinished) for event in game.events):
            break
    game.step(CampaignBot(game).command())
    assert (game.state.stage, game.level) == (2, RUNS[0][1])
    assert game.state.speed > first_speed
