import math
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.effects import Temper
from brickout.levels.kinds import BRICKS, COLOURS, PLAIN
from brickout.levels.model import BLANK, ROTATING_WORLDS, Level, WorldName, grid_of
from brickout.ui import theme
from brickout.ui.art.bricks import brick_texture
from brickout.ui.art.capsules import capsule_texture
from brickout.ui.art.palettes import brick_colour, brick_name, palette_of, world_of
from brickout.ui.art.scenery import landscape_of, shaded
from brickout.ui.art.thumbnail import draw_thumbnail
from brickout.ui.drawing.still import Still
from brickout.ui.rect import Rect
from tests.ui.driver import picture_drawn_by

EMPTY_LEVEL = Level("", "", BLANK)


def unlike(one, other):
    """The share of pixels that differ clearly."""
    return ImageStat.Stat(ImageChops.difference(one, other).point(lambda by: by > 40)).mean[0]


def marks(texture):
    """Light and shade alone: no hue, and the same mean brightness for all."""
    grey = texture.image.convert("L")
    mean = ImageStat.Stat(grey).mean[0]
    return grey.point(lambda value: value - mean + 128)


def test_every_kind_and_every_degree_of_damage_shows_without_colour():
    pictures = {char: marks(brick_texture(char, palette_of())) for char in "fFabcvxyz*!#@E"}
    for one, other in combinations(pictures, 2):
        assert unlike(pictures[one], pictures[other]) > 0.02, (one, other)


def test_every_brick_has_a_name_of_its_own():
    assert len(set(map(brick_name, BRICKS))) == len(BRICKS)


@pytest.mark.parametrize("world", WorldName)
def test_a_world_shades_the_plain_colours_and_never_swaps_them(world):
    for char, name in PLAIN.items():
        shade = brick_colour(char, palette_of(world))[:3]
        assert min(COLOURS, key=lambda each: math.dist(COLOURS[each], shade)) == name


@pytest.mark.parametrize("world", WorldName)
def test_scenery_behind_the_field_is_dim_enough_for_the_ball_to_stand_out(world):
    landscape = landscape_of(world)
    list(landscape.steps)
    assert shaded(landscape.image).convert("L").reduce(8).getextrema()[1] < 128


def test_a_set_that_names_no_world_goes_round_all_four():
    assert {world_of(EMPTY_LEVEL, stage) for stage in range(1, 21)} == set(ROTATING_WORLDS)


def test_capsules_have_the_outline_of_their_temper_and_an_icon_of_their_own():
    outlines = {temper: set() for temper in Temper}
    for char, bonus in CAPSULES.items():
        outlines[bonus.temper].add(capsule_texture(char).image.getchannel("A").tobytes())
    assert [len(each) for each in outlines.values()] == [1, 1, 1]
    assert len(set.union(*outlines.values())) == 3
    icons = {char: capsule_texture(char).image.convert("L") for char in CAPSULES}
    for one, other in combinations(icons, 2):
        assert unlike(icons[one], icons[other]) > 0.01, (one, other)


def test_a_thumbnail_has_each_brick_in_its_place(window):
    level = Level("", "", grid_of(["dd" + "." * 11 + "g"]), world=WorldName.REEF)
    shot = picture_drawn_by(
        window, lambda canvas: draw_thumbnail(canvas, level, Rect(0, 0, 560, 360))
    )
    palette = palette_of(WorldName.REEF)
    expected = {
        40: palette.hues.red,
        75: palette.hues.red,
        280: palette.sky,
        524: palette.hues.blue,
    }
    assert {x: shot.getpixel((x, 20)) for x in expected} == {x: c[:3] for x, c in expected.items()}


def test_a_thumbnail_tints_armour_as_the_level_does(window):
    level = Level("", "", grid_of(["dbd.b"]), world=WorldName.REEF)
    shot = picture_drawn_by(
        window, lambda canvas: draw_thumbnail(canvas, level, Rect(0, 0, 560, 360))
    )
    colours = [brick_colour("b", palette_of(WorldName.REEF), tint)[:3] for tint in ("d", "")]
    assert [shot.getpixel((x, 20)) for x in (75, 185)] == colours


def test_a_still_is_upright_and_follows_the_view_and_its_clip(window):
    image, still = Image.new("RGB", (200, 100), "red"), Still()
    image.paste("blue", (0, 50, 200, 100))
    image.paste("lime", (0, 0, 40, 50))

    def draw(canvas):
        with canvas.view(100, 200, 2, clip=Rect(140, 0, 300, 380)):
            still.draw(canvas, image, Rect(0, 0, 200, 100))

    shot = picture_drawn_by(window, draw)
    outside = theme.BACKGROUND[:3]
    assert [shot.getpixel((x, 210)) for x in (139, 140, 190, 439, 440)] == [
        outside, (0, 255, 0), (255, 0, 0), (255, 0, 0), outside,
    ]  # fmt: skip
    assert [shot.getpixel((300, y)) for y in (199, 200, 379, 380)] == [
        outside, (255, 0, 0), (0, 0, 255), outside,
    ]  # fmt: skip
