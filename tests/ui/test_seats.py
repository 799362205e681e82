"""Two players: taking seats, whose keys are whose, and what is kept of their games."""

from dataclasses import replace

import pytest
from pyglet.math import Vec2

from brickout.core.headings import PIXEL
from brickout.games.campaign import CampaignBot
from brickout.games.catalogue import GAMES
from brickout.games.players import fill_seats
from brickout.games.protocol import Setup
from brickout.levels.model import LevelSet
from brickout.storage.records import Party
from brickout.ui.screens.play import start_game
from brickout.ui.screens.seats import SeatsScreen
from brickout.ui.screens.viewer import TakeOverScreen, Viewer, watch
from tests.levels.samples import level
from tests.ui.test_pads import FakePad, plug  # noqa: F401


def ask_for_two(ui, **setup):
    start_game(ui.app.nav, ui.app.services, GAMES["campaign"], Setup(players=2, **setup))
    assert isinstance(ui.screen, SeatsScreen)


def seat(ui, *keys, **setup):
    ask_for_two(ui, **setup)
    ui.tap(*keys)
    ui.choose("Start")
    return ui.play.game.state


def seat_pads(ui, *pads):
    ask_for_two(ui)
    for pad in *pads, pads[0]:
        pad.send("button_press", "a")
        pad.send("button_release", "a")
    return ui.play.game.state


def moves(ui, act):
    """Which way each paddle goes in a tenth of a second: -1, 0 or 1."""
    paddles = ui.play.game.state.paddles
    before = [paddle.x for paddle in paddles]
    act()
    ui.run(0.1)
    ui.app.services.input.release_all()
    return [(now.x > x) - (now.x < x) for now, x in zip(paddles, before, strict=True)]


def holding(ui, *keys):
    return moves(ui, lambda: [ui.app.dispatcher.press(key) for key in keys])


def test_each_half_of_the_keyboard_moves_its_own_paddle_and_launches_its_own_ball(ui):
    state = seat(ui, "ENTER", "SPACE")
    assert holding(ui, "A", "RIGHT") == [1, -1]
    assert holding(ui, "J") == [0, 0]
    ui.tap("SPACE")
    assert state.phase == "serve"
    ui.tap("ENTER")
    assert state.phase == "rally"


def test_beside_the_mouse_a_player_has_the_keys_that_they_always_had(ui):
    ui.app.services.change_settings(keys={"left": ("Z",)})
    seat(ui, "SPACE", "MOUSE_LEFT")
    assert holding(ui, "Z") == [-1, 0]
    assert moves(ui, lambda: ui.play.slide(40, 0)) == [0, 1]


def test_a_half_is_rebound_by_itself_and_never_takes_the_other_players_key(ui):
    ask_for_two(ui)
    ui.tap("SPACE", "ENTER")
    ui.choose("Keys on the left")
    ui.choose("Left")
    ui.tap("RIGHT", "P")
    assert "That key cannot be used" in ui.read()
    ui.tap("D", "ESCAPE")
    settings = ui.app.services.settings.values
    assert (settings.left_keys, settings.keys) == ({"left": ("D",), "right": ("A",)}, {})
    ui.choose("Start")
    assert holding(ui, "D", "RIGHT") == [-1, 1]


def test_a_released_binding_of_rewind_to_space_leaves_it_to_the_left_player(ui):
    ui.app.services.change_settings(keys={"rewind": ("SPACE",), "fire": ("K",)})
    state = seat(ui, "SPACE", "ENTER")
    ui.run(0.2)
    holding(ui, "SPACE")
    assert (state.phase, ui.play.session.rewound) == ("rally", False)
    holding(ui, "BACKSPACE")
    assert ui.play.session.rewound


def test_each_pad_has_its_own_seat_and_a_third_has_none(ui, plug):  # noqa: F811
    spare, second, first = pads = [FakePad() for _ in range(3)]
    plug(pads)
    seat_pads(ui, first, second)

    def push():
        first.send("stick_motion", "leftstick", Vec2(-0.5, 0))
        second.send("dpad_motion", Vec2(1, 0))
        first.send("dpad_motion", Vec2(0, 0))  # lets go of nothing on the other pad

    assert moves(ui, push) == [-1, 1]
    assert moves(ui, lambda: spare.send("stick_motion", "leftstick", Vec2(1, 0))) == [0, 0]


def test_unplugged_pads_pause_the_game_and_get_their_own_seats_back(ui, plug):  # noqa: F811
    pads = [FakePad(guid="red"), FakePad(guid="blue")]
    manager = plug(pads)
    seat_pads(ui, *pads)
    for pad in pads:
        manager.dispatch_event("on_disconnect", pad)
    assert "Player 1's pad is unplugged" in ui.read()
    red, blue = FakePad(guid="red"), FakePad(guid="blue")
    manager.dispatch_event("on_connect", red)
    assert "Player 1's" not in ui.read()
    assert "Player 2's" in ui.read()
    manager.dispatch_event("on_connect", blue)
    blue.send("button_press", "start")
    assert moves(ui, lambda: red.send("dpad_motion", Vec2(1, 0))) == [1, 0]


def test_seats_can_be_changed_from_the_pause_menu(ui):
    seat(ui, "SPACE", "ENTER")
    ui.tap("P")
    ui.choose("Change seats")
    ui.choose("Free the seats")
    ui.tap("ENTER", "SPACE", "ENTER")
    ui.choose("Resume")
    assert holding(ui, "LEFT") == [-1, 0]


def test_a_paddle_ducks_where_it_would_hide_the_one_with_the_ball(ui):
    first, second = seat(ui, "SPACE", "ENTER").paddles
    second.x = first.x
    ui.run(0.5)
    assert [round(paddle.ducked) for paddle in ui.play.scene.paddles] == [0, 1]


def test_the_main_menu_pictures_a_saved_game_for_two(ui):
    seat(ui, "SPACE", "ENTER")
    ui.tap("SPACE")
    ui.play.leave()
    ui.tap(*["UP"] * 9)
    ui.run_until(lambda: (demo := ui.screen.demo) and demo.scene and demo.game.seats == 2)
    ui.run(0.5)
    assert "Two players" in ui.read()


def test_a_game_for_one_after_a_game_for_two_has_all_its_keys_again(ui):
    seat(ui, "SPACE", "ENTER")
    ui.play.leave()
    ui.start("campaign")
    assert holding(ui, "J") == [-1]


def test_alone_as_two_and_with_the_bot_each_keep_a_save_of_their_own(ui):
    def serve_and_leave():
        ui.tap("SPACE")
        ui.run(0.2)
        ui.play.leave()

    ui.start("campaign")
    serve_and_leave()
    ask_for_two(ui)
    ui.click("The bot takes the second seat")
    serve_and_leave()
    seat(ui, "SPACE", "ENTER")
    serve_and_leave()
    assert {saved.party for saved in ui.app.services.profile.saves()} == set(Party)
    ui.choose("Continue")
    assert "Campaign · With the bot" in ui.read()


def test_the_bot_plays_the_second_seat_and_leaves_every_device_to_the_person(ui):
    ask_for_two(ui, stage=2)
    ui.choose("The bot takes the second seat")
    assert holding(ui, "J")[0] == -1
    assert moves(ui, lambda: ui.play.slide(40, 0))[0] == 1
    ui.run(3)
    assert ui.play.game.state.phase == "rally"  # it had the serve


@pytest.mark.parametrize("name", ["pong", "fighter"])
def test_in_a_bonus_round_the_mouse_plays_its_own_seats_field(ui, name):
    levels = LevelSet("Set", (replace(level("......d......."), bonus_round=name),))
    seat(ui, "SPACE", "MOUSE_LEFT", levels=levels)
    game, scene = ui.play.game, ui.play.scene
    bots = [CampaignBot(game, seat=each) for each in (0, 1)]
    while not game.guest:
        ui.play.session.step(*(bot.command() for bot in bots))
        scene.react()
    scene.cards.clear()
    places = {
        "pong": lambda guest: guest.paddle // PIXEL,
        "fighter": lambda guest: guest.state.ship,
    }
    before = places[name](game.guest)
    ui.play.slide(0, 40) if scene.pointer else ui.play.point(1240, 400)
    ui.run(0.3)
    first, second = (places[name](each.guest) for each in game.bonus_rounds)
    assert first == before < second
    assert "Player 2" in ui.read()
    assert ui.layout_faults() == []


def test_a_strangers_replay_for_two_is_watched_and_taken_over_beside_the_bot(ui):
    seat(ui, "SPACE", "ENTER", stage=2)
    ui.run(0.5)
    replay = ui.play.session.replay()
    ui.play.leave()
    watch(ui.app.nav, ui.app.services, replay)
    ui.run_until(lambda: isinstance(ui.screen, Viewer))
    assert "Two players" in ui.read()
    assert "Race its ghost" not in ui.read()
    ui.tap("ENTER")
    ui.run_until(lambda: "Resume" in ui.read())
    ui.choose("Resume")
    assert isinstance(ui.screen, TakeOverScreen)
    for _frame in range(30):
        ui.app.update(0.1)
        if ui.screen.game.state.phase == "rally":
            break
    assert ui.screen.game.state.phase == "rally"  # the bot had the serve


def test_in_cascade_only_the_seat_whose_turn_it_is_picks_a_perk(ui):
    start_game(ui.app.nav, ui.app.services, GAMES["cascade"], Setup(players=2))
    ui.tap("SPACE", "ENTER", "ENTER")
    play, state = ui.play, ui.play.game.state
    bots = fill_seats(play.game, GAMES["cascade"].bot)
    while not state.offers:
        play.session.step(*(bot.command() for bot in bots))
        play.scene.react()
    for picker, (own, other) in enumerate([("SPACE", "ENTER"), ("ENTER", "SPACE")]):
        ui.run(3)
        ranks = sum(state.perks.values())
        ui.tap(other)
        ui.run(1)
        assert (state.pickers[0], sum(state.perks.values())) == (picker, ranks)
        assert ui.layout_faults() == []
        ui.tap(own)
        ui.run(0.1)
        assert sum(state.perks.values()) == ranks + 1


def test_cascade_for_two_is_drawn_and_heard_once_its_walls_are_tougher(ui):
    start_game(ui.app.nav, ui.app.services, GAMES["cascade"], Setup(players=2))
    ui.tap("SPACE", "ENTER", "ENTER")
    ui.play.game.skip_to(3, {})
    ui.play.scene.mirror()
    assert ui.play.music
    assert ui.layout_faults() == []
