"""Draws boxes, discs, rings, lines and lines of text, in order, with one call."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cache
from struct import Struct
from typing import NamedTuple

from arcade import ArcadeContext

from brickout.ui import typeset
from brickout.ui.backend.batch import CORNERS, Batch
from brickout.ui.backend.opengl import Placement
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour, Font

# A quad is this many float32: centre x and y, width, height; corner radius, outline width (0 to
# fill), clockwise angle in radians, edge softness; red, green, blue and alpha from 0 to 255; and,
# for text only, its rectangle in the sheet.
FIELDS = 16
pack_quad = Struct(f"{FIELDS}f").pack
SHEET_SIZE = (4096, 1024)

VERTEX_SHADER = """
uniform float pixel;
in vec4 place, form, tint, glyphs;
noperspective out vec2 offset, texel;
flat out vec4 colour, shape;
flat out vec2 edge;
void main() {
    vec2 corner = corner_of_quad() - 0.5;
    bool text = glyphs.z > 0.0;
    offset = corner * (place.zw + (text ? 0.0 : pixel));
    float c = cos(form.z), s = sin(form.z);
    gl_Position = in_window(place.xy + mat2(c, s, -s, c) * offset);
    texel = glyphs.xy + (corner + 0.5) * glyphs.zw;
    colour = tint / 255.0;
    float radius = min(form.x, min(place.z, place.w) / 2.0);
    shape = vec4(place.zw / 2.0 - radius, radius, form.y > 0.0 ? form.y : 1e6);
    edge = vec2(text ? 0.0 : 1.0 / (form.w + pixel), pixel / 2.0);
}
"""
FRAGMENT_SHADER = """
#version 330
#define WITH_TEXT true
uniform sampler2D sheet;
noperspective in vec2 offset, texel;
flat in vec4 colour, shape;
flat in vec2 edge;
out vec4 fragment;
void main() {
    float cover;
    if (WITH_TEXT && edge.x == 0.0) {
        cover = textureLod(sheet, texel, 0.0).r;
    } else {
        vec2 out_by = abs(offset) - shape.xy;
        float depth = shape.z - length(max(out_by, 0.0)) - min(max(out_by.x, out_by.y), 0.0);
        cover = clamp((min(depth, shape.w - depth) + edge.y) * edge.x, 0.0, 1.0);
    }
    fragment = vec4(colour.rgb, colour.a * cover);
}
"""


class Reading(IntEnum):
    """These are the ways to read the sheet, from the cheapest up."""

    NONE = 0
    EXACT = 1
    FILTERED = 2


class Glyphs(NamedTuple):
    """These place a rendered line in device pixels from its baseline's start, and in the sheet."""

    left: int
    top: int
    width: int
    height: int
    in_sheet: tuple[float, float, float, float]


def pack(boxes: Iterable[tuple[Rect, Colour]], radius: float = 0) -> bytes:
    """Pack boxes that never change for `Canvas.quads`."""
    return b"".join(
        pack_quad(rect.centre_x, rect.centre_y, *rect[2:], radius, 0, 0, 0, *colour, 0, 0, 0, 0)
        * CORNERS
        for rect, colour in boxes
    )


@cache
def _batch(context: ArcadeContext, with_text: bool) -> Batch:
    fragment = FRAGMENT_SHADER if with_text else FRAGMENT_SHADER.replace("true", "false")
    return Batch(context, VERTEX_SHADER, fragment, place=4, form=4, tint=4, glyphs=4)


class Quads:
    """This gathers quads until it is flushed, and keeps rendered text in one texture, the sheet."""

    def __init__(self, context: ArcadeContext, make_room: Callable[[], object]) -> None:
        """Make an empty sheet. Before it is emptied again, `make_room` must draw all that waits."""
        self._make_room = make_room
        self.pending: list[bytes] = []  # each is the corners of one or more quads
        self.placement = Placement(0, 0, 1, (0, 0, 0, 0), (0, 0, 0, 0))  # of the pending quads
        self.emptied = 0  # times that the sheet has been, which outdates any quads that were kept
        self._context = context
        # A software renderer that reads the sheet does so for every pixel of every quad. So it is
        # read only if some text is pending, and filtered only if that is not at the device's size.
        self.reading = Reading.NONE
        self._sheet = context.texture(SHEET_SIZE, components=1)
        self._lines: dict[tuple[str, Font, float], Glyphs] = {}
        self._x = self._y = self._shelf_height = 0

    def flush(self) -> None:
        if not self.pending:
            return
        reading, self.reading = self.reading, Reading.NONE
        _batch(self._context, reading is not Reading.NONE).draw(
            b"".join(self.pending),
            self.placement,
            texture=self._sheet if reading else None,
            smooth=reading is Reading.FILTERED,
            pixel=1 / self.placement.scale,
        )
        self.pending.clear()

    def glyphs(self, text: str, font: Font, pixels: float) -> Glyphs:
        """Render a line unless the sheet has it. A full sheet is emptied, so memory stays level."""
        key = (text, font, pixels)
        if key not in self._lines:
            image, left, top = typeset.render(text, font, pixels)
            width, height = min(image.width, SHEET_SIZE[0]), image.height
            x, y = self._find_room(width, height)
            content = image.crop((0, 0, width, height)).tobytes()
            self._sheet.write(content, viewport=(x, y, width, height))
            across, down = SHEET_SIZE
            in_sheet = (x / across, y / down, width / across, height / down)
            self._lines[key] = Glyphs(left, top, width, height, in_sheet)
        return self._lines[key]

    def _find_room(self, width: int, height: int) -> tuple[int, int]:
        if self._x + width > SHEET_SIZE[0]:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        if self._y + height > SHEET_SIZE[1]:
            self._make_room()
            self._lines.clear()
            self.emptied += 1
            self._x = self._y = self._shelf_height = 0
        self._x += width
        self._shelf_height = max(self._shelf_height, height)
        return self._x - width, self._y
