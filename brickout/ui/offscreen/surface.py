"""Draws a scene into a texture, in a process that shows no window."""

from collections.abc import Iterator
from contextlib import contextmanager

import arcade
import msgspec
import numpy as np
from numpy.typing import NDArray

from brickout.storage.settings import SettingsFile
from brickout.ui.backend import opengl
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input.state import Input
from brickout.ui.scenes.base import SceneContext
from brickout.ui.theme import CANVAS

Pixels = NDArray[np.uint32]  # rows from the top; a pixel's bytes are blue, green, red and alpha


class Offscreen:
    """This canvas has any width. It is a texture, as a hidden window need not keep its pixels."""

    def __init__(self, width: int) -> None:
        self.ctx = arcade.get_window().ctx
        self._size = width, -int(-width * CANVAS.height // CANVAS.width)
        self._target = opengl.bgra_buffer(self.ctx, self._size)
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
        self.ctx.flush()
        self.ctx.gc()

    def pixels(self) -> Pixels:
        """Read the latest picture."""
        pixels = np.frombuffer(opengl.read_bgra(self._target), np.uint32)
        return pixels.reshape(self._size[::-1])[::-1]


def silent_context(settings: SettingsFile, watched: bool, **changes: object) -> SceneContext:
    """Make what a scene needs where there is no app. The changed settings are not stored."""
    settings.values = msgspec.structs.replace(settings.values, **changes)
    return SceneContext(settings, Input(settings), None, watched)
