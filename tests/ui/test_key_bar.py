"""The key bar in play, and where the core is named."""

import pytest

from brickout.ui import theme

TOOLS = ("Compiled core", "Timing graph", "Switch core")


def has_bar(ui):
    return "Rewind (hold)" in ui.read()


@pytest.fixture
def played(ui):
    ui.start("classic")
    ui.tap("LEFT", "SPACE")
    ui.run(4)
    return ui


def test_the_bar_stays_until_its_keys_have_been_used(ui):
    ui.start("classic")
    ui.tap("LEFT")
    ui.run(10)
    assert has_bar(ui)


def test_the_bar_fades_once_used_and_comes_back_for_a_while_after_a_pause(played):
    assert not has_bar(played)
    played.tap("P", "P")
    assert has_bar(played)
    played.run(4)
    assert not has_bar(played)


def test_a_free_pointer_brings_the_bar_back_and_clicking_its_keys_keeps_it(played):
    played.app.dispatcher.point(played.canvas, 600, 500)
    played.click("←")
    played.run(4)
    assert has_bar(played)
    played.app.dispatcher.point(played.canvas, 600, 500)
    played.tap("LEFT")
    assert not has_bar(played)


def test_the_bar_lies_over_the_scene_and_leaves_nothing_behind(played):
    played.play.scene.draw_hud = lambda canvas: canvas.fill(theme.CANVAS, theme.GOOD)
    strip = played.screenshot().crop((0, theme.HINT_BAR.y, 1280, 720))
    assert [colour for _count, colour in strip.getcolors()] == [theme.GOOD[:3]]


@pytest.mark.parametrize("keys", [(), ("P",)])
def test_the_core_and_its_tools_are_named_in_play_only_behind_f3(ui, keys):
    ui.start("classic")
    ui.tap(*keys)
    assert not any(tool in ui.read() for tool in TOOLS)
    ui.tap("F3")
    assert all(tool in ui.read() for tool in TOOLS)


def test_the_pure_core_is_named_even_when_the_bar_has_faded(played):
    played.tap("F4")
    assert "Pure Python core" in played.read()
    assert not has_bar(played)
