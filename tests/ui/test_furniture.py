"""The block font, what a dialog hides, and what is let go between screens."""

import numpy as np
import pytest
from PIL import ImageChops

from brickout.ui import block_font, theme, typeset
from brickout.ui.backend.memory import KEPT_ATLAS, shrink_atlas
from brickout.ui.scenes.maze import pictures
from brickout.ui.scenes.sortie.landscape import Landscape
from tests.ui.driver import picture_drawn_by


def test_every_character_of_the_block_font_is_whole_and_unlike_the_others():
    assert {len(dots) for dots in block_font.DOTS.values()} == {35}
    assert len(set(block_font.DOTS.values())) == len(block_font.DOTS)


@pytest.mark.parametrize("font", [theme.Font.BRICKS, theme.Font.CONSOLE])
def test_a_line_that_the_block_font_cannot_spell_is_set_in_the_display_font(font):
    def picture(text, font):
        return typeset.render(text, font, 30)[0]

    assert picture("Stage 1", font) != picture("Stage 1", theme.Font.DISPLAY)
    assert picture("스테이지 1", font) == picture("스테이지 1", theme.Font.DISPLAY)


def test_no_prompt_of_the_campaign_is_drawn_behind_the_pause_menu(ui):
    scene = ui.start("campaign").scene

    def prompts():
        ui.draw()
        picture_drawn_by(ui.window, lambda canvas: scene.draw(canvas, 1))
        return [text for text, _place in ui.canvas.lines if "Launch" in text]

    ui.run(1)
    assert prompts()
    ui.tap("P")
    assert not prompts()


@pytest.mark.parametrize("name", ["maze", "fighter"])
def test_a_bonus_round_leaves_the_clock_to_its_host(ui, name):
    scene = ui.start(name).scene
    assert "TIME 0:" in ui.read()
    scene.hosted = True
    assert "0:" not in ui.read()


def test_sorties_map_looks_the_same_however_it_was_reached(window):
    flown, fresh = Landscape(window.ctx), Landscape(window.ctx)
    for scrolled in 0, 900:
        list(flown.prepare(scrolled))
    pictures = [
        picture_drawn_by(window, lambda canvas, each=each: each.draw(canvas, 1500))
        for each in (flown, fresh)
    ]
    assert pictures[0] == pictures[1]
    assert len(pictures[0].getcolors(2**24)) > 100


def test_a_grown_atlas_is_let_go_at_the_main_menu_and_art_is_still_drawn(ui):
    shrink_atlas(ui.window.ctx)  # earlier tests may have left more art than the next size holds
    ui.window.ctx.default_atlas.resize((2048, 2048))
    assert ui.window.ctx.default_atlas.size > KEPT_ATLAS
    ui.start("maze")
    before = ui.screenshot()
    maze, gem = ui.app.nav.screens.pop(), pictures.gem()
    ui.app.nav.needs_gc = True
    ui.window.listener.update(0)
    assert ui.window.ctx.default_atlas.size == KEPT_ATLAS
    assert pictures.gem() is not gem
    ui.app.nav.push(maze)
    # The renderer may round a filtered texel differently at another place in an atlas.
    assert np.asarray(ImageChops.difference(ui.screenshot(), before)).max() <= 1
