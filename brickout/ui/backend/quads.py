"""Draws boxes, discs, rings, lines and lines of text, in order, with one call."""

from array import array
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from arcade import ArcadeContext
from arcade.gl import BufferDescription, Program

from brickout.ui import typeset
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour, Font

# A quad is this many float32: centre x and y, width, height; corner radius, outline width (0 to
# fill), clockwise angle in radians, edge softness; red, green, blue and alpha from 0 to 255; and,
# for text only, its rectangle in the sheet.
FIELDS = 16
SHEET_SIZE = (4096, 1024)

VERTEX_SHADER = """
#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform float pixel;
in vec2 corner;
in vec4 place, form, tint, glyphs;
out vec2 offset, texel;
flat out vec4 colour, shape;
flat out vec2 edge;
void main() {
    bool text = glyphs.z > 0.0;
    offset = corner * (place.zw + (text ? 0.0 : pixel));
    float c = cos(form.z), s = sin(form.z);
    vec2 position = place.xy + mat2(c, s, -s, c) * offset;
    gl_Position = window.projection * vec4(position, 0.0, 1.0);
    texel = glyphs.xy + (corner + 0.5) * glyphs.zw;
    colour = tint / 255.0;
    float radius = min(form.x, min(place.z, place.w) / 2.0);
    shape = vec4(place.zw / 2.0 - radius, radius, form.y > 0.0 ? form.y : 1e6);
    edge = vec2(text ? 0.0 : 1.0 / (form.w + pixel), pixel / 2.0);
}
"""
FRAGMENT_SHADER = """
#version 330
#define STRETCHED 0
uniform sampler2D sheet;
in vec2 offset, texel;
flat in vec4 colour, shape;
flat in vec2 edge;
out vec4 fragment;
void main() {
    float cover;
    if (edge.x == 0.0) {
#if STRETCHED
        cover = textureLod(sheet, texel, 0.0).r;
#else
        cover = texelFetch(sheet, ivec2(texel * vec2(textureSize(sheet, 0))), 0).r;
#endif
    } else {
        vec2 out_by = abs(offset) - shape.xy;
        float depth = shape.z - length(max(out_by, 0.0)) - min(max(out_by.x, out_by.y), 0.0);
        cover = clamp((min(depth, shape.w - depth) + edge.y) * edge.x, 0.0, 1.0);
    }
    fragment = vec4(colour.rgb, colour.a * cover);
}
"""


class Glyphs(NamedTuple):
    """These place a rendered line in device pixels from its baseline's start, and in the sheet."""

    left: int
    top: int
    width: int
    height: int
    in_sheet: tuple[float, float, float, float]


def pack(boxes: Iterable[tuple[Rect, Colour]], radius: float = 0) -> bytes:
    """Pack boxes that never change for `Canvas.quads`."""
    rows = array("f")
    for rect, colour in boxes:
        place = (rect.centre_x, rect.centre_y, rect.width, rect.height)
        rows.extend((*place, radius, 0, 0, 0, *colour, 0, 0, 0, 0))
    return rows.tobytes()


@cache
def _program(context: ArcadeContext, stretched: bool) -> Program:
    defines = {"STRETCHED": str(int(stretched))}
    return context.program(
        vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER, defines=defines
    )


class Quads:
    """This gathers quads until it is flushed, and keeps rendered text in one texture, the sheet."""

    def __init__(self, context: ArcadeContext) -> None:
        self.pending = array("f")
        self.pixel = 1.0  # the size of a device pixel in the units of the pending quads
        self._context = context
        # Whether some pending text is not at the device's own size. A software renderer reads the
        # sheet for every pixel of every quad, so it is filtered only then.
        self.stretched = False
        corners = context.buffer(data=array("f", [-0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5]))
        self._buffer = context.buffer(reserve=4 * FIELDS, usage="stream")
        attributes = ["place", "form", "tint", "glyphs"]
        self._geometry = context.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(self._buffer, "4f 4f 4f 4f", attributes, instanced=True),
            ],
            mode=context.TRIANGLE_STRIP,
        )
        self._sheet = context.texture(SHEET_SIZE, components=1)
        self._lines: dict[tuple[str, Font, float], Glyphs] = {}
        self._x = self._y = self._shelf_height = 0

    def flush(self) -> None:
        if not self.pending:
            return
        self._buffer.orphan(4 * len(self.pending))
        self._buffer.write(self.pending)
        program, self.stretched = _program(self._context, self.stretched), False
        program["pixel"] = self.pixel
        self._sheet.use(0)
        context = self._context
        context.enable(context.BLEND)
        context.blend_func = (
            context.SRC_ALPHA,
            context.ONE_MINUS_SRC_ALPHA,
            context.ONE,
            context.ONE_MINUS_SRC_ALPHA,
        )
        self._geometry.render(program, vertices=4, instances=len(self.pending) // FIELDS)
        del self.pending[:]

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
            self.flush()
            self._lines.clear()
            self._x = self._y = self._shelf_height = 0
        self._x += width
        self._shelf_height = max(self._shelf_height, height)
        return self._x - width, self._y
