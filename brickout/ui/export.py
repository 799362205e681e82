"""A stretch of a replay as an animated GIF. Open the window before importing this."""

from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec
import numpy as np
from PIL import GifImagePlugin, Image

from brickout.core.choose import CoreChoice
from brickout.files import write_atomically
from brickout.games.catalogue import GAMES
from brickout.replay.file import Replay
from brickout.replay.guard import Guard
from brickout.replay.playback import Playback
from brickout.storage.folders import Folders
from brickout.ui.app import App
from brickout.ui.backend.window import Window
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect
from brickout.ui.scene import AnyScene, scene_for, scene_type
from brickout.ui.screens.viewer import follow
from brickout.ui.theme import CANVAS, STAGE

FRAME_MILLISECONDS = 40  # a GIF counts in hundredths of a second
PALETTE_SAMPLES = 16  # frames
UNCHANGED = 255  # the transparent colour, through which the frame before shows
# Bayer's matrix. It hides the bands in a gradient and, unlike diffusion, stays put between frames.
GRAIN = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.int16) // 2 - 3


class Film:
    """The frames of a replay over a range of its ticks."""

    def __init__(
        self, window: Window, replay: Replay, core: CoreChoice, ticks: range, width: int
    ) -> None:
        self._window = window
        self._canvas = Canvas(window)
        self._replay = replay
        self._first = ticks.start
        self._size = width, round(width * STAGE.height / STAGE.width)
        self._per_frame = GAMES[replay.game].rules.tick_rate * FRAME_MILLISECONDS / 1000
        self.count = int(len(ticks) / self._per_frame) + 1
        self._app = App(Folders.of_user(), core, sound=False)
        settings = self._app.settings  # a shake would change every pixel
        settings.values = msgspec.structs.replace(settings.values, reduced_motion=True)
        # A hidden window need not keep its pixels, so they are drawn into a texture.
        texture = window.ctx.texture(window.get_framebuffer_size())
        self._target = window.ctx.framebuffer(color_attachments=[texture])

    def frames(self, every: int = 1) -> Iterator[Image.Image]:
        scene_type(self._replay.game)  # imported before the guard is made
        guard = Guard()
        with guard.watch():
            playback = Playback(self._replay, self._app.core)
        with guard.watch(lambda: playback.position):
            deque(playback.seek(self._first), 0)
            scene = scene_for(playback.game, self._app.surroundings(silent=True, watched=True))
        for frame in range(self.count):
            moment = min(self._first + frame * self._per_frame, playback.length)
            with guard.watch(lambda: playback.position):
                scene.update(FRAME_MILLISECONDS / 1000)
                while playback.position < moment:
                    follow(playback, scene)
                if frame % every:
                    continue
                picture = self._draw(scene, phase=1 + moment - playback.position)
            yield picture

    def _draw(self, scene: AnyScene, phase: float) -> Image.Image:
        canvas, (width, height) = self._canvas, self._target.size
        with self._target.activate():
            with canvas.frame():
                self._target.viewport = (0, 0, width, height)
                scene.draw(canvas, phase)
            pixels = self._target.read(components=4)
        self._window.ctx.gc()
        whole = Image.frombytes("RGBX", (width, height), pixels, "raw", "RGBX", 0, -1)
        x, y, across, _down = Rect(0, 0, width, height).fitted(CANVAS.width, CANVAS.height)
        stage = x, y, x + across, y + across * STAGE.height / STAGE.width
        return whole.convert("RGB").resize(self._size, Image.Resampling.HAMMING, stage)


def export_gif(film: Film, path: Path, report: Callable[[int], object]) -> None:
    """One palette and a fixed grain, so that a frame holds only the pixels that moved.

    It is packed a frame at a time: Pillow's `save` would hold every frame unpacked.
    """
    palette = _palette(list(film.frames(every=max(film.count // PALETTE_SAMPLES, 1))))
    chunks: list[bytes] = []
    shown = np.array(UNCHANGED)
    for done, frame in enumerate(film.frames(), 1):
        indexed = _grained(frame).quantize(palette=palette, dither=Image.Dither.NONE)
        if not chunks:
            chunks += GifImagePlugin.getheader(indexed, info={"loop": 0})[0]
        colours = np.array(indexed)
        moved, shown = colours != shown, colours
        box = Image.fromarray(moved).getbbox() or (0, 0, 1, 1)
        indexed.paste(UNCHANGED, mask=Image.fromarray(~moved))
        chunks += GifImagePlugin.getdata(
            indexed.crop(box),
            box[:2],
            duration=FRAME_MILLISECONDS,
            disposal=1,
            transparency=UNCHANGED,
        )
        report(done)
    write_atomically(path, b"".join(chunks) + b";")


def _grained(frame: Image.Image) -> Image.Image:
    grain = np.tile(GRAIN, (frame.height // 4 + 1, frame.width // 4 + 1))
    pixels = np.asarray(frame) + grain[: frame.height, : frame.width, None]
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def _palette(samples: list[Image.Image]) -> Image.Image:
    """Large plain areas count for less than their size, or the dark field would take it all."""
    pixels = np.concatenate([np.asarray(each.convert("RGBX")).view(np.uint32) for each in samples])
    colours, counts = np.unique(pixels, return_counts=True)
    weighted = np.repeat(colours, np.sqrt(counts).astype(int))
    strip = Image.frombytes("RGBX", (len(weighted), 1), weighted.tobytes()).convert("RGB")
    palette = strip.quantize(UNCHANGED, Image.Quantize.MEDIANCUT)
    found = palette.getpalette() or []
    # Spare places repeat the first colour, which wins every tie. So no pixel is UNCHANGED.
    palette.putpalette((found + found[:3] * 256)[:768])
    return palette
