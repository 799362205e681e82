"""Draws the wall and its sky as one picture, and the rubble and flames that come off it."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from brickout.games.cascade import Cascade
from brickout.games.cascade.table import Kind
from brickout.games.cascade.tuning import ACTS, HEIGHT, WIDTH, Act, act_of
from brickout.games.storm.paint import FULL, noise
from brickout.ui.backend.batch import corners_of
from brickout.ui.backend.quads import FIELDS
from brickout.ui.drawing.bitmap import Pixels, channels, pack
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.mosaic import FLASH, Cells, Mosaic
from brickout.ui.drawing.streaks import draw_streaks
from brickout.ui.theme import FIELD, WHITE, Colour, Hues

Floats = NDArray[np.float32]
Coordinates = NDArray[np.float64]

SCORCHED = np.array((84, 22, 78), np.float32)
WORN = 0.62  # how far a brick that is all but broken has turned to that colour
CHARGE = Colour(60, 70, 235)
CRACKED_BELOW = 0.6  # of its strength, a brick that is large enough shows cracks
MOST_RUBBLE, RUBBLE_SECONDS, GRAVITY = 420, 1.1, 760
RUBBLE_A_FRAME = 7  # pieces at most, or all that there is room for when the wall collapses
MOST_FLAMES, MOST_GUSTS = 60, 7
GUST_TRAVEL = 300  # pixels
WHOLE, SPLIT, ZAPPED = range(3)  # the forms of a brick: plain, with cracks, and with a bolt on it
# For each act: the top of the sky, its glow at the horizon, and the curtains of light in it.
SKIES = (
    ((10, 9, 30), (58, 30, 78), (14, 26, 40)),
    ((5, 12, 30), (10, 54, 76), (4, 34, 44)),
    ((12, 6, 26), (50, 18, 56), (24, 10, 50)),
)


@lru_cache(maxsize=1)
def sky_of(act: Act) -> Image.Image:
    """Paint an act's sky: hills, then crags, then peaks. It is dark, so that sparks stand out."""
    number = ACTS.index(act)
    top, horizon, curtain = (np.array(each, np.float32) for each in SKIES[number])
    x, y = np.arange(0, WIDTH, 2)[None, :], np.arange(0, HEIGHT, 2)[:, None]
    line, down = np.zeros((1, 1), np.int64), (y / HEIGHT)[..., None]
    folds = (noise(x, line, 70, 7 + number, 3) / FULL)[..., None] ** 2
    sky = top + (horizon - top) * down**2 + curtain * folds * 2 * np.sin(down * 3)
    stars = np.random.default_rng(number).random(sky.shape[:2]) ** 2500
    sky += stars[..., None] * 110 * (1 - down)
    for ridge, (height, shade) in enumerate(((190, 0.66), (125, 0.46), (70, 0.28))):
        swell = noise(x, line, 330 - 60 * ridge, 11 * number + ridge, 2 + 2 * min(number, 1)) / FULL
        crest = 1 - np.abs(2 * swell - 1) if number else swell
        below = (y - (HEIGHT - height * (0.25 + crest**2 * (0.9 + 0.2 * number))))[..., None]
        land = horizon * shade * (1 + 0.35 * np.exp(-np.abs(below) / 26)) + top * 0.3
        sky += (land - sky) * np.clip(below / 2, 0, 1)
    return Image.fromarray(sky.astype(np.uint8))


@lru_cache(maxsize=8)
def _relief(height: int, width: int, form: int) -> tuple[Floats, NDArray[np.intp]]:
    """Give the brightnesses in a brick of so many pixels, and which of them each pixel has."""
    y, x = np.mgrid[:height, :width]
    if height < 7:
        light = np.where(y == height - 1, 0.74, np.where(x == width - 1, 0.86, 1.04))
    else:
        rim, corner = max(height // 9, 1), height / 6
        light = 1.12 - 0.26 * np.round(y / height * 6) / 6
        light[(y < rim) | (x < rim // 2)] = 1.38
        light[y >= height - 2 * rim] = 0.62
        gap = max(rim * 2 // 3, 1)
        out = (
            np.maximum(np.abs(at - (size - gap - 1) / 2) - (size - gap) / 2 + corner, 0)
            for at, size in ((x, width), (y, height))
        )
        if form == ZAPPED:
            bolt = (y / height * 2 % 1 - 0.5) * -0.26 + 0.5
            light[(np.abs(x - bolt * width) < rim * 0.9) & (light > 0.7)] = 6
        elif form == SPLIT:
            zigzag = np.abs((y / height * 2.4) % 1 - 0.5) * 0.3 + 0.22 + 0.3 * y / height
            branch = (np.abs(y - height * 0.62 + x * 0.3 - width * 0.1) < 0.7) & (
                x > zigzag * width
            )
            light[(np.abs(x - zigzag * width) < 0.5 + rim / 5) | branch] = 0.3
        light[np.hypot(*out) > corner] = 0.1
    levels, pattern = np.unique(light, return_inverse=True)
    return levels.astype(np.float32)[:, None, None], pattern.reshape(height, width)


class WallView(Mosaic):
    """This mosaic creeps, and its bricks show wear, fire, charge and cracks."""

    def __init__(self, game: Cascade, hues: Hues, time: float) -> None:
        play, picture, field = game.round, game.picture, game.state.field
        self._play, self._hues, self._sunk = play, hues, game.state.sunk
        self._random, self._time, self._calm = np.random.default_rng(0), time, False
        colours = np.zeros((field.rows, field.columns, 3), np.uint8)
        full = np.ones((field.rows, field.columns), np.float32)
        band = play.wall.band
        rows = len(full[band])  # the picture's lowest rows may have crept off the grid
        colours[band] = picture.colours[:rows]
        full[band] = np.clip(picture.hardness[:rows] * play.stage.strength / 100, 1, 255)
        super().__init__(
            field, colours, play.world.bricks.strength, sky_of(act_of(play.state.stage))
        )
        self._full, self._kinds = full.ravel(), play.wall.kind.flatten()
        self._burning: Cells = np.zeros(0, np.intp)
        white_hot = play.stats.burn_percent > 100
        self._flame = (hues.magenta, WHITE) if white_hot else (hues.orange, hues.yellow)
        self._flame_height = 1.8 if white_hot else 1
        # A piece of rubble is its place, speed, time of birth and colour.
        self._rubble: Floats = np.zeros((0, 8), np.float32)

    def catch_up(self, time: float, calm: bool) -> None:
        """Follow the rules to this frame."""
        play = self._play
        if rows := play.state.sunk - self._sunk:
            self._creep(rows)
        standing, kinds = self._seen > 0, play.wall.kind.ravel()
        self.follow(play.world.bricks.strength, time - self._time, calm)
        self._time, self._calm = time, calm
        self._stale |= kinds != self._kinds
        self._kinds[:] = kinds
        left = self._seen > 0
        self._burning = np.flatnonzero((kinds == int(Kind.BURNING)) & left)
        self._stale[self._burning] = True
        self._shed(np.flatnonzero(standing & ~left))

    def draw_debris(self, canvas: Canvas) -> None:
        """Draw the falling rubble and the flames, in pixels of the field."""
        x, y, speed_x, speed_y, born = self._rubble[:, :5].T
        age, field = self._time - born, self._field
        rows = np.zeros((len(age), FIELDS), np.float32)
        rows[:, 0], rows[:, 1] = x + speed_x * age, y + (speed_y + GRAVITY / 2 * age) * age
        rows[:, 2:4] = 2 + field.cell_width / 3, 2 + field.cell_height / 3
        rows[:, 6], rows[:, 8:11] = speed_x * age / 12, self._rubble[:, 5:]
        rows[:, 11] = 255 * np.clip(1.5 * (1 - age / RUBBLE_SECONDS), 0, 0.85)
        canvas.quads(corners_of(rows))
        if len(self._burning):
            self._draw_flames(canvas)

    def _draw_flames(self, canvas: Canvas) -> None:
        luck = _luck(self._burning)  # so that a flame stays with its cell
        share = MOST_FLAMES / len(luck)
        x, y = self._centres(self._burning[luck < share])
        turn = luck[luck < share] / min(share, 1) * 7 + (0 if self._calm else self._time * 2.2)
        done, size = turn % 1, 9 + self._field.cell_height / 3
        wind, left = min(self._play.stats.fire_percent / 100 - 1, 0.7) * 1.4, 1 - done
        place = x + 4 * np.sin(turn * 5) + wind * 3 * size * done, y - 2.2 * size * done
        for colour, girth in zip(self._flame, (1.3, 0.7), strict=True):
            form = (
                girth * size * (0.3 + 0.7 * left),
                girth * size * (0.9 + left * self._flame_height),
            )
            draw_streaks(canvas, place, form, wind, colour, 4 * done * left, softness=3 * girth)
        if wind > 0:
            few = np.argsort(luck[luck < share])[:MOST_GUSTS]
            self._draw_gusts(canvas, x[few], y[few], (turn[few] + x[few]) / 2 % 1)

    def _draw_gusts(
        self, canvas: Canvas, x: Coordinates, y: Coordinates, done: Coordinates
    ) -> None:
        """Draw the wind as pale lines that sweep through some of the flames."""
        fade = np.sin(done * np.pi)
        place = x + GUST_TRAVEL * (done - 0.45), y - 26 * done
        draw_streaks(canvas, place, (90 * fade, 6), -0.1, FIELD, 0.6 * fade, softness=2)
        draw_streaks(canvas, place, (90 * fade, 2.5), -0.1, WHITE, 1.2 * fade)

    def _creep(self, rows: int) -> None:
        self._sunk += rows
        self._stale |= (self._seen > 0) | (self._heat > 0)
        for cells in self.colours, self._full, self._seen, self._heat, self._kinds:
            cells[:] = np.roll(cells, rows * self._field.columns, axis=0)
        self._stale |= (self._seen > 0) | (self._heat > 0)

    def _centres(self, cells: Cells) -> tuple[Coordinates, Coordinates]:
        rows, columns = np.divmod(cells, self._field.columns)
        return (columns + 0.5) * self._field.cell_width, (rows + 0.5) * self._field.cell_height

    def _shed(self, broken: Cells) -> None:
        """Let some of the bricks that have just broken fall as rubble. A large one gives more."""
        rubble = self._rubble[self._rubble[:, 4] > self._time - RUBBLE_SECONDS]
        most = RUBBLE_A_FRAME * (1 if self._play.to_break else 3)
        if count := min(len(broken), most) * math.ceil(self._field.cell_height / 7):
            cells = broken[self._random.integers(len(broken), size=count)]
            speeds = self._random.uniform((-110, -150), (110, 40), (count, 2))
            born = np.full(count, self._time)
            new = np.column_stack((*self._centres(cells), speeds, born, self.colours[cells]))
            rubble = np.concatenate((rubble, new), dtype=np.float32)
        self._rubble = rubble[-MOST_RUBBLE * most // RUBBLE_A_FRAME :]

    def _repaint(self, pixels: Pixels, cells: Cells) -> None:
        standing = self._seen[cells] > 0
        holes, bricks = cells[~standing], cells[standing]
        heat = self._heat[holes, None]
        glow = (self.colours[holes] + (255 - self.colours[holes]) * FLASH * heat**2) * heat
        embers = self._in_relief(glow, WHOLE)
        behind = self._bare.take(places := self._places(holes))
        np.maximum(channels(behind), channels(embers), out=channels(behind))
        pixels[places] = behind

        whole = np.minimum(self._seen[bricks] / self._full[bricks], 1)
        colours = self._colours_of(bricks, whole)
        kinds = self._kinds[bricks]
        cracked = (whole < CRACKED_BELOW) | (kinds == int(Kind.CRACKED))
        forms = np.where(kinds == int(Kind.CHARGED), ZAPPED, cracked)
        for form in np.unique(forms).tolist():
            chosen = forms == form
            pixels[self._places(bricks[chosen])] = self._in_relief(colours[chosen], form)

    def _in_relief(self, colours: Floats, form: int) -> Pixels:
        """Give the pixels of bricks of these colours, by row, column and brick."""
        levels, pattern = _relief(len(self._down), len(self._across), form)
        return pack(np.minimum(colours * levels, 255)).take(pattern, axis=0)

    def _colours_of(self, bricks: Cells, whole: Floats) -> Floats:
        colours = self.colours.take(bricks, axis=0).astype(np.float32)
        colours += (SCORCHED - colours) * (WORN * (1 - whole))[:, None]
        colours += (255 - colours) * (FLASH * self._heat[bricks, None])
        kinds, hues = self._kinds[bricks], self._hues
        # A marked brick turns to a colour between two. By a power above 1, few are the brighter.
        for kind, dull, bright, power, pace, cover in (
            (Kind.BURNING, hues.red, self._flame[1], 1, 1.7, 1),
            (Kind.CHARGED, CHARGE, hues.yellow, 7, 0, 0.72),
            (Kind.CRACKED, SCORCHED, hues.magenta, 1, 0, 0.72),
        ):
            if len(marked := np.flatnonzero(kinds == int(kind))):
                turn = _luck(bricks[marked]) + (0 if self._calm else pace * self._time)
                share = np.abs(turn % 1 * 2 - 1)[:, None] ** power
                tint = dull[:3] + np.subtract(bright[:3], dull[:3]) * share
                colours[marked] += cover * (tint - colours[marked])
        return colours


def _luck(cells: Cells) -> NDArray[np.float64]:
    """Give each cell a number from 0 to 1 of its own, with no pattern that the eye can follow."""
    luck: NDArray[np.float64] = np.sin(cells * 12.9898) * 43758.5453 % 1
    return luck
