"""Screens draw on this: 1280 x 720 with y down, letterboxed into a window of any size.

Nothing is kept between frames: a screen draws what its state says, in painter's order, and marks
what can be clicked as it goes. A software renderer pays for every pixel, so large plain areas are
best done with `fill`.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from typing import Any, NamedTuple, Protocol

import arcade

from brickout.ui import theme, typeset
from brickout.ui.backend import opengl
from brickout.ui.backend.pictures import Picture, pictures_of
from brickout.ui.backend.quads import Quads
from brickout.ui.rect import Rect
from brickout.ui.theme import CANVAS, Colour, Style

LARGEST_TEXT_SCALE = 3  # device pixels to a canvas pixel; beyond it, text is stretched
SMALLEST_TEXT_SCALE = 0.6  # below it, text is rendered double and halved, or words run together
NO_GLYPHS = (0, 0, 0, 0)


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
    """What a canvas needs of the window or texture that it draws on."""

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
        self._quads = Quads(window.ctx)
        self._view = WHOLE
        self._device = Rect(0, 0, *window.get_framebuffer_size())
        self._frame = CANVAS  # where the canvas is, in device pixels
        self._on_device = 0.0, 0.0, 1.0  # the view's origin there, and its scale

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
        self._clear(self._device, theme.BACKGROUND)
        self._use_view(WHOLE)
        yield
        self.flush()
        self._scissor(self._device)

    @contextmanager
    def view(
        self, x: float, y: float, scale: float = 1, clip: Rect | None = None
    ) -> Iterator[None]:
        """Draw with the origin at (x, y), scaled, and only inside `clip` (not itself moved)."""
        outer = self._view
        origin = self.to_canvas(Rect(x, y, 0, 0))
        visible = outer.clip.overlap(self.to_canvas(clip)) if clip else outer.clip
        self._use_view(View(origin.x, origin.y, outer.scale * scale, visible))
        try:
            yield
        finally:
            self._use_view(outer)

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

    @property
    def window(self) -> Rect:
        """Give the whole window in the canvas's coordinates."""
        scale = CANVAS.width / max(self._frame.width, 1)
        return CANVAS.inset(-self._frame.x * scale, -self._frame.y * scale)

    @property
    def pixels_per_unit(self) -> float:
        """Return how many of the device's pixels make one unit of the present view."""
        return max(self._view.scale * self._frame.width / CANVAS.width, 1e-3)

    def to_canvas(self, rect: Rect) -> Rect:
        """Convert a rectangle of the present view to the canvas's own coordinates."""
        x, y, scale, _ = self._view
        return Rect(x + rect.x * scale, y + rect.y * scale, rect.width * scale, rect.height * scale)

    def from_window(self, x: float, y: float) -> tuple[float, float]:
        """Convert a mouse position, whose y runs up, to a place on the canvas."""
        frame = Rect(0, 0, *self._window.get_size()).fitted(CANVAS.width, CANVAS.height)
        scale = CANVAS.width / max(frame.width, 1)
        return (x - frame.x) * scale, (frame.bottom - y) * scale

    def flush(self) -> None:
        """Draw all that is waiting. Call this before drawing with a shader of your own."""
        self._quads.flush()

    def fill(self, rect: Rect, colour: Colour) -> None:
        """Fill an opaque rectangle, at a fraction of the cost of a box."""
        self.flush()
        self._clear(self._to_device(self.to_canvas(rect).overlap(self._view.clip)), colour)
        self._scissor(self._to_device(self._view.clip))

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
            place = (x + width / 2, y + height / 2, width, height)
            self._quads.pending.extend(
                (*place, radius, outline, angle, softness, *colour, *NO_GLYPHS)
            )

    def disc(
        self,
        x: float,
        y: float,
        radius: float,
        colour: Colour,
        outline: float = 0,
        softness: float = 0,
    ) -> None:
        self.box(Rect.around(x, y, 2 * radius, 2 * radius), colour, radius, outline, 0, softness)

    def line(
        self, x: float, y: float, to_x: float, to_y: float, colour: Colour, width: float = 2
    ) -> None:
        length = math.hypot(to_x - x, to_y - y) + width
        rect = Rect.around((x + to_x) / 2, (y + to_y) / 2, length, width)
        self.box(rect, colour, width / 2, angle=math.atan2(to_y - y, to_x - x))

    def quads(self, rows: bytes) -> None:
        """Draw many boxes at once, from rows of `quads.FIELDS` float32."""
        self._quads.pending.frombytes(rows)

    def sprites(self, sprites: arcade.SpriteList[Any], **options: Any) -> None:
        """Draw sprites with textures from `texture_of`. The options are `SpriteList.draw`'s."""
        self.flush()
        self._use_view(self._view)  # a growing atlas leaves its own clip and projection
        sprites.draw(**options)

    def pictures(self, pictures: Sequence[Picture], as_light: bool = False) -> None:
        """Draw many textures from `texture_of` at once. `Stamps` gathers them."""
        self.flush()
        atlas = self.context.default_atlas
        for texture, _numbers in pictures:
            if not atlas.has_texture(texture):
                atlas.add(texture)
        self._use_view(self._view)  # a growing atlas leaves its own clip and projection
        pictures_of(self.context).draw(pictures, as_light)

    def picture(self, texture: arcade.Texture, rect: Rect, tint: Colour = theme.WHITE) -> None:
        """Draw one texture from `texture_of`. For more than a dozen, use sprites."""
        self.flush()
        self.context.default_atlas.add(texture)
        self._use_view(self._view)
        colour = arcade.types.Color(*tint)
        arcade.draw_texture_rect(texture, arcade.LBWH(*rect), color=colour, alpha=tint.alpha)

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
        origin_x, origin_y, device = self._on_device
        scale = min(device, LARGEST_TEXT_SCALE) if device >= SMALLEST_TEXT_SCALE else 2 * device
        pixels = max(round(style.size * scale * 4) / 4, 1)
        glyphs = self._quads.glyphs(line, style.font, pixels)
        self._quads.stretched |= scale != device
        across, down = glyphs.width / scale, glyphs.height / scale
        left = x + glyphs.left / scale - (across + glyphs.left / scale) * align
        top = y + style.size * typeset.CAP_HEIGHT / 2 + glyphs.top / scale
        left = (round(origin_x + left * device) - origin_x) / device  # sharp on whole pixels
        top = (round(origin_y + top * device) - origin_y) / device
        place = (left + across / 2, top + down / 2, across, down)
        if shadow:
            below = (place[0] + shadow / 2, place[1] + shadow, across, down)
            dark = colour.mixed(theme.BLACK._replace(alpha=colour.alpha), 0.68)
            self._quads.pending.extend((*below, 0, 0, 0, 0, *dark, *glyphs.in_sheet))
        self._quads.pending.extend((*place, 0, 0, 0, 0, *colour, *glyphs.in_sheet))
        return Rect(left, top, across, down)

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

    def _use_view(self, view: View) -> None:
        self.flush()
        self._view = view
        origin = self._to_device(Rect(view.x, view.y, 0, 0))
        self._on_device = origin.x, origin.y, self.pixels_per_unit
        unit = self._quads.pixel = 1 / self.pixels_per_unit
        width, height = max(self._device.width, 1) * unit, max(self._device.height, 1) * unit
        opengl.look_at(self.context, Rect(-origin.x * unit, -origin.y * unit, width, height))
        self._scissor(self._to_device(view.clip))

    def _to_device(self, rect: Rect) -> Rect:
        scale = self._frame.width / CANVAS.width
        x, y = self._frame.x + rect.x * scale, self._frame.y + rect.y * scale
        return Rect(x, y, rect.width * scale, rect.height * scale)

    def _scissor(self, rect: Rect) -> None:
        left, right, top, bottom = map(round, (rect.x, rect.right, rect.y, rect.bottom))
        opengl.clip(left, round(self._device.height) - bottom, right - left, bottom - top)

    def _clear(self, rect: Rect, colour: Colour) -> None:
        self._scissor(rect)
        opengl.clear(colour)
