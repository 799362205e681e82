"""Screens draw on this: 1280 x 720 with y down, letterboxed into a window of any size.

Nothing is kept between frames: a screen draws what its state says, in painter's order, and marks
what can be clicked as it goes. A software renderer pays for every pixel, so large plain areas are
best done with `fill`.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum
from functools import partial
from typing import Any, NamedTuple, Protocol

import arcade

from brickout.ui import theme, typeset
from brickout.ui.backend import opengl
from brickout.ui.backend.batch import CORNERS
from brickout.ui.backend.opengl import Box, Edges, Placement
from brickout.ui.backend.pictures import pack_pose, pictures_of
from brickout.ui.backend.quads import Quads, Reading, pack_quad
from brickout.ui.backend.software import renderer_of
from brickout.ui.rect import Rect
from brickout.ui.theme import CANVAS, Colour, Style

LARGEST_TEXT_SCALE = 3  # device pixels to a canvas pixel; beyond it, text is stretched
SMALLEST_TEXT_SCALE = 0.6  # below it, text is rendered double and halved, or words run together
LARGE_FILL = 16_000  # device pixels, from which a copy is worth waiting for all drawing before it
MOST_KEPT = 64  # drawings that `keep` holds


class Align(float, Enum):
    """An alignment is the share of a line's width that lies left of its x."""

    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class Region(NamedTuple):
    """A region is a part of the last frame that answers the mouse."""

    rect: Rect
    click: Callable[[], object]
    hover: Callable[[], object] | None


class View(NamedTuple):
    """A view places and scales the present coordinates on the canvas, and clips what is drawn."""

    x: float
    y: float
    scale: float
    clip: Rect


WHOLE = View(0, 0, 1, CANVAS)


class Target(Protocol):
    """This is what a canvas needs of the window or texture that it draws on."""

    @property
    def ctx(self) -> arcade.ArcadeContext: ...

    def get_size(self) -> tuple[int, int]: ...

    def get_framebuffer_size(self) -> tuple[int, int]: ...


class Canvas:
    """The canvas draws shapes, sprites and text into a window, in canvas pixels."""

    def __init__(self, window: Target) -> None:
        self.context = window.ctx
        self.regions: list[Region] = []
        self.time = 0.0  # of this frame, in seconds, for widgets that move
        self._window = window
        self._quads = Quads(window.ctx, self.flush)
        self._pending = self._quads.pending
        self._renderer = renderer_of(window.ctx)
        self._view = WHOLE
        self._device = Rect(0, 0, *window.get_framebuffer_size())
        self._frame = CANVAS  # where the canvas is, in device pixels
        self._stale = False  # the last frame is still to be cleared away
        self._kept: dict[Hashable, tuple[bytes, Reading, list[Region]]] = {}
        self._use_view(WHOLE)

    @contextmanager
    def frame(self, time: float = 0) -> Iterator[None]:
        """Clear the window, and finish the picture that is drawn inside this block."""
        window = self._window
        self.regions, self.time = [], time
        self._device = Rect(0, 0, *window.get_framebuffer_size())
        fitted = self._device.fitted(CANVAS.width, CANVAS.height)
        self._frame = Rect(round(fitted.x), round(fitted.y), fitted.width, fitted.height)
        if isinstance(window, arcade.Window):
            opengl.draw_on_all_of(window)
        self._use_view(WHOLE)
        self._stale, projection = True, self.context.projection_matrix
        try:
            yield
        finally:
            self.settle()
            self._renderer.finish()
            opengl.clip(*self._box(self._device))
            opengl.restore(self.context, projection)

    @contextmanager
    def view(
        self, x: float, y: float, scale: float = 1, clip: Rect | None = None
    ) -> Iterator[None]:
        """Draw with the origin at (x, y), scaled, and only inside `clip` (not itself moved)."""
        outer, placement = self._view, self._quads.placement
        visible = outer.clip.overlap(self.to_canvas(clip)) if clip else outer.clip
        left, top, unit, _ = outer
        self._use_view(View(left + x * unit, top + y * unit, unit * scale, visible))
        try:
            yield
        finally:
            self._use_view(outer, placement)

    @contextmanager
    def whole_window(self) -> Iterator[Rect]:
        """Allow drawing beside a letterboxed canvas too, and give all that can be drawn on.

        Inside a view, such as that of a picture in a menu, it is still only the canvas.
        """
        outer = self._view
        if outer != WHOLE:
            yield CANVAS
            return
        self._use_view(outer._replace(clip=self.window))
        try:
            yield self._view.clip
        finally:
            self._use_view(outer)

    @contextmanager
    def filling(self, width: float = 1) -> Iterator[Rect]:
        """Enlarge about the middle to a tall window's height, while this width still fits in it.

        It gives the area that can be seen.
        """
        with self.whole_window() as window:
            zoom = min(window.height / CANVAS.height, window.width / width)
            x, y = CANVAS.centre_x, CANVAS.centre_y
            with self.view(x - x * zoom, y - y * zoom, zoom):
                yield Rect.around(x, y, window.width / zoom, window.height / zoom)

    @property
    def window(self) -> Rect:
        """Give the whole window in the canvas's coordinates."""
        scale = CANVAS.width / max(self._frame.width, 1)
        return CANVAS.inset(-self._frame.x * scale, -self._frame.y * scale)

    @property
    def pixels_per_unit(self) -> float:
        """Return how many of the device's pixels make one unit of the present view."""
        return self._quads.placement.scale

    @property
    def placement(self) -> Placement:
        """Say where the present view is on the device."""
        return self._quads.placement

    def projected(self, rect: Rect) -> Box:
        """Return the whole pixels, with y up, on which a rectangle of the present view lands.

        Its size is the same wherever it is.
        """
        x, y, scale, _clip, _view = self._quads.placement
        nudge = 0.003  # so that a half is rounded the same way whatever the error in it
        return (
            round(x + rect.x * scale + nudge),
            round(self._device.height - y - (rect.y + rect.height) * scale - nudge),
            round(rect.width * scale + nudge),
            round(rect.height * scale + nudge),
        )

    def to_canvas(self, rect: Rect) -> Rect:
        """Convert a rectangle of the present view to the canvas's own coordinates."""
        x, y, scale, _ = self._view
        return Rect(x + rect.x * scale, y + rect.y * scale, rect.width * scale, rect.height * scale)

    def from_window(self, x: float, y: float) -> tuple[float, float]:
        """Convert a mouse position, whose y runs up, to a place on the canvas."""
        frame = Rect(0, 0, *self._window.get_size()).fitted(CANVAS.width, CANVAS.height)
        scale = CANVAS.width / max(frame.width, 1)
        return (x - frame.x) * scale, (frame.bottom - y) * scale

    def will_cover(self, rect: Rect) -> None:
        """Promise to copy over all of a rectangle, which may save clearing the window first."""
        if self.projected(rect) == self.placement.clip == self._device:
            self._stale = False

    def settle(self) -> Placement:
        """Draw all that is waiting, and say where a `Batch` is to draw next."""
        if self._stale:
            self._stale = False
            self._renderer.draw(partial(opengl.clear, self._box(self._device), theme.BACKGROUND))
        self._quads.flush()
        return self._quads.placement

    def flush(self) -> None:
        """Draw all that is waiting, and set Arcade's projection and clip to the present view.

        Call this before drawing with Arcade or a shader of your own, or changing what was drawn.
        """
        x, y, scale, clip, _view = self.settle()
        self._renderer.finish()
        seen = -x, -y, max(self._device.width, 1), max(self._device.height, 1)
        opengl.look_at(self.context, Rect(*(side / scale for side in seen)))
        opengl.clip(*clip)

    def copy(self, pixels: opengl.Pixels, plans: Iterable[Edges]) -> None:
        """Make copies that `pixels.edges` planned with the present clip."""
        self._renderer.copy(partial(pixels.copy, plans, self.settle().clip))

    def keep(self, key: Hashable, draw: Callable[[], object]) -> None:
        """Call `draw`, or repeat what it did when the key and the view were last the same.

        It may only draw boxes and text and mark regions, in this view.
        """
        quads, emptied = self._quads, self._quads.emptied
        if kept := self._kept.get(key := (key, emptied, quads.placement)):
            quads.pending.append(kept[0])
            quads.reading = max(quads.reading, kept[1])
            self.regions += kept[2]
            return
        first, regions = len(quads.pending), len(self.regions)
        draw()
        if len(self._kept) == MOST_KEPT:
            self._kept.clear()
        self._kept[key] = b"".join(quads.pending[first:]), quads.reading, self.regions[regions:]

    def fill(self, rect: Rect, colour: Colour) -> None:
        """Fill an opaque rectangle, at a fraction of the cost of a box."""
        seen = self._to_device(self.to_canvas(rect).overlap(self._view.clip))
        box = self._box(seen.overlap(self._device))
        self._stale &= box != self._device
        self.settle()
        if box == self._device or (box[2] * box[3] < LARGE_FILL and self._renderer.drawing):
            self._renderer.draw(partial(opengl.clear, box, colour))
        elif box[2] and box[3]:
            self._renderer.copy(partial(opengl.paint_of(self.context).fill, box, colour))

    def box(
        self,
        rect: Rect,
        colour: Colour,
        radius: float = 0,
        outline: float = 0,
        angle: float = 0,
        softness: float = 0,
    ) -> None:
        """Draw a box, filled or as an `outline` that deep, whose edge fades over `softness`.

        The angle is clockwise, in radians.
        """
        x, y, width, height = rect
        if width > 0 and height > 0:
            x, y, (red, green, blue, alpha) = x + width / 2, y + height / 2, colour
            row = pack_quad(
                x, y, width, height, radius, outline, angle, softness,
                red, green, blue, alpha, 0, 0, 0, 0,
            )  # fmt: skip
            self._pending.append(row * CORNERS)

    def disc(
        self,
        x: float,
        y: float,
        radius: float,
        colour: Colour,
        outline: float = 0,
        softness: float = 0,
    ) -> None:
        if radius > 0:
            size = 2 * radius
            row = pack_quad(x, y, size, size, radius, outline, 0, softness, *colour, 0, 0, 0, 0)
            self._pending.append(row * CORNERS)

    def line(
        self, x: float, y: float, to_x: float, to_y: float, colour: Colour, width: float = 2
    ) -> None:
        length = math.hypot(to_x - x, to_y - y) + width
        angle = math.atan2(to_y - y, to_x - x)
        self.streak((x + to_x) / 2, (y + to_y) / 2, length, width, angle, colour)

    def streak(
        self,
        x: float,
        y: float,
        length: float,
        width: float,
        angle: float,
        colour: Colour,
        softness: float = 0,
    ) -> None:
        """Draw a box with round ends about a place."""
        if width > 0:
            row = pack_quad(x, y, length, width, width, 0, angle, softness, *colour, 0, 0, 0, 0)
            self._pending.append(row * CORNERS)

    def quads(self, corners: bytes) -> None:
        """Draw many boxes at once, from `quads.pack` or from `corners_of` rows of `FIELDS`."""
        if corners:
            self._pending.append(corners)

    def sprites(self, sprites: arcade.SpriteList[Any], **options: Any) -> None:
        """Draw sprites with textures from `texture_of`. The options are `SpriteList.draw`'s."""
        self.flush()
        self._renderer.draw(partial(sprites.draw, **options))

    def picture(self, texture: arcade.Texture, rect: Rect, tint: Colour = theme.WHITE) -> None:
        """Stretch one texture from `texture_of` over a rectangle. For many, use `Stamps`."""
        pose = pack_pose(rect.centre_x, rect.centre_y, rect.width, rect.height, 0, *tint)
        pictures_of(self.context).draw([texture], [pose], self.settle())

    def text(
        self,
        text: str,
        x: float,
        y: float,
        style: Style = theme.BODY,
        colour: Colour = theme.TEXT,
        align: Align = Align.LEFT,
        width: float = CANVAS.width,
        shadow: float = 0,
    ) -> Rect:
        """Draw a line with its capitals centred on y, cut at `width`, and return where it went.

        It is rendered for the device's pixels, so a size that keeps changing is costly.
        With `shadow`, a dark copy lies that far below it.
        """
        line = typeset.one_line(text, style, width)
        if not line.strip():
            return Rect(x, y, 0, 0)
        origin_x, origin_y, device, _clip, _view = self._quads.placement
        scale = min(device, LARGEST_TEXT_SCALE) if device >= SMALLEST_TEXT_SCALE else 2 * device
        pixels = max(round(style.size * scale * 4) / 4, 1)
        glyphs = self._quads.glyphs(line, style.font, pixels)
        reading = Reading.EXACT if scale == device else Reading.FILTERED
        self._quads.reading = max(self._quads.reading, reading)
        across, down = glyphs.width / scale, glyphs.height / scale
        left = x + glyphs.left / scale - (across + glyphs.left / scale) * align
        top = y + style.size * typeset.CAP_HEIGHT / 2 + glyphs.top / scale
        left = (round(origin_x + left * device) - origin_x) / device  # sharp on whole pixels
        top = (round(origin_y + top * device) - origin_y) / device
        place = (left + across / 2, top + down / 2, across, down)
        if shadow:
            below = (place[0] + shadow / 2, place[1] + shadow, across, down)
            dark = colour.mixed(theme.BLACK._replace(alpha=colour.alpha), 0.68)
            self._pending.append(pack_quad(*below, 0, 0, 0, 0, *dark, *glyphs.in_sheet) * CORNERS)
        self._pending.append(pack_quad(*place, 0, 0, 0, 0, *colour, *glyphs.in_sheet) * CORNERS)
        return Rect(left, top, across, down)

    def digits(
        self, text: str, x: float, y: float, style: Style, colour: Colour, align: Align = Align.LEFT
    ) -> Rect:
        """Draw a number that keeps changing, a character at a time, and return where it went.

        Rendering a new line of text takes most of a millisecond, and digits are rendered already.
        """
        widths = [typeset.width_of("0" if each.isdigit() else each, style) for each in text]
        whole, height = sum(widths), style.size * typeset.CAP_HEIGHT
        left = x = x - whole * align
        for each, width in zip(text, widths, strict=True):
            self.text(each, x, y, style, colour)
            x += width
        return Rect(left, y - height / 2, whole, height)

    def paragraph(
        self,
        text: str,
        x: float,
        top: float,
        width: float,
        style: Style = theme.BODY,
        colour: Colour = theme.TEXT,
        align: Align = Align.LEFT,
    ) -> float:
        """Draw text wrapped between x and x + width, and return the y below it."""
        for line in typeset.wrap(text, style, width):
            self.text(line, x + width * align, top + style.line_height / 2, style, colour, align)
            top += style.line_height
        return top

    def clickable(
        self, rect: Rect, click: Callable[[], object], hover: Callable[[], object] | None = None
    ) -> None:
        """Make a rectangle answer the mouse until the next frame. The last of several counts."""
        self.regions.append(Region(self.to_canvas(rect).overlap(self._view.clip), click, hover))

    def region_at(self, x: float, y: float) -> Region | None:
        return next((each for each in reversed(self.regions) if each.rect.contains(x, y)), None)

    def _use_view(self, view: View, placement: Placement | None = None) -> None:
        if self._pending:
            self.settle()
        self._view, self._quads.placement = view, placement or self._place(view)

    def _place(self, view: View) -> Placement:
        zoom = self._frame.width / CANVAS.width
        x, y = self._frame.x + view.x * zoom, self._frame.y + view.y * zoom
        scale, clip = max(view.scale * zoom, 1e-3), self._box(self._to_device(view.clip))
        across, down = 2 / max(self._device.width, 1), -2 / max(self._device.height, 1)
        return Placement(
            x, y, scale, clip, (x * across - 1, y * down + 1, scale * across, scale * down)
        )

    def _to_device(self, rect: Rect) -> Rect:
        scale = self._frame.width / CANVAS.width
        x, y = self._frame.x + rect.x * scale, self._frame.y + rect.y * scale
        return Rect(x, y, rect.width * scale, rect.height * scale)

    def _box(self, rect: Rect) -> Box:
        """Round a rectangle of the device's pixels, and turn its y upwards."""
        x, y, width, height = rect
        left, bottom = round(x), round(y + height)
        return left, round(self._device.height) - bottom, round(x + width) - left, bottom - round(y)
