import gc
import sys

import arcade
import numpy as np
import pytest

from brickout.bench.frame_loop import bare_sprites, draw_bare
from brickout.ui import installed_fonts, theme, typeset
from brickout.ui.backend.memory import Atlas
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.sketch import Sketch, sprite_of
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.installed_fonts import face_with
from brickout.ui.rect import Rect
from brickout.ui.scenes.common.lights import Light, Lights
from brickout.ui.theme import Colour
from tests.ui.driver import picture_drawn_by

RED, BLUE = Colour(255, 0, 0), Colour(0, 0, 255)


def test_y_runs_down_for_boxes_fills_and_textures(window):
    flag = Sketch(20, 20).box(Rect(0, 0, 20, 10), RED).box(Rect(0, 10, 20, 10), BLUE).texture()

    def draw(canvas):
        canvas.fill(Rect(0, 0, 50, 50), BLUE)
        canvas.box(Rect(10, 10, 20, 20), RED)
        canvas.picture(flag, Rect(100, 0, 40, 40))

    image = picture_drawn_by(window, draw)
    seen = [image.getpixel(place) for place in ((10, 10), (29, 29), (30, 30), (120, 5), (120, 35))]
    assert seen == [RED[:3], RED[:3], BLUE[:3], RED[:3], BLUE[:3]]


def test_the_benchmarks_bare_list_draws_all_its_bricks_in_place_whatever_came_before(window):
    sprites, stamps = arcade.SpriteList(), Stamps()
    sprites.append(sprite_of(dot := Sketch(8, 8).disc(4, 4, 4, RED).texture()))
    for _first_and_later in range(2):
        with window.surface.frame(), window.surface.view(300, 40, 0.5, Rect(0, 0, 600, 400)):
            window.surface.sprites(sprites)
            stamps.put(dot, 0, 0)
            stamps.draw(window.surface, as_light=True)
        draw_bare(window, bare_sprites())
        image = arcade.get_image().convert("RGB")
        assert image.getbbox() == (42, 74, 1238, 430)
        assert np.asarray(image).any(axis=2).sum() == 300 * 56 * 20


def test_a_picture_with_empty_margins_is_drawn_in_its_place_even_as_the_atlas_grows(
    window, monkeypatch
):
    monkeypatch.setattr(window.ctx, "_atlas", Atlas((256, 256), ctx=window.ctx))
    corner = Sketch(100, 60).box(Rect(10, 40, 30, 10), RED).texture()
    large, stamps = Sketch(200, 200).disc(100, 100, 90, BLUE).texture(), Stamps()

    def draw(canvas):
        canvas.fill(theme.CANVAS, theme.BLACK)
        stamps.put(corner, 50, 30)
        stamps.put(large, 600, 300)
        stamps.draw(canvas)

    red, _green, blue = picture_drawn_by(window, draw).split()
    assert red.getbbox() == (10, 40, 40, 50)
    assert red.histogram()[255] == 300
    assert blue.getpixel((600, 300)) == 255


def test_a_light_too_large_for_a_frames_allowance_still_shines(window):
    lights = Lights()
    lights.add(Light(640, 360, 260, RED, start=0))
    image = picture_drawn_by(window, lambda canvas: lights.draw(canvas, 0.01))
    assert image.getpixel((640, 360))[0] > 200


def test_a_view_moves_scales_and_clips_drawing_and_clicks_alike(window):
    def draw(canvas):
        with canvas.view(100, 200, 2, clip=Rect(0, 0, 150, 720)):
            canvas.box(Rect(10, 10, 100, 10), RED)
            canvas.clickable(Rect(10, 10, 100, 10), print)

    image = picture_drawn_by(window, draw)
    for place, inside in {
        (121, 221): True,
        (149, 239): True,
        (151, 230): False,
        (118, 230): False,
    }.items():
        assert (image.getpixel(place) == RED[:3]) is inside
        assert bool(window.surface.region_at(*place)) is inside


@pytest.mark.parametrize("text", ["one two three " * 9, "x" * 300, "가나다라 " * 30])
def test_wrapped_lines_fit_and_lose_nothing(text):
    lines = typeset.wrap(text, theme.BODY, 300)
    assert all(typeset.width_of(line, theme.BODY) <= 300 for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_a_name_stays_one_line_of_plain_text():
    assert typeset.one_line("<b>a\n\x0e{b}", theme.BODY, 500) == "<b>a  {b}"
    assert typeset.one_line("long " * 10_000, theme.BODY, 100).endswith("…")


def test_ten_thousand_scores_leave_memory_level_and_text_whole(window):
    def draw_scores(scores):
        with window.surface.frame():
            for score in scores:
                window.surface.text(f"{score:,}", 40, 40, theme.HEADING)
                window.surface.lines.clear()
        gc.collect()

    def sample(canvas):
        canvas.text("Score", 40, 40, theme.HEADING)

    before = picture_drawn_by(window, sample)
    draw_scores(range(10_000, 15_000))
    halfway = sys.getallocatedblocks()
    draw_scores(range(20_000, 25_000))
    grown = sys.getallocatedblocks() - halfway
    assert grown < 5000  # under one object a score
    assert picture_drawn_by(window, sample) == before


@pytest.mark.parametrize(("one", "other"), [("山水", "天地"), ("שלום", "ברוך"), ("باب", "نور")])
def test_names_in_a_script_that_our_fonts_lack_are_drawn_from_an_installed_font(one, other):
    if not face_with(one[0]):
        pytest.skip("no installed font has this script")
    first, second = (typeset.render(f"Set {name} 1", theme.BODY.font, 20) for name in (one, other))
    assert first[0].tobytes() != second[0].tobytes()
    width = typeset.width_of(f"Set {one} 1", theme.BODY)
    assert first[0].width == pytest.approx(width, abs=5)


def test_a_script_that_no_font_has_is_drawn_as_boxes(monkeypatch):
    monkeypatch.setenv("PATH", "")  # so there is no fontconfig to ask, either
    monkeypatch.setattr(installed_fonts, "installed", installed_fonts.installed.__wrapped__)
    assert typeset.render("\U00010450", theme.BODY.font, 20)[0].getbbox()


def test_a_kept_drawing_is_repeated_until_its_key_or_its_view_changes(window):
    canvas, calls = Canvas(window), []

    def draw():
        calls.append(canvas.box(Rect(0, 0, 30, 30), RED))
        canvas.text("Kept", 40, 20)
        canvas.clickable(Rect(0, 0, 30, 30), draw)

    def frame(key, x=0):
        with canvas.frame(), canvas.view(x, 0):
            canvas.keep(key, draw)
        return arcade.get_image(), canvas.regions

    assert frame("one") == frame("one") != frame("one", 50)
    assert len(calls) == 2
    frame("two")
    assert len(calls) == 3


def test_a_large_fill_covers_exactly_its_part_of_the_view(window):
    def draw(canvas):
        canvas.fill(theme.CANVAS, theme.BLACK)
        canvas.box(Rect(100, 100, 50, 50), RED)
        with canvas.view(0, 0, clip=Rect(0, 0, 500, 720)):
            canvas.fill(Rect(90, 70, 600, 301), BLUE)

    red, _green, blue = picture_drawn_by(window, draw).split()
    assert (red.getbbox(), blue.getbbox()) == (None, (90, 70, 500, 371))
    assert blue.histogram()[255] == 410 * 301
