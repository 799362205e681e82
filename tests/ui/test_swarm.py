from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from brickout.core.headings import PIXEL
from brickout.core.world import GONE, Balls
from brickout.games.storm.field import FIELD as STORM_FIELD
from brickout.ui import theme
from brickout.ui.drawing import swarm
from brickout.ui.drawing.mosaic import Mosaic
from brickout.ui.drawing.swarm import Look, Swarm
from brickout.ui.offscreen.surface import Offscreen
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour
from tests.ui.driver import picture_drawn_by

FIELD = replace(
    STORM_FIELD, width=400, height=300, columns=10, rows=4, cell_width=30, cell_height=12,
    paddle_top=280,
)  # fmt: skip
RED, GREEN, GROUND = Colour(255, 0, 0), Colour(0, 255, 0), Colour(0, 0, 30)
LOOK = Look((RED, GREEN))
COUNTS = [2, 200, 12_000, swarm.MOST_SPARKS + 2]
PLACES = (100, 200), (300, 250)


def two_clouds(count):
    """Half of the balls, of mode 0, lie within five pixels of one place, and half of another."""
    balls, random = Balls.empty(count), np.random.default_rng(0)
    balls.count = count
    modes = np.asarray(balls.mode)[:] = np.arange(count) % 2
    for column, middles in zip((balls.x, balls.y), np.transpose(PLACES), strict=True):
        np.asarray(column)[:] = (middles[modes] + random.uniform(-5, 5, count)) * PIXEL
    return balls


def mosaic_of(strength, **options):
    return Mosaic(FIELD, np.full((FIELD.cells, 3), 200, np.uint8), strength, **options)


def pixels_of(window, draw, scale=1):
    def framed(canvas):
        canvas.fill(theme.CANVAS, GROUND)
        with canvas.view(0, 0, scale):
            draw(canvas)

    return np.asarray(picture_drawn_by(window, framed)).astype(int)


@pytest.mark.parametrize("scale", [0.5, 1, 1.7])
@pytest.mark.parametrize(("count", "over_mosaic"), [(200, False), *((n, True) for n in COUNTS)])
def test_balls_shine_where_they_are_in_their_modes_colour(window, count, over_mosaic, scale):
    over = mosaic_of(bytearray(FIELD.cells), background=GROUND) if over_mosaic else None
    painter, balls = Swarm(FIELD.width, FIELD.height), two_clouds(count)
    pixels = pixels_of(window, lambda canvas: painter.draw(canvas, balls, LOOK, over=over), scale)
    for mode, (x, y) in enumerate(PLACES):
        x, y, reach = round(x * scale), round(y * scale), round(12 * scale)
        near = pixels[y - reach : y + reach, x - reach : x + reach]
        assert near[..., :2].max() > 150
        assert count > swarm.MOST_SPARKS or near[..., mode].sum() > near[..., 1 - mode].sum()
    assert (pixels[: int(120 * scale)] == GROUND[:3]).all()


@pytest.mark.parametrize("count", COUNTS)
def test_balls_on_the_fields_very_edges_are_drawn(window, count):
    balls = two_clouds(count)
    corners = np.arange(min(count, 100)) % 2 * PIXEL
    np.asarray(balls.x)[:100], np.asarray(balls.y)[:100] = corners * 400, corners * 300
    np.asarray(balls.heading)[:] = np.arange(count) % 360
    over = mosaic_of(bytearray(FIELD.cells))
    pixels = pixels_of(window, lambda canvas: Swarm(400, 300).draw(canvas, balls, LOOK, over=over))
    assert pixels[0, 0].max() > 100
    assert pixels[299, 399].max() > 100


def test_a_ball_is_drawn_part_way_through_its_tick_and_not_once_it_is_gone(window):
    balls = Balls.empty(2)
    balls.add(200 * PIXEL, 100 * PIXEL, 90, 60 * PIXEL)
    balls.add(200 * PIXEL, 200 * PIXEL, 90, 0, status=GONE)
    pixels = pixels_of(window, lambda canvas: Swarm(400, 300).draw(canvas, balls, LOOK, 0.5))
    assert (pixels[100, 170] == 255).all()
    assert (pixels[100:201:100, 200] == GROUND[:3]).all()


def test_a_tail_reaches_back_no_further_than_the_last_bounce(window):
    painter, balls = Swarm(400, 300), Balls.empty(1)
    balls.add(0, 100 * PIXEL, 90, PIXEL)

    def behind(x, heading, by):
        balls.x[0], balls.heading[0] = x * PIXEL, heading
        return pixels_of(window, lambda canvas: painter.draw(canvas, balls, LOOK))[100, x + by, 0]

    assert [behind(100, 90, -22), behind(200, 90, -22) > 50, behind(195, 270, 22)] == [0, True, 0]


def test_a_mosaic_shows_its_background_between_bricks_and_where_they_broke(window):
    strength = bytearray([1] * FIELD.cells)
    mosaic = mosaic_of(strength, background=Image.new("RGB", (8, 6), (0, 90, 0)), gap=1)
    row = pixels_of(window, mosaic.draw)[25]
    assert row[[19, 20, 48, 49, 50], 0].tolist() == [0, 200, 200, 0, 200]
    strength[0] = 0
    mosaic.follow(strength, 0, calm=False)
    assert pixels_of(window, mosaic.draw)[25, 30, 0] == 200  # an ember
    mosaic.follow(strength, 1, calm=False)
    assert pixels_of(window, mosaic.draw)[25, 30].tolist() == [0, 90, 0]


def test_a_mosaic_keeps_inside_the_views_clip(window):
    def draw(canvas):
        with canvas.view(0, 0, clip=Rect(30, 30, 50, 20)):
            mosaic_of(bytearray([1] * FIELD.cells)).draw(canvas)

    rows, columns = np.nonzero(pixels_of(window, draw)[..., 0])
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (30, 49, 30, 79)


@pytest.mark.parametrize("over_mosaic", [False, True])
def test_a_swarm_is_the_right_way_up_in_a_texture_too(window, over_mosaic):
    over = mosaic_of(bytearray(FIELD.cells)) if over_mosaic else None
    target = Offscreen(1280)
    with target.frame() as canvas:
        Swarm(400, 300).draw(canvas, two_clouds(COUNTS[2]), LOOK, over=over)
    red = target.pixels() >> 16 & 255
    assert (red[200, 100], red[100, 100] < 30) == (255, True)
