from dataclasses import replace
from itertools import pairwise

import pytest
from PIL import Image, ImageChops, ImageStat

from brickout.core.headings import PIXEL
from brickout.games.breakout import bricks, events
from brickout.games.breakout.level_round import empty_world
from brickout.games.breakout.paddle import new_paddles
from brickout.games.breakout.state import FULL_CHARGE
from brickout.levels.model import Grid, Level, WorldName, grid_of
from brickout.ui import theme
from brickout.ui.art.palettes import armour_tints, brick_colour
from brickout.ui.art.scenery import landscape_of
from brickout.ui.drawing.still import Still
from brickout.ui.rect import Rect
from brickout.ui.theme import SEAT_COLOURS
from tests.levels.samples import group
from tests.ui.driver import picture_drawn_by
from tests.ui.scenes.campaign.staging import clear, difference, give, level, picture_of, start

FUSE = ("*" * 14,) * 2 + ("." * 14,) * 2 + ("c",)


def changed(one, other):
    """The share of pixels that differ visibly."""
    grey = ImageChops.difference(one, other).convert("L")
    return ImageStat.Stat(grey.point(lambda by: by > 3)).mean[0]


def light_the_fuse(ui):
    play = start(ui, level(*FUSE))
    ui.tap("SPACE")
    play.game.state.world.balls.y[0] //= 2  # far from the paddle
    bricks.smash(play.game.round, 0, events.Cause.BALL)
    return play


@pytest.mark.parametrize("grid", [Grid(), Grid(21, 40, 20), Grid(84, 10, 10), Grid(41, 15, 13)])
def test_every_brick_is_drawn_in_its_cell_on_a_field_of_any_size(ui, grid):
    row = ("dg" + "." * 6 + "f" * grid.columns)[: grid.columns]
    cells = grid_of([row] * 10 + [""] * (grid.rows - 11) + [row], grid)
    play = start(ui, Level("", "", cells, grid=grid))
    play.game.state.clock = 1  # no banner
    scene = play.scene
    bricks.smash(play.game.round, grid.columns - 2, events.Cause.BALL)
    scene.mirror()
    shot, palette = ui.screenshot(), scene.wall.masonry.palette
    assert scene.field.overlap(theme.CANVAS) == scene.field
    assert scene.field.height == theme.CANVAS.height
    for cell in 0, 1, 4, grid.columns - 2, grid.columns - 1, grid.cells - 1:
        rect = scene.layout.cell_rect(cell)
        seen = shot.getpixel((rect.centre_x, rect.centre_y + 1))
        if char := scene.wall.shown.get(cell):
            assert seen == pytest.approx(brick_colour(char, palette)[:3], abs=30)
        else:
            assert max(seen) < 110


def test_each_seat_has_a_paddle_of_its_own_colour(ui):
    play = start(ui)
    state = play.game.state
    state.field = replace(state.field, seats=2)
    state.world = empty_world(state.field, state.world.rng)
    state.paddles = new_paddles(state.tuning, state.field)
    state.remaining = 0
    play.game.bind()
    play.scene.mirror()
    shot = ui.screenshot()
    for paddle, colour in zip(play.scene.paddles, SEAT_COLOURS, strict=True):
        end = paddle.x + 61, play.scene.layout.paddle_top + 9
        assert shot.getpixel(end) == pytest.approx(colour[:3], abs=20)


@pytest.mark.parametrize("world", WorldName)
def test_a_world_moves_while_the_ball_waits_unless_motion_is_reduced(ui, world):
    start(ui, level(world=world))
    ui.draw()
    before = ui.screenshot()
    ui.run(0.5)
    assert changed(before, ui.screenshot()) > 0.02
    ui.app.services.change_settings(reduced_motion=True)
    ui.run(0.1)
    before = ui.screenshot()
    ui.run(0.5)
    assert difference(before, ui.screenshot()) == 0


def test_a_landscape_appears_behind_a_game_that_is_paused_at_once(ui):
    landscape_of.cache_clear()
    ui.start("campaign", stage=11).pause()
    for _frame in range(20):  # each paints a piece at least
        ui.draw()
    assert landscape_of(WorldName.FOUNDRY).image


def test_a_landscape_is_finished_even_if_whoever_began_it_gave_up():
    def painter():
        yield from landscape.steps

    landscape_of.cache_clear()
    landscape, first = landscape_of(WorldName.NEBULA), painter()
    next(first)
    first.close()
    assert not landscape.image
    list(landscape.steps)
    assert landscape.image


def test_bands_slide_by_themselves_and_wrap_round(window):
    image, still = Image.new("RGB", (1280, 720), "blue"), Still()
    image.paste("red", (0, 0, 100, 720))
    bands = [(200, 0), (400, 300), (720, -50)]
    shot = picture_drawn_by(window, lambda on: still.draw_bands(on, image, theme.CANVAS, bands))
    red = [[x for x in (20, 80, 350, 1260) if shot.getpixel((x, y))[0]] for y in (199, 200, 400)]
    assert red == [[20, 80], [350], [20, 1260]]


def test_a_level_builds_itself_in_and_what_is_left_goes_with_its_last_brick(ui):
    scene = ui.start("campaign", stage=1).scene
    cell = scene.layout.cell_rect(min(scene.wall.shown)).inset(8)
    assert max(ImageStat.Stat(picture_of(ui, cell)).mean) < 80
    ui.run(1)
    assert max(ImageStat.Stat(picture_of(ui, cell)).mean) > 150
    scene.game.state.remaining = 0
    ui.run(0.1)
    assert not scene.wall.shown


def test_steering_shows_as_a_force_on_the_field_while_it_is_held(ui):
    ui.app.services.change_settings(reduced_motion=True)
    play = start(ui, level("c"))
    beside = Rect(play.scene.layout.court.x, 200, 200, 300)
    ui.tap("SPACE")
    ui.run(0.3)
    idle = picture_of(ui, beside)
    ui.app.dispatcher.press("S")
    ui.run(0.3)
    assert difference(idle, picture_of(ui, beside)) > 80
    ui.app.dispatcher.release("S")
    ui.run(0.4)
    assert difference(idle, picture_of(ui, beside)) < 10


def test_the_paddle_shows_the_charge_and_a_prompt_teaches_the_surge_until_it_goes(ui):
    play = start(ui, level(*["c" * 14] * 6))
    state, scene = play.game.state, play.scene
    core = Rect.around(scene.paddles[0].x, scene.layout.paddle_top + 10, 80, 4)
    ui.tap("SPACE")
    brightness = []
    for share in 0, 0.5, 1:
        state.charge = int(FULL_CHARGE * share)
        ui.run(0.2)
        brightness.append(ImageStat.Stat(picture_of(ui, core)).mean[0])
        assert ("Let the Surge go!" in ui.read()) == (share == 1)
    assert all(more > less + 50 for less, more in pairwise(brightness))
    assert ui.layout_faults() == []
    ui.tap("LSHIFT")
    ui.run(0.4)
    shot, sparks = ui.screenshot(), state.surge.sparks
    assert "Let the Surge go!" not in ui.read()
    assert sparks.count
    for x, y in list(zip(sparks.x, sparks.y, strict=True))[: sparks.count]:
        assert shot.crop(box_round(*scene.layout.at_units(x, y))).getextrema()[0][1] > 230
    assert min(shot.getpixel(scene.balls.places(play._pace.phase)[0])) > 220


def box_round(x, y):
    return round(x) - 5, round(y) - 5, round(x) + 5, round(y) + 5


def test_a_hit_stop_holds_a_chain_of_blasts_briefly_and_changes_no_result(open_app):
    frames, results = [], []
    for calm in True, False:
        ui = open_app()
        ui.app.services.change_settings(reduced_motion=calm)
        game, count = light_the_fuse(ui).game, 0
        while game.state.clock < 100:
            ui.run(1 / 240, 1 / 240)
            count += 1
        frames.append(count)
        results.append(game.trace())
        ui.app.quit()
    assert results[0] == results[1]
    assert 0.05 < (frames[1] - frames[0]) / 240 < 0.1


def test_a_long_chain_of_blasts_brightens_the_field_under_three_times_a_second(ui):
    court, levels = light_the_fuse(ui).scene.layout.court._replace(height=240), []
    for _frame in range(20):
        ui.run(0.05)
        levels.append(ImageStat.Stat(picture_of(ui, court).convert("L")).mean[0])
    rising = [after - before > 5 for before, after in pairwise(levels)]
    assert sum(now and not before for before, now in pairwise([False, *rising])) <= 3


def test_a_patch_of_armour_takes_the_colour_that_borders_it_most():
    picture = "eebb.c" "ebbg.." "eee..a" "....gb"  # fmt: skip
    assert armour_tints(picture, 6) == {2: "e", 3: "e", 7: "e", 8: "e", 17: "g", 23: "g"}


def test_a_large_patch_of_armour_that_one_plain_brick_touches_stays_steel():
    assert armour_tints("hcccc", 5) == {}


def test_moving_armour_is_tinted_too_and_glimmers_in_the_dark(ui):
    play = start(ui, level(groups=(group("gcg", at=(280, 200)),)))
    scene, state = play.scene, play.game.state
    cell, palette = state.field.cells + 1, scene.wall.masonry.palette
    assert scene.wall.masonry.colour(cell, "c") == brick_colour("c", palette, "g")
    give(play.game, "d")
    rect = scene.wall.rect_of(cell)
    state.world.balls.y[0] = 230 * PIXEL
    scene.mirror()
    assert picture_of(ui, rect._replace(height=4)).getextrema()[2][1] > 20
    bricks.smash(play.game.round, cell, events.Cause.BALL)
    for state.world.balls.count in 1, 0:  # sparks may still fly when no ball is left
        scene.mirror()
        assert picture_of(ui, Rect(rect.x + 4, rect.y, 12, 4)).getextrema()[2][1] == 0


def test_a_world_ends_with_a_scene_that_names_the_next(ui):
    play = ui.start("campaign", stage=10)
    clear(ui)
    ui.run(1)
    ui.tap("ENTER")
    ui.run(2)
    assert "Meadow complete" in ui.read()
    assert "Next: Foundry" in ui.read()
    assert ui.layout_faults() == []
    ui.tap("ENTER")
    assert play.scene.guest


def test_a_level_s_first_frame_leaves_nothing_of_the_screen_before(ui):
    landscape_of.cache_clear()
    ui.start("campaign")
    with ui.canvas.frame():
        ui.canvas.fill(theme.CANVAS, theme.Colour(255, 0, 255))
    assert (255, 0, 255) not in {colour for _count, colour in ui.screenshot().getcolors(2**20)}
