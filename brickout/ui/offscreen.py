"""Draws a scene into a texture, in a process that shows no window."""

from collections.abc import Iterator
from contextlib import contextmanager

import arcade
import msgspec
import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from brickout.storage.settings import SettingsFile
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input.state import Input
from brickout.ui.scene import Surroundings
from brickout.ui.theme import CANVAS

Pixels = NDArray[np.uint32]  # rows from the top; a pixel's bytes are blue, green, red and alpha


class Offscreen:
    """A canvas of any width. It is a texture, since a hidden window need not keep its pixels."""

    def __init__(self, width: int) -> None:
        self.ctx = arcade.get_window().ctx
        self._size = width, -int(-width * CANVAS.height // CANVAS.width)
        texture = self.ctx.texture(self._size)
        texture.use(0)
        # In a window's order of bytes, so that backgrounds are copied in and not converted.
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *self._size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None
        )
        self._target = self.ctx.framebuffer(color_attachments=[texture])
        self._canvas = Canvas(self)

    def get_size(self) -> tuple[int, int]:
        return self._size

    def get_framebuffer_size(self) -> tuple[int, int]:
        return self._size

    @contextmanager
    def frame(self) -> Iterator[Canvas]:
        """Give the canvas on which to draw one whole picture."""
        with self._target.activate(), self._canvas.frame():
            yield self._canvas
        self.ctx.gc()

    def pixels(self) -> Pixels:
        """Read the latest picture."""
        pixels = np.empty(self._size[::-1], np.uint32)
        with self._target.activate():
            gl.glReadPixels(0, 0, *self._size, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels[::-1]


def silent_surroundings(settings: SettingsFile, watched: bool, **changes: object) -> Surroundings:
    """Make what a scene needs where there is no app. The changed settings are not stored."""
    settings.values = msgspec.structs.replace(settings.values, **changes)
    return Surroundings(settings, Input(settings), None, watched)
