import math

import numpy as np
import pytest

from brickout.core.headings import PIXEL
from brickout.games.breakout.events import BossRoared
from brickout.games.breakout.state import FULL_CHARGE, Missile, Phase
from brickout.games.cascade import CascadeBot
from brickout.games.cascade.events import (
    BeamCut,
    BossTired,
    Crushed,
    Exploded,
    PerkActed,
    Picked,
    Rescued,
)
from brickout.games.cascade.perks import FUSIONS, PERKS
from brickout.games.cascade.rules import PICK_BUTTONS
from brickout.games.cascade.table import Mode
from brickout.games.cascade.tuning import HEIGHT, PULSE
from brickout.games.command import IDLE, Button, tap
from brickout.games.protocol import Setup
from brickout.i18n import _
from brickout.levels.boss import Harm
from brickout.ui.art.perks import GLYPHS, SMALL
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.scenes.cascade import cards, markings
from brickout.ui.scenes.cascade.pages import WHY_TOUGHER
from brickout.ui.scenes.cascade.powers import WIDEST_BEAM
from brickout.ui.scenes.cascade.scene import COURT
from brickout.ui.scenes.cascade.sounds import NOTES, VOICES
from brickout.ui.scenes.cascade.wall import WallView
from brickout.ui.screens.cascade.play import CASCADE, CascadeScreen
from brickout.ui.sound.music import Piece
from tests.ui.cascade.staging import clear_round, lit_by, stage, step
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
    ui.run(1)  # or no card has been dealt yet
    state = screen.game.state
    for first in range(0, len(names), 4):
        state.offers = names[first : first + 4]
        state.perks = {name: PERKS[name].ranks - 1 or 1 for name in names}
        for name in state.offers:
            if PERKS[name].ranks == 1:
                del state.perks[name]
        assert all(_(PERKS[name].title) in ui.read() for name in state.offers)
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


def act(screen, *events):
    """Show events that the rules did not make."""
    for event in events:
        screen.scene.answer(event, screen.scene.moment())


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(("lives", "news"), [(3, "Lives left: {lives}"), (2, "Last life")])
def test_a_lost_life_is_announced_clear_of_its_cause(ui, language, lives, news):
    ui.app.services.change_settings(language=language)
    screen = stage(ui, 1)
    step(screen, tap(Button.FIRE))
    screen.game.state.lives, screen.game.state.world.balls.count = lives, 0
    act(screen, Crushed())
    step(screen)
    assert _(news).format(lives=2) in ui.read()
    assert ui.layout_faults() == []


def test_a_collapse_is_announced_since_the_ball_vanishes(ui):
    screen = stage(ui, 1)
    step(screen, tap(Button.FIRE))
    screen.game.state.remaining = 0
    step(screen)
    assert "Wall cleared!" in ui.read()


@pytest.mark.parametrize(("number", "coming"), [(2, "Next: a wall"), (3, "Next: a boss")])
def test_a_pick_shows_the_lives_and_the_round_to_come(ui, number, coming):
    clear_round(stage(ui, number))
    assert all(words in ui.read() for words in (coming, f"Round {number + 1} of", "Lives left: 3"))


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_card_hints_at_a_fusion_without_naming_the_other_half(ui, language):
    ui.app.services.change_settings(language=language, reduced_motion=True)
    screen = stage(ui, 1)
    clear_round(screen)
    ui.run(1)
    screen.game.state.offers = ["lance", "twins", "magnet"]
    assert ui.read().count(_("Fuses with another perk")) == 1
    assert _("Drill") not in ui.read()
    assert ui.layout_faults() == []


def test_no_badge_shows_while_a_boss_gives_its_hint(ui):
    screen = stage(ui, 4, "fountain", "magnet")
    step(screen, tap(Button.FIRE))
    act(screen, PerkActed(500, 330, "fountain"))
    assert "Fountain" in ui.read()
    screen.game.round.duel.events.append(BossRoared(1))
    screen.scene.react()
    screen.scene.update(2)
    act(screen, PerkActed(500, 330, "magnet"))
    assert "Fountain" not in ui.read()
    assert "Magnet" not in ui.read()
    screen.scene.update(4)
    act(screen, PerkActed(500, 330, "magnet"))
    assert "Magnet" in ui.read()


def test_a_fusion_s_icon_leaves_the_name_on_its_badge_clear(ui, monkeypatch):
    screen, stamps, edges = stage(ui, 1, "hive"), Stamps(), []
    act(screen, PerkActed(300, 300, "hive"))
    monkeypatch.setattr(
        stamps, "put", lambda _icon, x, _y, _turn, size, _tint: edges.append(x + SMALL * size / 2)
    )
    for _frame in range(12):
        screen.scene.update(1 / 60)
        with ui.canvas.frame():
            screen.scene.powers.draw_badges(ui.canvas, screen.scene.moment(), stamps)
        assert edges[-1] < dict(ui.canvas.lines)["Hive"].x


def test_thundercloud_is_named_under_its_cloud_wherever_the_ball_is(ui):
    screen = stage(ui, 1, "thundercloud")
    act(screen, PerkActed(60, 500, "thundercloud"))
    assert math.dist(ui.place_of("Thundercloud"), (COURT.centre_x, COURT.y)) < 200


def test_a_rescue_names_its_perk_and_bursts_where_the_new_ball_rises(ui, monkeypatch):
    screen, rings = stage(ui, 1, "phoenix"), []
    monkeypatch.setattr(screen.scene.particles, "ring", lambda x, *_look: rings.append(x))
    act(screen, Rescued(40, HEIGHT, "phoenix"))
    assert rings == [screen.scene.paddles[0].x]
    assert "Phoenix saved the ball!" in ui.read()


def test_gems_caught_together_show_one_count_of_the_piggy_bank(ui):
    screen = stage(ui, 1, "piggy_bank")
    for screen.game.state.saved in 1, 2, 3:
        act(screen, PerkActed(200, 570, "piggy_bank"))
    assert ui.read().count("/ 50") == 1


def test_the_widest_beam_looks_wide(ui):
    screen = stage(ui, 1)
    act(screen, BeamCut(600, 570, "slingshot", (600, -330), 160))
    lit = lit_by(ui, lambda canvas: screen.scene.powers.draw(canvas, screen.scene.moment()))
    assert lit[300].sum() > 2 * WIDEST_BEAM


def test_the_lead_ball_has_its_ring_for_a_while_after_a_blast(ui):
    screen = stage(ui, 1)
    x, y = map(round, screen.scene.balls.places(1)[0])
    act(screen, Exploded(100, 100, "firecracker", 10))
    rings = []
    for seconds in 0.7, 2:
        screen.scene.update(seconds)
        rings.append(np.array(ui.screenshot())[y - 4, x - 20 : x - 15].min(axis=1).max() > 200)
    assert rings == [True, False]


def test_a_magnet_s_pull_shows_all_the_way_from_a_gem_to_the_paddle(ui):
    screen = stage(ui, 1, "magnet")
    screen.game.round.drop("gem", 600, 170)
    now = screen.scene.moment()
    lit = lit_by(ui, lambda canvas: markings.draw_by_paddle(canvas, now, 0, 600))
    assert all(lit[top : top + 100].any() for top in range(170, 570, 100))


def test_shepherd_s_funnel_is_bright_while_there_are_sparks(ui):
    screen = stage(ui, 1, "shepherd")
    screen.game.round.swarm.add(Mode.SURGE, 600, 450, 1, 0, 0)
    now = screen.scene.moment()
    assert lit_by(ui, lambda canvas: markings.draw_by_paddle(canvas, now, 0, 600)).sum() > 500


def test_flames_line_the_floor_only_while_phoenix_is_ready(ui):
    screen, counts = stage(ui, 1, "phoenix"), []
    now = screen.scene.moment()
    for screen.game.state.rested["phoenix"] in 0, 100:
        lit = lit_by(ui, lambda canvas: markings.draw_on_wall(canvas, now, Stamps()))
        counts.append(lit[HEIGHT - 30 : HEIGHT].sum())
    assert counts[0] > 8000
    assert counts[1] == 0


def test_news_lasts_long_enough_to_read_and_keeps_clear_of_a_boss_s_hint(ui):
    screen, news = stage(ui, 4), "The boss tires: your hits count double"
    step(screen, tap(Button.FIRE))
    arena = screen.game.state.arena
    arena.fight.phase = 1
    screen.game.round.duel.events.append(BossRoared(1))
    screen.scene.react()
    act(screen, BossTired())
    for seconds in 0, 1.5:
        screen.scene.update(seconds)
        assert news in ui.read()
        assert arena.level.boss.phases[1].hint in ui.read()
        assert ui.layout_faults() == []
    screen.scene.update(1)
    assert news not in ui.read()


def test_no_ball_shines_through_a_fusion(ui):
    screen = stage(ui, 2, "avalanche")
    x, y = map(round, screen.scene.balls.places(1)[0])
    act(screen, Picked(0, "avalanche", 1))
    assert max(ui.screenshot().getpixel((x, y))) < 100


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_banner_with_no_other_hint_says_why_its_round_is_tougher(ui, language):
    ui.app.services.change_settings(language=language)
    screen = stage(ui, 6)
    ui.run(1)
    assert _(WHY_TOUGHER) not in ui.read()
    screen.game.state.toughness = 135
    assert _(WHY_TOUGHER) in ui.read()
    assert ui.layout_faults() == []


def test_the_target_has_no_white_to_take_the_eye_from_the_lead_ball(ui):
    screen = stage(ui, 1, "bullseye")
    now = screen.scene.moment()
    picture = picture_drawn_by(
        ui.window, lambda canvas: markings.draw_on_wall(canvas, now, Stamps())
    )
    assert np.array(picture)[: HEIGHT - 100].max() > 200
    assert np.array(picture).min(axis=2).max() < 150


def test_the_wall_is_blamed_for_the_last_life_too(ui):
    screen = stage(ui, 1)
    step(screen, tap(Button.FIRE))
    screen.game.state.lives, screen.game.state.world.balls.count = 1, 0
    act(screen, Crushed())
    step(screen)
    assert screen.game.over
    assert "The wall got you" in ui.read()
