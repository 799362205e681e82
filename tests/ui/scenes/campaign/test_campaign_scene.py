from dataclasses import replace

import arcade
import pytest
from PIL import Image, ImageChops

from brickout.core.headings import PIXEL
from brickout.games.breakout import events
from brickout.games.breakout.bricks import brick_at
from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.launching import aimed_paths
from brickout.games.breakout.level_round import STANDARD_FIELD
from brickout.games.breakout.state import Offer
from brickout.games.catalogue import GAMES
from brickout.games.protocol import Setup
from brickout.levels.bundled import campaign_set
from brickout.levels.kinds import BRICKS, Bonuses
from brickout.levels.model import BONUS_ROUNDS, LevelSet, WorldName
from brickout.ui import theme
from brickout.ui.art import pieces
from brickout.ui.art.bricks import brick_texture
from brickout.ui.art.capsules import capsule_texture
from brickout.ui.drawing import sketch
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout import noises
from brickout.ui.scenes.breakout.hud import STAR_GAP
from brickout.ui.scenes.breakout.layout import Layout
from brickout.ui.scenes.campaign import CampaignScene
from brickout.ui.scenes.common.rate import RateLimiter
from brickout.ui.scenes.table import scene_for
from brickout.ui.screens.guide import GuideScreen
from brickout.ui.screens.play import start_game
from brickout.ui.sound import sounds
from tests.ui.scenes.campaign.staging import (
    ROW,
    clear,
    difference,
    give,
    level,
    picture_of,
    start,
    watch_bot,
)

layout = Layout(STANDARD_FIELD)
ROUND_PADDLE = Rect.around(layout.court.centre_x, layout.paddle_top + 5, 220, 70)
EVERY_KIND = level(ROW, "abcvxyz*!#@E", "..!...!...*", "xxyyaabbvv**dd")


def test_a_game_opens_on_a_banner_and_a_prompt_that_go_with_the_serve(ui):
    start_game(ui.app.nav, ui.app.services, GAMES["campaign"], Setup())
    hint = campaign_set().levels[0].hint
    assert not ui.play.card
    assert hint in ui.read()
    assert ui.read().count("Launch") == 2
    assert ui.layout_faults() == []
    ui.tap("SPACE")
    assert hint not in ui.read()
    assert ui.read().count("Launch") == 1  # on the bar alone


def test_mouse_keys_and_pad_move_the_paddle(ui):
    play = start(ui)
    paddle, before = play.game.state.paddle, play.scene.paddles[0].x
    assert play.captures_mouse
    play.slide(140, 0)
    ui.run(0.05)
    assert play.scene.paddles[0].x == pytest.approx(before + 140, abs=layout.scale)
    for key in "LEFT", "PAD_LEFT":
        before = paddle.x
        ui.app.dispatcher.press(key)
        ui.run(0.1)
        ui.app.dispatcher.release(key)
        assert paddle.x < before - 10 * PIXEL
    before, ui.app.services.input.sticks = paddle.x, {0: (1, 0)}
    ui.run(0.1)
    assert paddle.x > before + 10 * PIXEL


def test_the_bricks_on_show_are_those_of_the_state_in_play_and_after_a_restore(ui):
    play = watch_bot(ui, levels=LevelSet("Kinds", (EVERY_KIND,) * 9))
    game, first = play.game, play.game.snapshot()

    def visible():
        bricks = ((cell, brick_at(game.state, cell)) for cell in range(game.state.field.cells))
        return {cell: brick.char for cell, brick in bricks if brick and brick.char != "v"}

    seen = set()
    for _ in range(200):
        ui.run(0.2)
        assert play.scene.wall.shown == visible()
        seen.update(visible().values())
    assert seen & set("FGHIJK")
    game.restore(first)
    play.scene.mirror()
    assert play.scene.wall.shown == visible()


def test_a_levels_textures_are_all_made_while_the_serve_waits(ui, monkeypatch):
    for cached in brick_texture, capsule_texture, pieces.ball:
        cached.cache_clear()
    generous = replace(EVERY_KIND, bonuses=Bonuses(dict.fromkeys(range(56), "random")))
    play = start(ui, generous)
    ui.run(1)  # at least one is made in each frame
    play.player = GAMES["campaign"].bot(play.game)
    monkeypatch.setattr(sketch, "texture_of", lambda image: pytest.fail("one was made in play"))
    while not play.game.over and play.game.state.ticks < 4000:
        ui.draw()
        ui.run(1)
    assert play.game.state.ticks > 1000


def test_each_effect_on_paddle_or_ball_looks_different(ui):
    ui.app.services.change_settings(reduced_motion=True)
    game = start(ui).game

    def look():
        picture = picture_of(ui, ROUND_PADDLE)
        picture.paste(0, (85, 50, 135, 70))  # the effect's icon, which would always differ
        return picture

    pictures = [look()]
    for char in "spf~w}{m*Wc":
        game.round.clear_effects()
        give(game, char)
        picture = look()
        assert min(difference(picture, other) for other in pictures) > 60, char
        pictures.append(picture)


def test_the_paddle_gives_under_the_ball_and_springs_back(ui):
    ui.app.services.change_settings(reduced_motion=True)
    scene = start(ui).scene
    tip = Rect(scene.paddles[0].x + 30, layout.paddle_top, 30, 14)
    resting = picture_of(ui, tip)
    scene.game.events[:] = [events.PaddleHit(0, 0, 0, 100, held=False, combo=0)]
    scene.react()
    assert difference(resting, picture_of(ui, tip)) > 60
    ui.run(1)
    assert difference(resting, picture_of(ui, tip)) < 4


def test_darkness_hides_the_bricks_and_not_the_ball(ui):
    play = start(ui)
    give(play.game, "d")
    assert picture_of(ui, layout.cell_rect(0).inset(3)).getextrema() == ((0, 0),) * 3
    assert min(ui.screenshot().getpixel(play.scene.balls.places(1)[0])) > 220


def test_the_aim_path_ends_where_the_ball_will_land(ui):
    ui.app.services.change_settings(reduced_motion=True)
    play = start(ui)
    target = Rect.around(*layout.at_units(*aimed_paths(play.game.round)[0][2]), 20, 20)
    marked = picture_of(ui, target)
    ui.tap(*"11111")
    assert difference(marked, picture_of(ui, target)) > 100


def test_every_running_effect_shows_under_the_paddle_and_its_bar_drains(ui):
    ui.app.services.change_settings(reduced_motion=True)
    game, row = start(ui).game, Rect(layout.court.x, layout.paddle_top + 38, layout.court.width, 6)
    give(game, "gswpdc~f*>}")
    for timer in game.state.running.values():
        full = picture_of(ui, row)
        timer.left //= 2
        assert difference(full, picture_of(ui, row)) > 100


def test_the_strip_shows_the_state(ui):
    state = start(ui, level(name="Hearth", par=95)).game.state
    state.score, state.combo, state.clock, state.lives = 123_456_789, 7, 120 * 61, 12
    ui.draw()
    strip = {text for text, rect in ui.canvas.lines if rect.centre_y < layout.beam.bottom}
    assert strip == {"1", "Hearth", "14", "123,456,789", "×3", "12", "1:01", "/ 1:35"}
    assert ui.layout_faults() == []


@pytest.mark.parametrize(("field", "value", "star"), [("clock", 10**6, 1), ("misses", 1, 2)])
def test_a_star_that_is_no_longer_at_stake_goes_hollow(ui, field, value, star):
    setattr(start(ui).game.state, field, value)
    shot, x = ui.screenshot(), layout.beam.right - 63
    golden = [shot.getpixel((x + STAR_GAP * each, 14))[0] > 200 for each in range(3)]
    assert golden == [each != star for each in range(3)]


def test_the_name_of_every_bundled_level_fits_the_strip(ui):
    play = ui.start("campaign")
    for stage, each in enumerate(campaign_set().levels, 1):
        play.game.state.stage, play.game.state.level = stage, each
        with ui.canvas.frame():
            play.scene.draw_hud(ui.canvas)
        assert ui.canvas.cut_short == []


def test_a_nameless_level_is_called_by_its_number_and_long_text_stays_on_the_stage(ui):
    start(ui, level(name=""), level(name="{wide} " * 28, hint="W" * 200))
    assert "LEVEL 1 OF 2 Level 1" in ui.read()
    clear(ui)
    ui.tap("ENTER")
    assert "{wide}" in ui.read()
    assert all(fault.startswith("cut short") for fault in ui.layout_faults())


def test_an_author_who_gives_no_hint_is_credited_before_the_serve(ui):
    start(ui, replace(level(), author="Zoë {0}"))
    assert "By Zoë {0}" in ui.read()


def test_a_set_that_is_called_campaign_keeps_its_authors_words(ui):
    ui.app.services.change_settings(language="ko")
    mine = LevelSet("Campaign", (level(name="Score", hint="Ready"),))
    scene = ui.start("campaign", levels=mine).scene
    assert (scene.captions.name, scene.captions.hint) == ("Score", "Ready")
    assert "CAMPAIGN" in ui.read()


def test_a_blast_that_raises_the_multiplier_twice_shows_only_the_last(ui):
    scene = start(ui).scene
    scene.game.events[:] = [
        events.BrickBroken(300, 10, 7, BRICKS["d"], events.Cause.BLAST, 100, 3 * n, n + 1, False)
        for n in (1, 2)
    ]
    scene.react()
    assert "×3" in ui.read()
    assert "×2" not in ui.read()


def test_breaking_bricks_sound_from_their_side_and_rise_with_the_combo(ui, heard):
    scene = start(ui).scene
    for combo, (x, cell) in enumerate(((20, 0), (300, 7), (540, 13)), 1):
        broken = events.BrickBroken(
            x, 10, cell, BRICKS["d"], events.Cause.BALL, 100, combo, 1, False
        )
        scene.game.events[:] = [broken]
        scene.react()
    pans, pitches = zip(*(rest for sound, *rest in heard if sound == sounds.BRICK), strict=True)
    assert pans[0] < -0.9 < pans[1] < 0.9 < pans[2]
    assert pitches == (0, 2, 4)


@pytest.mark.parametrize("calm", [False, True])
def test_a_blast_shakes_the_field_unless_motion_is_reduced(ui, calm):
    ui.app.services.change_settings(reduced_motion=calm)
    scene = start(ui).scene
    scene.game.events[:] = [events.Blast(20, 10, 0)]
    scene.react()
    assert any(scene.particles.offset) is not calm
    ui.run(0.5)
    assert not any(scene.particles.offset)


def test_a_ration_lets_a_few_through_at_once_and_then_keeps_to_its_rate():
    ration = RateLimiter(3, 10)
    assert sum(ration.allows(0) for _ in range(50)) == 3
    assert sum(ration.allows(tick / 100) for tick in range(1, 101)) == 10


def test_the_colour_blind_palette_applies_at_once(ui):
    start(ui, level("f", world=WorldName.FOUNDRY))
    face = layout.cell_rect(0)
    ui.app.services.change_settings(colour_blind=True)
    colour = ui.screenshot().getpixel((face.centre_x + 12, face.centre_y))
    assert colour == pytest.approx(theme.COLOUR_BLIND_HUES.green[:3], abs=16)


def test_the_offer_to_skip_names_its_keys_and_they_work(ui):
    game = start(ui, level(), level(name="Next")).game
    assert "Skip level" not in ui.read()
    game.state.offer = Offer.IMPOSSIBLE
    assert "Some bricks are out of reach." in ui.read()
    assert ui.layout_faults() == []
    ui.tap("HOME")
    assert game.state.lives == game.state.tuning.lives - 1
    game.state.offer = Offer.STALLED
    ui.tap("TAB")
    ui.run(1)
    assert not ui.play.card
    assert "Next" in ui.read()


@pytest.mark.parametrize(
    ("misses", "title", "stars"), [(0, "Perfect!", 3), (1, "Level cleared", 2)]
)
def test_the_stars_of_a_cleared_level_land_one_by_one(ui, heard, misses, title, stars):
    start(ui, level(), level()).game.state.misses = misses
    clear(ui)
    assert ui.play.card.title == title

    def lit():
        places = [ui.place_of(rule) for rule in ("Every brick", "Within par", "No life lost")]
        shot = ui.screenshot()
        return sum(shot.getpixel((x, y - 64))[0] > 200 for x, y in places)

    ui.run(0.3)
    assert lit() == 1
    ui.run(1)
    assert lit() == stars
    assert len({tone.start for tone in heard[-1][0]}) == stars
    assert ui.layout_faults() == []
    ui.tap("ENTER")
    assert (ui.play.game.state.stage, ui.play.card) == (2, None)


def test_the_last_level_ends_in_victory(ui, heard):
    start(ui)
    clear(ui)
    ui.tap("ENTER")
    ui.run(0.5)
    assert "Victory" in ui.read()
    assert heard[-1][0] == noises.VICTORY
    assert ui.layout_faults() == []


@pytest.mark.parametrize(
    ("name", "title"), [("campaign", "Game over"), ("endless", "You reached level 4")]
)
def test_the_last_ball_ends_the_game(ui, name, title):
    play = ui.start(name, stage=4)
    assert play.music.piece == play.game.level.world
    play.game.state.lives, play.game.state.world.balls.count = 1, 0
    ui.run(1)
    assert play.card.title == title
    assert ui.layout_faults() == []


@pytest.mark.parametrize("name", BONUS_ROUNDS)
def test_a_bonus_round_is_played_in_its_own_scene_with_its_own_keys(ui, name):
    play = start(ui, level(bonus_round=name), level(name="Afterwards"))
    clear(ui)
    ui.tap("ENTER")
    assert play.card.title == GAMES[name].title
    assert play.card.keys
    ui.tap("ENTER", "PAD_UP")
    ui.run(1.5)
    guest = play.scene.guest.scene
    assert not play.game.bonus_round.state.ended
    assert play.scene.controls()[:-1] == guest.controls()
    assert (play.scene.pointer is None) == (guest.pointer is None)
    assert "Bonus round 0:44" in ui.read()

    resumed = type(play.game).from_snapshot(play.game.snapshot(), ui.app.services.core)
    assert type(scene_for(resumed, ui.app.services.scene_context()).guest.scene) is type(guest)

    ui.tap("TAB")
    ui.run(1)
    assert play.card.title == "Bonus round over"
    ui.tap("ENTER")
    assert "Afterwards" in ui.read()
    assert play.scene.guest is None


def test_rewinding_out_of_a_bonus_round_brings_the_level_back(ui):
    play = start(ui, level(bonus_round="pong"), level())
    before = play.game.snapshot()
    clear(ui)
    ui.tap("ENTER", "ENTER")
    play.game.restore(before)
    play.scene.mirror()
    assert ui.read().count("Launch") == 2
    assert len(play.scene.wall.shown) == len(ROW)


@pytest.mark.parametrize("in_bonus_round", [False, True])
def test_the_field_alone_keeps_to_its_place_in_a_scaled_view(ui, in_bonus_round):
    scene = start(ui, level(bonus_round="fighter"), level()).scene
    if in_bonus_round:
        clear(ui)
        ui.tap("ENTER", "ENTER")
    with ui.canvas.frame(), ui.canvas.view(400, 100, 0.5):
        scene.draw_field(ui.canvas, 1)
    shot = arcade.get_image().convert("RGB")
    blank = Image.new("RGB", shot.size, theme.BACKGROUND[:3])
    left, top, right, bottom = ImageChops.difference(shot, blank).getbbox()
    assert ui.canvas.lines == []
    assert (left, right) == (400 + scene.field.x / 2, 400 + scene.field.right / 2)
    assert 100 + scene.field.y / 2 <= top < bottom <= 100 + scene.field.bottom / 2


def test_the_guide_explains_every_brick_and_capsule(ui):
    guide, text = GuideScreen(ui.app.nav, ui.app.services), ""
    guide.pages = CampaignScene.guide(ui.app.services.scene_context())
    ui.app.nav.push(guide)
    for _page in guide.pages:
        assert ui.layout_faults() == []
        text += " ".join(line for line, _place in ui.canvas.lines)
        ui.tap("RIGHT")
    assert all(brick.family.description in text for brick in BRICKS.values())
    assert all(each.description in text for each in CAPSULES.values() if "points" not in each.name)
    assert "From 200 to 10,000" in text
