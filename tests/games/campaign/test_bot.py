import pytest

from brickout.games.breakout.bot import LevelBot
from brickout.games.breakout.events import CapsuleCaught, LevelFinished
from brickout.games.breakout.level_round import STANDARD_FIELD
from brickout.games.breakout.state import FULL_CHARGE, Phase
from brickout.games.campaign import Campaign, CampaignBot
from brickout.games.campaign.bonus_round import BonusRoundEnded
from brickout.games.campaign.bot import EXPERT, HUMAN
from brickout.games.campaign.trial import play_level, propose_par
from brickout.games.command import Button
from brickout.games.endless.generator import generate
from brickout.games.players import play
from brickout.games.protocol import Difficulty, Setup, Status
from brickout.levels.bundled import CAMPAIGN_WORLDS, campaign_set
from brickout.levels.formats import read_set
from brickout.levels.model import BONUS_ROUNDS
from tests.games.campaign.stage import SECOND, drop, only, rally, start
from tests.levels.samples import INSTALLED, level, needs_installed


def events_of(game, bot, ticks):
    return [event for _ in play(game, bot, ticks) for event in game.events]


@pytest.mark.parametrize("skill", [EXPERT, HUMAN])
def test_the_bot_moves_at_a_plausible_speed_and_presses_what_it_holds(skill):
    game, held = start(generate(1, 6)), Button.NONE
    for command in play(game, CampaignBot(game, skill), 30 * SECOND):
        assert abs(command.slide) * SECOND < 1000
        assert command.held & ~held in command.pressed
        held = command.held
    assert game.state.remaining < game.state.to_break // 2 + 20


def test_the_bot_aims_at_a_lone_brick(compiled):
    lone = level("E.E E.E EdE . . . ..........d")
    assert all(play_level(lone, compiled, seed=seed).seconds < 20 for seed in range(5))


def test_the_bot_runs_for_a_good_capsule_and_away_from_a_bad_one():
    game = rally()
    drop(game, "l", 480, 330)
    drop(game, "-", 280, 290)
    caught = only(CapsuleCaught, events_of(game, CampaignBot(game), 2 * SECOND))
    assert [each.effect.name for each in caught] == ["extra_life"]


def test_the_bot_uses_an_energy_ball_to_get_through_a_wall(compiled):
    vault = level("dddd " + "#" * 14 + " . ......d", ". . . ......m")
    assert play_level(vault, compiled).cleared


def test_the_bot_skips_an_impossible_level_but_a_trial_does_not(compiled):
    sealed = level("dE E")
    game = start(sealed)
    (result,) = only(LevelFinished, events_of(game, CampaignBot(game), 5))
    assert not result.cleared
    trial = play_level(sealed, compiled)
    assert (trial.cleared, trial.remaining, propose_par(sealed, compiled)) == (False, 1, None)


def test_a_trial_tells_the_time_and_where_the_ball_went_on_either_core(compiled, pure):
    small = level(". . ..dddd")
    trial = play_level(small, compiled, track=True)
    assert trial == play_level(small, pure, track=True)
    assert trial.cleared
    assert len(trial.track) == pytest.approx(trial.ticks / 6, abs=20)
    assert all(
        0 < x < STANDARD_FIELD.width and 0 < y < STANDARD_FIELD.height for x, y in trial.track
    )
    assert not play_level(small, compiled, time_limit=1).cleared


@pytest.mark.parametrize("axis", "xy")
def test_a_trial_tells_of_a_ball_that_is_out_of_the_field_for_one_tick(compiled, monkeypatch, axis):
    assert play_level(level("d"), compiled, time_limit=1).in_field
    step = Campaign.step

    def stray(game, command):
        places = getattr(game.state.world.balls, axis)
        places[0] = abs(places[0])
        step(game, command)
        places[0] *= -1 if game.state.ticks == 80 else 1

    monkeypatch.setattr(Campaign, "step", stray)
    assert not play_level(level("d"), compiled, time_limit=1).in_field


def test_the_handicapped_bot_is_slower_and_proposes_a_par_that_can_be_beaten(compiled):
    first = generate(1, 1)
    par = propose_par(first, compiled)
    assert par % 5 == 0
    assert sum(play_level(first, compiled, seed=seed).seconds for seed in (1, 2, 3)) < 3 * par


def test_the_bundled_campaign_has_five_worlds_that_each_end_with_a_bonus_round():
    levels = campaign_set().levels
    assert Campaign.stage_count(Setup()) == 50
    assert [each.world for each in levels] == [
        world for world in CAMPAIGN_WORLDS for _ in range(10)
    ]
    rounds = {n: each.bonus_round for n, each in enumerate(levels, 1) if each.bonus_round}
    assert rounds == dict(zip((10, 20, 30, 40, 50), (*BONUS_ROUNDS, "pong"), strict=True))


def play_on_both(setup, compiled, pure, ticks):
    fast, slow = (Campaign.start(setup, core) for core in (compiled, pure))
    events = []
    for command in play(fast, CampaignBot(fast), ticks):
        slow.step(command)
        assert slow.events == fast.events
        events += only(LevelFinished | BonusRoundEnded, fast.events)
    assert slow.digest() == fast.digest()
    return fast, events


@pytest.mark.parametrize("stage", [7, 16, 28, 37, 42])
def test_the_cores_agree_in_each_world(compiled, pure, stage):
    game, _events = play_on_both(Setup(stage=stage), compiled, pure, 25 * SECOND)
    assert game.state.score > 0


@pytest.mark.soak
@pytest.mark.parametrize("difficulty", Difficulty)
def test_the_cores_agree_on_the_whole_campaign(compiled, pure, difficulty):
    game, events = play_on_both(Setup(difficulty=difficulty), compiled, pure, 3 * 3600 * SECOND)
    assert game.state.status is Status.WON
    assert (len(only(LevelFinished, events)), len(only(BonusRoundEnded, events))) == (50, 5)


@needs_installed
@pytest.mark.parametrize(
    ("every", "seconds"), [(170, 15), pytest.param(7, 300, marks=pytest.mark.soak)]
)
def test_other_peoples_levels_play_with_every_ball_in_the_field_and_in_no_brick(every, seconds):
    levels = [each for path in sorted(INSTALLED.iterdir()) for each in read_set(path).levels]
    for each in levels[::every]:
        game = start(each)
        world, balls = game.state.world, game.state.world.balls
        for _ in play(game, CampaignBot(game), seconds * SECOND):
            for x, y in zip(balls.x[: balls.count], balls.y, strict=False):
                assert world.radius <= x <= world.width - world.radius
                assert world.radius <= y <= world.height
                row, column = y // world.bricks.cell_height, x // world.bricks.cell_width
                assert row >= world.bricks.rows or not world.bricks.strength[row * 14 + column]


def test_the_bot_lets_the_surge_go_though_it_begins_to_aim_in_the_same_tick(compiled):
    game = start(campaign_set().levels[0], core=compiled)
    bot = LevelBot(game.round, HUMAN)
    game.state.charge, game.state.phase = FULL_CHARGE, Phase.RALLY
    bot._launch, bot._surge = (game.state.paddle.x, 40, SECOND), (game.state.paddle.x, 0)
    for _ in range(5):
        game.step(bot.command(game.round))
    assert game.state.surges == 1
