"""The scenes at a world's end and at the victory, played on the open landscape under fireworks."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from brickout.games.campaign.rules import CampaignState
from brickout.i18n import _
from brickout.levels.bundled import CAMPAIGN_NAME, WORLD_TITLES
from brickout.levels.kinds import EMPTY
from brickout.levels.model import Level, WorldName
from brickout.ui.art.bricks import brick_texture
from brickout.ui.art.lights import RADIUS, flare_texture, glow_texture
from brickout.ui.art.palettes import palette_of, world_of
from brickout.ui.art.thumbnail import draw_thumbnail
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.drawing.streaks import draw_streaks
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import AnyScene
from brickout.ui.scenes.breakout import noises
from brickout.ui.scenes.breakout.wall import overshoot
from brickout.ui.scenes.campaign.cards import draw_heading, draw_stats, totals
from brickout.ui.theme import CANVAS, GOLD, WHITE
from brickout.ui.widgets.card import Card

BEGINS = 0.5  # seconds, by which the field has all but lifted away
ROCKET_GAP, CLIMB, BURST = 0.5, 0.6, 1.7  # seconds
STARS = 64  # to a rocket
PLATE = Rect.around(CANVAS.centre_x, 606, 680, 128)
CUP = (
    "..ehjhhhhhe..",
    "hhehjhhhhhehh",
    "h.ehjhdhhhe.h",
    "h.ehjdddhhe.h",
    ".hehjhdhhheh.",
    "...ehjhhhe...",
    "....ehhhe....",
    ".....ehe.....",
    ".....ehe.....",
    "....ehjhe....",
    "...ggggggg...",
)
CUP_BRICK = 26  # pixels each way
_WAYS = np.arange(STARS) * 2.4  # the golden angle spreads them evenly
_SPEEDS = np.sqrt(1 - (np.arange(STARS) / STARS) ** 2)


class Finales:
    """This makes the cards of the finales, and draws them."""

    def __init__(self, scene: AnyScene) -> None:
        self._scene = scene
        self._stamps = Stamps()

    def world(self, state: CampaignState, levels: Sequence[Level], coming: WorldName) -> Card:
        """Make the card on which a world's levels parade once more."""
        world = world_of(state.level, state.stage)
        return Card(
            _("{world} complete").format(world=_(WORLD_TITLES[world])),
            kicker=_(CAMPAIGN_NAME),
            text=_("Next: {world}").format(world=_(WORLD_TITLES[coming])),
            stats=totals(state),
            colour=palette_of(world).accent,
            sound=noises.VICTORY,
            staging=partial(self._draw, partial(self._draw_parade, levels)),
        )

    def victory(self, state: CampaignState, set_name: str) -> Card:
        """Make the card on which a cup builds itself out of bricks."""
        text = _("That was the last level. Any of them can be played again for its stars.")
        return Card(
            _("Victory"),
            kicker=set_name,
            text="" if self._scene.help is None else text,
            stats=totals(state),
            colour=GOLD,
            sound=noises.VICTORY,
            staging=partial(self._draw, self._draw_cup),
        )

    def _draw(
        self, centrepiece: Callable[[Canvas, float], None], canvas: Canvas, card: Card, age: float
    ) -> Rect:
        calm = self._scene.particles.calm
        age = 5.2 if calm else age - BEGINS
        self._draw_fireworks(canvas, age)
        centrepiece(canvas, age)
        draw_heading(canvas, card, 104, 4 * age + 2)
        return draw_stats(canvas, card, PLATE)

    def _draw_parade(self, levels: Sequence[Level], canvas: Canvas, age: float) -> None:
        """Let the levels' pictures rise one by one, and float in two rows."""
        places = Rect(200, 196, 880, 290).grid(math.ceil(len(levels) / 2), len(levels))
        for index, (level, place) in enumerate(zip(levels, places, strict=True)):
            if (size := overshoot((age - 0.14 * index) / 0.45)) > 0.1:
                y = place.centre_y + 6 * math.sin(1.4 * age + index) + 60 * (1 - size)
                rect = Rect.around(place.centre_x, y, 156 * size, 108 * size)
                canvas.box(rect.inset(-4), palette_of(level.world).accent, 6, outline=5)
                draw_thumbnail(canvas, level, rect, self._scene.hues)

    def _draw_cup(self, canvas: Canvas, age: float) -> None:
        x, y, palette = CANVAS.centre_x, 336, palette_of(None, self._scene.hues)
        shine = GOLD.faded(min(age - 1, 0.9))
        self._stamps.put(flare_texture(), x, y - 40, 12 * age, 270 / RADIUS, shine)
        self._stamps.draw(canvas, as_light=True)
        for row, chars in enumerate(CUP):
            for column, char in enumerate(chars):
                across, down = column - len(chars) // 2, row - len(CUP) // 2
                done = (age + 0.11 * (row - len(CUP)) - 0.03 * abs(across) + 0.1) / 0.4
                if char != EMPTY and done > 0:
                    drop = 120 * (1 - overshoot(done))
                    place = x + across * CUP_BRICK, y + down * CUP_BRICK - drop
                    texture = brick_texture(char, palette, "", True)
                    self._stamps.put(texture, *place, size=min(3 * done, 1))
        self._stamps.draw(canvas)

    def _draw_fireworks(self, canvas: Canvas, age: float) -> None:
        first = max(math.ceil((age - CLIMB - BURST) / ROCKET_GAP), -1)
        for rocket in range(first, math.floor(age / ROCKET_GAP) + 1):
            x = CANVAS.centre_x + (-1) ** rocket * (290 + 270 * (rocket * 0.618 % 1))
            y, colour = 100 + 220 * (rocket * 0.37 % 1), self._scene.hues[rocket % 6]
            if (since := age - rocket * ROCKET_GAP - CLIMB) < 0:
                height = y + 420 * (since / CLIMB) ** 2
                canvas.line(x, height, x, height - 70 * since, GOLD.mixed(WHITE, 0.5), 2.5)
                continue
            left = 1 - since / BURST
            out, fall = 135 * _SPEEDS * (1 - left**5), 26 * since**2
            place = x + out * np.cos(_WAYS), y + out * np.sin(_WAYS) + fall
            length = 5 + 30 * _SPEEDS * left**2
            draw_streaks(canvas, place, (length + 6, 8), _WAYS, colour, 1.5 * left, softness=5)
            draw_streaks(canvas, place, (length, 2), _WAYS, colour.mixed(WHITE, 0.7), 2 * left)
            if left > 0.6:
                self._stamps.put(glow_texture(), x, y, 0, 3.4, colour.faded(2.5 * left - 1.5))
        self._stamps.draw(canvas, as_light=True)
