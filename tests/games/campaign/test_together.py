"""The rules of a campaign for two: passing, a bonus round each, and bots that share the work."""

from collections import Counter
from dataclasses import replace

import pytest

from brickout.core.headings import PIXEL
from brickout.games.breakout.events import PaddleHit, Passed
from brickout.games.breakout.passing import last_seat
from brickout.games.breakout.stats import SECOND
from brickout.games.campaign import Campaign, CampaignBot
from brickout.games.campaign.bonus_round import GUESTS, BonusRoundEnded
from brickout.games.command import IDLE, Button, Command, tap
from brickout.games.players import IdlePlayer, fill_seats, play_together
from brickout.games.protocol import Setup, SnapshotError, Status, decode, encode
from brickout.levels.model import LevelSet
from tests.games.campaign.tactics import Halves, play_level
from tests.games.stepping import only
from tests.levels.samples import level


def served(core):
    """A game for two in which the first seat has just served, with a combo of four."""
    game = Campaign.start(Setup(players=2), core)
    game.step(tap(Button.FIRE), IDLE)
    game.state.combo = 4
    return game


def land_on(game, x):
    balls = game.state.world.balls
    balls.x[0], balls.y[0], balls.heading[0] = x, 413 * PIXEL, 180
    game.step(IDLE, IDLE)
    [hit] = only(PaddleHit, game.events)
    return hit


def in_bonus_round(core, name):
    levels = LevelSet("Set", (replace(level("......d......."), bonus_round=name),))
    game = Campaign.start(Setup(levels=levels, players=2), core)
    any(game.guest for _ in play_together(game, fill_seats(game, CampaignBot), 60 * SECOND))
    return game


def test_a_pass_raises_the_combo_and_gives_the_ball_to_the_receiver(core):
    game = served(core)
    assert last_seat(game.state, 0) == 0
    land_on(game, game.state.paddles[1].x)
    assert [each.seat for each in only(Passed, game.events)] == [1]
    assert (game.state.combo, last_seat(game.state, 0)) == (7, 1)


def test_returning_ones_own_ball_ends_the_combo(core):
    game = served(core)
    assert land_on(game, game.state.paddles[0].x).combo == 4
    assert (game.state.combo, only(Passed, game.events)) == (0, [])


def test_where_paddles_overlap_the_one_that_is_due_takes_the_ball_and_aims_it(core):
    game = served(core)
    first, second = game.state.paddles
    game.step(IDLE, Command(slide=(first.x - second.x) // PIXEL + 60))
    between = first.x + 30 * PIXEL
    for seat, goes_right in (1, False), (0, True), (1, False):
        assert land_on(game, between).seat == seat
        assert (game.state.world.balls.heading[0] < 180) == goes_right


def test_where_paddles_overlap_the_one_that_catches_gets_the_ball(core):
    game = served(core)
    first, second = game.state.paddles
    game.step(tap(Button.CATCH), Command(slide=(first.x - second.x) // PIXEL))
    assert land_on(game, first.x).seat == 0
    assert [paddle.holding for paddle in game.state.paddles] == [True, False]


def test_passing_scores_more_than_taking_half_the_field_each():
    def total(**team):
        return sum((play_level(n, n, **team) for n in (2, 3, 4)), Counter())

    passing, halves = total(), total(team=Halves)
    assert passing["cleared"] == halves["cleared"] == 3
    assert passing["score"] > halves["score"]
    assert abs(passing["returns by 1"] - passing["returns by 2"]) < passing["passes"] / 3


def test_the_bot_saves_the_balls_that_an_idle_partner_lets_fall(compiled):
    game = served(compiled)
    partners = [IdlePlayer(game), CampaignBot(game, seat=1)]
    list(play_together(game, partners, 12 * SECOND))
    assert game.state.misses == 0
    assert game.state.remaining < game.state.to_break


@pytest.mark.parametrize("name", GUESTS)
def test_each_seat_plays_its_own_copy_of_a_bonus_round_and_both_are_paid(compiled, name):
    game = in_bonus_round(compiled, name)
    first, second = game.bonus_rounds
    assert first.guest.digest() == second.guest.digest()
    list(play_together(game, [IdlePlayer(game), CampaignBot(game, seat=1)], 4 * SECOND))
    assert first.guest.digest() != second.guest.digest()
    assert Campaign.from_snapshot(game.snapshot(), compiled).digest() == game.digest()
    first.guest.state.score, second.guest.state.score = 2, 3
    game.step(IDLE, tap(Button.SKIP))
    assert only(BonusRoundEnded, game.events)[0].points == first.points + second.points > 0


def test_a_bonus_round_goes_on_while_either_player_is_in_it(compiled):
    game = in_bonus_round(compiled, "pong")
    for each, ended in zip(game.bonus_rounds, (False, True), strict=True):
        each.guest.state.status = Status.LOST
        game.step(IDLE, IDLE)
        assert bool(only(BonusRoundEnded, game.events)) == ended


def test_a_snapshot_with_a_bonus_round_for_only_one_of_two_is_refused(compiled):
    game = in_bonus_round(compiled, "maze")
    game.snapshot()
    with pytest.raises(SnapshotError):
        game.restore(encode(replace(game.state, bonus_rounds=game.state.bonus_rounds[:1])))


def test_a_snapshot_that_is_refused_for_the_second_guest_leaves_the_first_as_it_was(compiled):
    game = in_bonus_round(compiled, "maze")
    earlier = decode(game.snapshot(), game.state_type)
    earlier.bonus_rounds[1].snapshot = b"?"
    list(play_together(game, fill_seats(game, CampaignBot), SECOND))
    before = game.digest()
    with pytest.raises(SnapshotError):
        game.restore(encode(earlier))
    assert game.digest() == before


@pytest.mark.soak
def test_two_bots_clear_the_campaign(compiled):
    game = Campaign.start(Setup(players=2), compiled)
    stars = [
        result.stars
        for _ in play_together(game, fill_seats(game, CampaignBot), 3600 * SECOND)
        for result in game.cleared_levels()
    ]
    assert (game.state.status, len(stars)) == (Status.WON, game.last_stage)
