import pytest

from brickout.games.breakout.events import LevelStarted
from brickout.games.campaign import Campaign, CampaignBot
from brickout.games.campaign.bonus_round import BonusRoundEnded, BonusRoundStarted
from brickout.games.catalogue import GAMES
from brickout.games.command import IDLE, Button, Command, tap
from brickout.games.players import play
from brickout.games.protocol import Status
from brickout.levels.model import BONUS_ROUNDS
from tests.games.campaign.stage import SECOND, start, until
from tests.games.stepping import run
from tests.levels.samples import level

each_guest = pytest.mark.parametrize("name", BONUS_ROUNDS)


def in_round(name, *after, **options):
    game = start(level("E", bonus_round=name), *after, **options)
    assert until(game, BonusRoundStarted, 2).name == name
    return game


def test_the_guests_are_the_catalogues_bonus_games_and_the_campaign_can_drive_them():
    assert set(BONUS_ROUNDS) == {name for name, entry in GAMES.items() if entry.bonus}
    for name in BONUS_ROUNDS:
        assert GAMES[name].rules.tick_rate <= Campaign.tick_rate
        assert GAMES[name].rules.buttons in Campaign.buttons


@each_guest
def test_a_round_played_by_the_bot_adds_to_the_score_within_45_seconds(name):
    game = in_round(name, level("d"))
    bot, ticks = CampaignBot(game), game.state.ticks
    while not any(isinstance(event, BonusRoundEnded) for event in game.events):
        game.step(bot.command())
    assert game.state.ticks - ticks <= 45 * SECOND
    assert game.events[0].points == game.bonus_round.points == game.state.score
    assert 10_000 < game.state.score < 30_000
    assert run(game, 1) == [LevelStarted(2)]
    assert game.guest is game.bonus_round is None


@each_guest
def test_a_round_that_is_lost_costs_no_life_and_the_last_one_ends_the_game(name):
    game = in_round(name)
    run(game, 45 * SECOND + 1)
    assert (game.state.status, game.state.lives) == (Status.WON, 5)


def test_skip_ends_a_round_early():
    until(in_round("pong"), BonusRoundEnded, 1, tap(Button.SKIP))


@each_guest
def test_the_guest_runs_at_its_own_rate_and_misses_no_press_or_slide(name, monkeypatch):
    game = in_round(name)
    guest, got, stepped = game.guest, [], 0
    monkeypatch.setattr(guest, "tick", got.append)
    button = next(iter(guest.buttons))
    assert not game.bonus_round.guest_stepped
    for tick in range(SECOND):
        game.step(Command(pressed=button, slide=2) if tick % 7 == 0 and tick < 119 else IDLE)
        stepped += game.bonus_round.guest_stepped
        assert len(got) == stepped
        assert game.bonus_round.state.clock == (tick + 1) * guest.tick_rate % SECOND
    assert stepped == guest.tick_rate
    assert [command for command in got if command != IDLE] == [
        Command(pressed=button, slide=2)
    ] * 17
    assert game.bonus_round.state.left == 44 * SECOND


@each_guest
def test_a_snapshot_holds_the_guest_and_a_change_of_core_keeps_it(name, compiled, pure):
    game = in_round(name)
    bot, guest = CampaignBot(game), game.guest
    list(play(game, bot, 301))
    snapshot = game.snapshot()
    copy = Campaign.from_snapshot(snapshot, compiled)
    for tick, command in enumerate(play(game, bot, 600)):
        if tick == 101:
            copy.use_core(pure)
        copy.step(command)
    assert copy.guest.core is pure
    assert copy.digest() == game.digest()
    assert copy.guest.state.ticks == 901 * guest.tick_rate // SECOND
    game.restore(snapshot)
    assert game.guest is guest
    assert game.snapshot() == snapshot
