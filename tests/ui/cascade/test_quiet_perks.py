"""A perk that only changes a chance or a rate still has something of its own to show."""

import numpy as np
import pytest

from brickout.games.cascade.events import Swept
from brickout.games.cascade.table import Kind, Mode
from brickout.games.command import Button, tap
from brickout.ui.drawing.stamps import Stamps
from tests.ui.cascade.staging import lit_by, stage, step


def shower(screen, until):
    """Send sparks at the wall, and stop at the first of their ticks that meets a condition."""
    step(screen, tap(Button.FIRE))
    screen.game.round.swarm.add(Mode.SURGE, 400, 340, 300, 0, 30)
    for _tick in range(40):
        step(screen)
        for event in screen.game.events:
            if isinstance(event, Swept) and until(event):
                return event
    return None


def signs(ui, screen):
    scene = screen.scene
    return lit_by(ui, lambda canvas: scene.bursts.draw(canvas, scene.moment(), Stamps()))


def test_a_fork_marks_the_place_of_a_split_and_then_fades(ui):
    screen = stage(ui, 5, "split", seed=3)
    split = shower(screen, lambda swept: swept.split_at)
    x, y = screen.scene.layout.at_pixel(*split.split_at)
    screen.scene.update(0.15)
    lit = np.argwhere(signs(ui, screen))
    assert len(lit) > 100
    assert np.abs(lit - (y, x)).max() < 24
    screen.scene.update(0.3)
    assert not signs(ui, screen).any()


@pytest.mark.parametrize("perks", [(), ("poppers",)])
def test_sparks_leave_stars_only_with_poppers(ui, perks):
    screen = stage(ui, 5, *perks, seed=3)
    shower(screen, lambda swept: swept.splashes)
    screen.scene.update(0.15)
    assert (signs(ui, screen).sum() > 300) == bool(perks)


@pytest.mark.parametrize("kind", [Kind.BRICK, Kind.BURNING])
def test_flashpoint_throws_a_fireball_only_from_a_burning_brick(ui, monkeypatch, kind):
    screen, fireballs = stage(ui, 5, "flashpoint", seed=3), []
    monkeypatch.setattr(screen.scene.feedback.fires, "light", lambda *ball: fireballs.append(ball))
    screen.game.round.wall.kind[:] = kind
    assert shower(screen, lambda swept: swept.broken)
    assert bool(fireballs) == (kind is Kind.BURNING)


def flames(ui, *perks):
    """Give the height and the width over which one burning brick lights the screen in a second."""
    screen = stage(ui, 5, *perks, seed=3)
    wall, view = screen.game.round.wall, screen.scene.wall
    wall.strength[20, 50], wall.kind[20, 50] = 9, Kind.BURNING
    lit = False
    for time in np.arange(0, 1, 0.13):
        view.catch_up(time, False)
        lit |= lit_by(ui, view.draw_debris)
    return np.ptp(np.argwhere(lit), axis=0)


def test_wind_blows_across_a_fire_and_white_heat_makes_it_leap(ui):
    height, width = flames(ui)
    assert flames(ui, "wind")[1] > 5 * width
    assert flames(ui, "white_heat")[0] > height


@pytest.mark.parametrize("perks", [(), ("lucky_strike",)])
def test_a_gem_is_set_in_gold_only_with_lucky_strike(ui, perks):
    screen = stage(ui, 1, *perks, seed=3)
    screen.game.round.drop("gem", 200, 400)
    x, y = map(round, screen.scene.layout.at_pixel(200, 400))
    around = np.array(ui.screenshot())[y - 24 : y + 24, x - 24 : x + 24]
    gold = np.count_nonzero((around[..., 0] > 200) & (around[..., 2] < 120))
    assert gold > 200 if perks else gold == 0
