"""Cascade for two: passes multiply the points, and the run is harder to match."""

from brickout.games.cascade import Cascade, CascadeBot
from brickout.games.cascade.events import Picked
from brickout.games.players import fill_seats, play_together
from brickout.games.protocol import Setup


def test_each_pass_raises_what_a_brick_is_worth(compiled):
    game = Cascade.start(Setup(players=2), compiled)
    state, bots = game.state, fill_seats(game, CascadeBot)
    assert any(state.combo > game.round.stats.combo_step for _ in play_together(game, bots, 3000))
    before = state.score
    game.round.loot.credit("lead", 1, 100, 100)
    assert state.score - before == 3 * game.round.stats.brick_points


def test_each_seat_picks_its_own_perks(compiled):
    game = Cascade.start(Setup(players=2), compiled)
    pickers = set()
    for _ in play_together(game, fill_seats(game, CascadeBot), 6000):
        pickers |= {event.seat for event in game.events if isinstance(event, Picked)}
        if game.state.stage > 1:
            break
    assert pickers == {0, 1}


def test_two_players_have_narrower_paddles_and_meet_tougher_walls(compiled):
    games = [Cascade.start(Setup(players=players), compiled) for players in (1, 2)]
    for game in games:
        game.skip_to(6, {})
    one, two = (game.state for game in games)
    assert two.paddle.width < one.paddle.width
    assert games[1].round.stats.hole < games[0].round.stats.hole
