"""Small moving pictures of what is not a game, for the main menu and the settings.

Each is a function of the time alone, and fills the rectangle that it is given.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from brickout.ui import block_font, theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, WHITE, Colour, Hues

Vignette = Callable[[Canvas, Rect, float, Hues], None]

SPACE = Rect(0, 0, 800, 450)  # the units in which each is drawn
HEART = (
    "..00.....00..",
    ".0110...0110.",
    "012210.012210",
    "0123321233210",
    ".01234443210.",
    "..012343210..",
    "....01210....",
    "......0......",
)


def draw_rally(canvas: Canvas, rect: Rect, time: float, hues: Hues) -> None:
    """Draw a ball that bounces between a paddle and a wall with a row of each colour."""
    with _stage(canvas, rect):
        for row, hue in zip(Rect(30, 30, 740, 192).rows(len(hues), 4), hues, strict=True):
            for brick in row.columns(10, 4):
                _brick(canvas, brick, hue)
        for age in range(8, -1, -1):
            then = time - 0.025 * age
            x, y = 90 + 620 * _to_and_fro(0.23 * then + 0.4), 236 + 160 * _to_and_fro(then + 0.5)
            canvas.disc(x, y, 13 - age, theme.ACCENT.faded(0.4) if age else WHITE)
        _brick(canvas, Rect.around(x, 420, 130, 22), theme.TEXT)


def draw_passing(canvas: Canvas, rect: Rect, time: float, hues: Hues) -> None:
    """Draw a ball that goes from one paddle to the other by way of a wall, changing colour."""
    with _stage(canvas, rect):
        for row, hue in zip(Rect(30, 30, 740, 128).rows(4, 4), hues[2:], strict=True):
            for brick in row.columns(10, 4):
                _brick(canvas, brick, hue)
        for age in range(10, -1, -1):
            then = 0.6 * (time - 0.025 * age)
            x, y = 220 + 360 * _to_and_fro(then), 396 - 224 * _to_and_fro(2 * then)
            colour = theme.SEAT_COLOURS[int(then % 2)]
            canvas.disc(x, y, 14 - age, colour.faded(0.4) if age else colour)
        for seat, colour in enumerate(theme.SEAT_COLOURS):
            away = 70 * math.sin(math.pi * (0.6 * time + seat) / 2) ** 2 * (2 * seat - 1)
            _brick(canvas, Rect.around(220 + 360 * seat + away, 420, 130, 22), colour)


def draw_bouncing(canvas: Canvas, paddle: Rect, colour: Colour, time: float) -> None:
    """Draw a paddle with a ball that hops on it."""
    _brick(canvas, paddle, colour)
    canvas.disc(paddle.centre_x, paddle.y - 8 - 32 * abs(math.sin(3 * time)), 8, colour)


def draw_painting(canvas: Canvas, rect: Rect, time: float, hues: Hues) -> None:
    """Draw a level that is being painted on a grid, a brick at a time."""
    cells = Rect(36, 41, 728, 368).grid(len(HEART[0]), len("".join(HEART)), 4)
    bricks = [(cell, int(c)) for cell, c in zip(cells, "".join(HEART), strict=True) if c != "."]
    done = min(int(12 * time + 20) % (len(bricks) + 24), len(bricks) - 1)
    with _stage(canvas, rect):
        for cell in cells:
            canvas.disc(cell.centre_x, cell.centre_y, 2, theme.LINE)
        for cell, hue in bricks[: done + 1]:
            _brick(canvas, cell, hues[hue])
        canvas.box(bricks[done][0].inset(-5), WHITE, 8, outline=3)


def draw_podium(canvas: Canvas, rect: Rect, time: float, hues: Hues) -> None:
    """Draw three towers of bricks under confetti, with a ball bouncing on the tallest."""
    with _stage(canvas, rect):
        for index in range(40):
            x, y = index * 331 % 800, (index * 97 + time * (40 + index % 5 * 12)) % 480 - 15
            canvas.box(Rect(x, y, 12, 6), hues[index % len(hues)].faded(0.6), angle=index + time)
        for place, left, courses, hue in (
            ("2", 115, 6, hues.blue), ("1", 310, 9, hues.yellow), ("3", 505, 4, hues.orange),
        ):  # fmt: skip
            tower = Rect(left, 440 - 32 * courses, 180, 32 * courses)
            for brick in tower.grid(3, 3 * courses, 3):
                _brick(canvas, brick, hue)
            plate = Rect.around(tower.centre_x, tower.y + 62, 70, 90)
            canvas.box(plate, theme.FIELD, 8)
            _letter(canvas, place, plate.inset(10), [WHITE])
        canvas.disc(400, 134 - 90 * abs(math.sin(2.6 * time)), 18, WHITE)


def draw_question(canvas: Canvas, rect: Rect, time: float, hues: Hues) -> None:
    """Draw a question mark of bricks, with capsules falling past it."""
    with _stage(canvas, rect):
        for index, x in enumerate((70, 150, 225, 575, 650, 730)):
            y = (index * 197 + time * (50 + 9 * (index % 3))) % 520 - 35
            canvas.box(Rect.around(x, y, 64, 30), hues[index], 15)
            canvas.box(Rect.around(x, y, 30, 8), WHITE, 4)
        _letter(canvas, "?", Rect(275, 50, 250, 350), hues)


def draw_sliders(canvas: Canvas, rect: Rect, time: float, hues: Hues) -> None:
    """Draw rows of bricks that fill and empty, like the sliders of a mixing desk."""
    with _stage(canvas, rect):
        for index, row in enumerate(Rect(70, 50, 660, 350).rows(len(hues), 24)):
            level = 8 + 6 * math.sin(time * (0.5 + 0.13 * index) + 2 * index)
            for at, brick in enumerate(row.columns(16, 4)):
                _brick(canvas, brick, hues[index] if at < level else theme.PANEL)
            knob = Rect.around(row.x + row.width * (level + 0.5) / 16, row.centre_y, 24, 52)
            _brick(canvas, knob, theme.TEXT)


def draw_heart(canvas: Canvas, rect: Rect, time: float, hues: Hues) -> None:
    """Draw a heart of bricks, through which a slow wave runs."""
    cells = Rect(140, 65, 520, 320).grid(len(HEART[0]), len("".join(HEART)), 4)
    with _stage(canvas, rect):
        for cell, hue in zip(cells, "".join(HEART), strict=True):
            if hue != ".":
                _brick(canvas, cell.moved(0, 8 * math.sin(2 * time - cell.x / 90)), hues[int(hue)])


def draw_sleep(canvas: Canvas, rect: Rect, time: float, hues: Hues) -> None:
    """Draw the ball asleep on its paddle, under the moon."""
    with _stage(canvas, rect):
        for index in range(40):
            light = 0.45 + 0.3 * math.sin(time + index)
            canvas.disc(index * 331 % 800, index**2 * 37 % 330, 1 + index % 2, WHITE.faded(light))
        canvas.disc(150, 110, 56, hues.yellow)
        canvas.disc(178, 94, 50, theme.FIELD)
        _brick(canvas, Rect.around(400, 386, 300, 40), hues.blue)
        canvas.disc(400, 316, 50, WHITE)
        for x in 380, 420:
            canvas.line(x - 8, 316, x + 8, 316, theme.FIELD, 5)
        for index in range(3):
            age = (0.25 * time + index / 3) % 1
            place = Rect(455 + 150 * age, 250 - 200 * age, 20 + 30 * age, 28 + 42 * age)
            ink = theme.FIELD.mixed(hues.magenta, math.sin(math.pi * age))
            _letter(canvas, "Z", place, [ink])


@contextmanager
def _stage(canvas: Canvas, rect: Rect) -> Iterator[None]:
    """Darken the rectangle, and draw in the units of `SPACE`, fitted into it."""
    canvas.fill(rect, theme.FIELD)
    place = rect.fitted(SPACE.width, SPACE.height)
    with canvas.view(place.x, place.y, place.width / SPACE.width, rect):
        yield


def _brick(canvas: Canvas, rect: Rect, colour: Colour) -> None:
    canvas.box(rect, colour, 4)
    canvas.box(Rect(rect.x, rect.bottom - 5, rect.width, 5), BLACK.faded(0.3), 3)
    canvas.box(Rect(rect.x + 4, rect.y + 3, rect.width - 8, 4), WHITE.faded(0.35), 2)


def _letter(canvas: Canvas, letter: str, rect: Rect, colours: Sequence[Colour]) -> None:
    """Draw a character of the block font, whose rows take the colours in turn."""
    dots = block_font.DOTS[letter]
    cells = rect.grid(block_font.COLUMNS, len(dots), rect.width // 80)
    for index, cell in enumerate(cells):
        if dots[index]:
            canvas.box(cell, colours[index // block_font.COLUMNS % len(colours)], cell.width / 10)


def _to_and_fro(turns: float) -> float:
    return abs((turns + 1) % 2 - 1)
