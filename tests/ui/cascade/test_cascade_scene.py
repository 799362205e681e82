import math

import numpy as np
import pytest

from brickout.core.headings import PIXEL
from brickout.games.breakout.state import FULL_CHARGE, Missile, Phase
from brickout.games.cascade import CascadeBot
from brickout.games.cascade.events import PerkActed
from brickout.games.cascade.perks import FUSIONS, PERKS
from brickout.games.cascade.rules import PICK_BUTTONS
from brickout.games.cascade.table import Mode
from brickout.games.cascade.tuning import PULSE
from brickout.games.command import IDLE, Button, tap
from brickout.games.protocol import Setup
from brickout.i18n import _
from brickout.levels.boss import Harm
from brickout.ui.art.perks import GLYPHS
from brickout.ui.scenes.cascade import cards
from brickout.ui.scenes.cascade.scene import COURT
from brickout.ui.scenes.cascade.sounds import NOTES, VOICES
from brickout.ui.scenes.cascade.wall import WallView
from brickout.ui.screens.cascade.play import CASCADE, CascadeScreen
from brickout.ui.sound.music import Piece
from tests.ui.cascade.staging import clear_round, stage, step
from tests.ui.driver import picture_drawn_by


def test_every_perk_has_a_glyph_and_a_sound_of_its_own():
    assert GLYPHS.keys() == PERKS.keys()
    assert len(set(GLYPHS.values())) == len(PERKS)
    heard = {(VOICES[perk.family], NOTES[name]) for name, perk in PERKS.items()}
    assert len(heard) == len(PERKS)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_card_fits_at_its_last_rank(ui, language):
    ui.app.services.change_settings(language=language, reduced_motion=True)
    screen, names = stage(ui, 9), list(PERKS)
    clear_round(screen)
    state = screen.game.state
    for first in range(0, len(names), 4):
        state.offers = names[first : first + 4]
        state.perks = {name: PERKS[name].ranks - 1 or 1 for name in names}
        for name in state.offers:
            if PERKS[name].ranks == 1:
                del state.perks[name]
        assert ui.layout_faults() == []


def test_a_card_gives_the_numbers_before_and_after():
    one, two = PERKS["firecracker"].values[:2]
    assert cards.numbers_of(PERKS["firecracker"], 1, 2, 1) == f"Blast size: {one} → {two}"
    assert cards.numbers_of(PERKS["firecracker"], 0, 1, 1) == f"Blast size: {one}"
    assert cards.numbers_of(PERKS["trampoline"], 1, 2, 1) == "Seconds: 0.5 → 0.9"


@pytest.mark.parametrize(
    "keys", [("RIGHT", "ENTER"), ("RIGHT", "SPACE"), ("PAD_RIGHT", "PAD_A"), ("2",), ()]
)
def test_the_second_card_is_picked_by_keys_pad_or_mouse(ui, keys):
    screen = stage(ui, 1)
    clear_round(screen)
    wanted, place = screen.game.state.offers[1], cards.places_of(len(screen.game.state.offers))[1]
    ui.run(1)
    ui.tap(*keys) if keys else ui.click_at(place.centre_x, place.centre_y)
    assert screen.game.state.perks == {wanted: 1}


def test_a_click_beside_the_cards_picks_nothing(ui):
    screen = stage(ui, 1)
    clear_round(screen)
    ui.run(1)
    ui.click_at(640, 60)
    assert screen.game.state.perks == {}


@pytest.mark.parametrize("key", ["SPACE", "PAD_A", "MOUSE_LEFT", "1"])
def test_hammering_picks_nothing_until_it_stops(ui, key):
    screen = stage(ui, 1)
    clear_round(screen)
    ui.app.dispatcher.point(ui.canvas, cards.places_of(4)[0].centre_x, 400)
    for _press in range(12):
        ui.tap(key)
        ui.run(0.25)
    assert screen.game.state.perks == {}
    ui.run(0.5)
    ui.tap(key)
    assert len(screen.game.state.perks) == 1


def test_a_fusion_stops_play_to_show_itself_and_takes_no_key_meanwhile(ui):
    fusion = next(iter(FUSIONS.values()))
    screen = stage(ui, 1, *fusion.parents)
    clear_round(screen)
    ui.run(1)
    ui.tap(f"{screen.game.state.offers.index(fusion.name) + 1}")
    ticks = screen.game.state.ticks
    ui.run(1.5)
    ui.tap("1")
    assert _(fusion.description) in ui.read()
    assert screen.game.state.ticks == ticks
    ui.run(1.5)
    assert screen.game.state.ticks > ticks
    assert screen.game.state.perks.keys() == {fusion.name, *fusion.parents}


def test_a_perk_is_named_beside_the_place_where_it_acts(ui):
    screen = stage(ui, 1, "fountain")
    screen.scene.powers.answer(PerkActed(300, 400, "fountain"), screen.scene.moment())
    assert 80 < math.dist(ui.place_of("Fountain"), (COURT.x + 300, COURT.y + 400)) < 200


def test_the_lead_ball_is_the_one_white_disc_in_a_flood(ui):
    screen = stage(ui, 9)
    step(screen, tap(Button.FIRE))
    for x in range(20, 1248, 50):
        screen.game.round.swarm.add(Mode.SURGE, x, 450, 200, 0, 180)
    for _tick in range(12):
        step(screen)
    assert screen.game.state.sparks.count > 4000
    white = np.array(ui.screenshot())[360:590].min(axis=2) > 200
    squares = np.lib.stride_tricks.sliding_window_view(white, (10, 10)).all(axis=(2, 3))
    x, y = screen.scene.balls.places(1)[0]
    assert squares.any()
    assert np.abs(np.argwhere(squares) - (y - 365, x - 5)).max() < 16


@pytest.mark.parametrize("number", [2, 6, 10])
def test_a_wall_that_crept_and_burnt_looks_as_if_it_were_painted_afresh(ui, number):
    screen = stage(ui, number, "torch", "lance", "hairline")
    game, scene, bot = screen.game, screen.scene, CascadeBot(screen.game)
    for tick in range(240):
        step(screen, bot.command())
        if tick % 80 == 0:
            game.round.move_wall(2)
            scene.wall.catch_up(0, True)
            picture_drawn_by(ui.window, scene.wall.draw)
    assert game.state.remaining < game.state.laid
    pictures = []
    for wall in scene.wall, WallView(game, scene.hues, 0):
        wall.catch_up(0, True)
        pictures.append(picture_drawn_by(ui.window, wall.draw).tobytes())
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize(
    ("number", "piece"),
    [(1, Piece.TRICKLE), (4, Piece.BOSS), (5, Piece.TORRENT), (11, Piece.AVALANCHE)],
)
def test_each_act_and_boss_has_its_music(ui, number, piece):
    assert stage(ui, number).scene.music.piece is piece


@pytest.mark.parametrize("number", [3, 12])
def test_a_build_of_every_perk_is_drawn(ui, number):
    screen = stage(ui, number, *PERKS)
    bot = CascadeBot(screen.game)
    for tick in range(180):
        step(screen, bot.command())
        if screen.game.state.phase is Phase.FINISHED:
            break
        if tick % 30 == 0:
            ui.draw()
    assert screen.game.state.phase is not Phase.SERVE
    assert screen.scene.powers.acted.keys() == screen.game.state.acts.keys()


def test_a_new_wall_looks_the_same_on_every_tier(ui):
    pictures = []
    for tier in 1, 10:
        screen = stage(ui, 2, tier=tier)
        pictures.append(picture_drawn_by(ui.window, screen.scene.wall.draw).tobytes())
        screen.leave()
    assert pictures[0] == pictures[1]


def test_two_players_pick_in_turn_and_their_pause_menu_fits(ui):
    setup = Setup(players=2, tier=2)
    ui.app.nav.push(screen := CascadeScreen.new(ui.app.nav, ui.app.services, CASCADE, setup))
    state = screen.game.state
    screen.session.step(tap(Button.FIRE), IDLE)
    state.remaining = 0
    while state.phase is not Phase.PICKING:
        screen.session.step(IDLE, IDLE)
        screen.scene.react()
    assert "Player 1 picks" in ui.read()
    screen.session.step(tap(PICK_BUTTONS[0]), IDLE)
    assert "Player 2 picks" in ui.read()
    screen.pause()
    assert ui.layout_faults() == []


def test_a_boss_s_missile_moves_as_far_in_each_tick_of_a_pulse(ui, monkeypatch):
    screen, heights = stage(ui, 4), []
    step(screen, tap(Button.FIRE))
    screen.game.state.arena.fight.missiles.append(Missile(400, 100, 400, 0, Harm.NARROW, age=12))
    stamps = screen.scene.duel._view._missiles
    monkeypatch.setattr(stamps, "put", lambda _texture, _x, y, *_look: heights.append(y))
    for _tick in range(2 * PULSE):
        step(screen)
        picture_drawn_by(ui.window, lambda canvas: screen.scene.draw(canvas, 1))
    assert np.diff(heights) == pytest.approx([heights[1] - heights[0]] * (2 * PULSE - 1))
    assert heights[1] > heights[0]


def test_the_banner_says_how_much_tougher_a_round_is(ui):
    screen = stage(ui, 2)
    screen.game.state.toughness = 135
    ui.run(1)
    assert "35% TOUGHER" in ui.read()


def test_a_prompt_over_the_paddle_does_not_hide_the_lead_ball(ui):
    screen = stage(ui, 2)
    state = screen.game.state
    step(screen, tap(Button.FIRE))
    state.charge = FULL_CHARGE
    x, y = map(round, ui.place_of("Let the Surge go!"))
    state.world.balls.x[0], state.world.balls.y[0] = (x - 16) * PIXEL, (y - 32) * PIXEL
    screen.scene.mirror()
    assert screen.scene.balls.places(1) == [(x, y)]
    assert np.array(ui.screenshot())[y - 4 : y + 4, x - 4 : x + 4].min() > 200
