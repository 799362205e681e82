"""Renders a stretch of a replay as an animated GIF. Open the window before importing this."""

import gc
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from brickout import i18n
from brickout.core.choose import choose_core
from brickout.replay.file import Replay
from brickout.replay.worker import Report
from brickout.storage.folders import Folders
from brickout.storage.settings import SettingsFile
from brickout.ui import clock, theme
from brickout.ui.input import keys
from brickout.ui.offscreen.surface import Offscreen, Pixels, silent_context
from brickout.ui.realtime.projector import Projector
from brickout.ui.theme import STAGE

FRAME_MILLISECONDS = 40  # a GIF counts in hundredths of a second
FRAMES_A_PIECE = 25  # that go to the parent process together
NARROWEST_DRAWN = 640  # pixels; sprites drawn smaller would shimmer, so the picture is reduced
PALETTE_SAMPLES = 16  # frames
LEAD_IN = 6  # frames played before each of those, for the colours of sparks
UNCHANGED = 255  # the transparent colour, through which the frame before shows
# Bayer's matrix. It hides the bands in a gradient and, unlike diffusion, stays put between frames.
GRAIN = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.int16) // 2 - 3
# These cover too few pixels to win a place in the palette, and yet they carry meaning.
KEPT = theme.WHITE, theme.ACCENT, theme.GOLD, theme.GOOD, theme.DANGER, *theme.SEAT_COLOURS
TRAILER = b";"


def exporting(
    report: Report, replay: Replay, core: str, ticks: range, width: int
) -> Generator[tuple[bytes, int, int], None, None]:
    """As a `Worker`'s job, answer with each piece of a GIF, the frames done and all there are."""
    offscreen = Offscreen(max(width, NARROWEST_DRAWN))
    gc.freeze()  # all that is loaded stays, so no collection need look through it
    report(0)
    film = Film(replay, core, ticks, width, offscreen, report)
    # The thread packs a frame while the next is drawn.
    with clock.counted(), ThreadPoolExecutor(1, "encoder") as thread:
        encoder, frames = GifEncoder(palette_for(film.samples()), film.size), film.frames()
        for done in range(FRAMES_A_PIECE, film.count, FRAMES_A_PIECE):
            piece = b"".join(thread.map(encoder.encode, islice(frames, FRAMES_A_PIECE)))
            yield piece, done, film.count
        yield b"".join(thread.map(encoder.encode, frames)) + TRAILER, film.count, film.count


class Film:
    """A film gives the frames of a replay over a range of its ticks."""

    def __init__(
        self,
        replay: Replay,
        core: str,
        ticks: range,
        width: int,
        offscreen: Offscreen,
        report: Report,
    ) -> None:
        settings = SettingsFile(Folders.of_user().settings, keys.BINDABLE)
        i18n.set_language(settings.values.language)
        # A shake would change every pixel.
        self._surroundings = silent_context(settings, watched=True, reduced_motion=True)
        self._replay, self._core = replay, choose_core(core).core
        self._offscreen, self._report = offscreen, report
        self._first = ticks.start
        self._ticks_a_frame = replay.tick_rate * FRAME_MILLISECONDS / 1000
        self.size = width, round(width * STAGE.height / STAGE.width)
        self.count = int(len(ticks) / self._ticks_a_frame) + 1

    def frames(self) -> Iterator[Pixels]:
        """Give each frame once the next is begun, so that the driver draws while we encode."""
        projector = Projector(self._replay, self._core, self._surroundings)
        self._jump_to(projector, 0)
        phase = self._play_to(projector, 0)
        for _twice in range(2):  # a scene may leave part of its landscape to its second frame
            self._draw(projector, phase)
        for frame in range(1, self.count):
            phase = self._play_to(projector, frame)
            previous = self._read()
            self._draw(projector, phase)
            yield previous
        yield self._read()

    def samples(self) -> Iterator[Pixels]:
        """Draw a few frames from all over the film, without playing the scene in between."""
        projector = Projector(self._replay, self._core, self._surroundings)
        spacing = max(self.count // PALETTE_SAMPLES, 1)
        for sample in range(0, self.count, spacing):
            first = max(sample - min(LEAD_IN, spacing - 1), 0)
            self._jump_to(projector, first)
            phases = [self._play_to(projector, frame) for frame in range(first, sample + 1)]
            self._draw(projector, phases[-1])
            yield self._read()

    def _moment(self, projector: Projector, frame: int) -> float:
        return min(self._first + frame * self._ticks_a_frame, projector.playback.length)

    def _jump_to(self, projector: Projector, frame: int) -> None:
        tick = int(self._moment(projector, frame))
        while not (snapshot := projector.search(tick)):
            self._report(0)
        projector.jump(tick, snapshot)
        scene = projector.scene
        for _piece in scene.preload(scene.game, scene.hues):
            self._report(0)

    def _play_to(self, projector: Projector, frame: int) -> float:
        """Play on to a frame, and return the phase at which to draw it."""
        playback, moment = projector.playback, self._moment(projector, frame)
        projector.scene.update(FRAME_MILLISECONDS / 1000)
        while playback.position < moment:
            projector.step()
            self._report(0)
        return 1 + moment - playback.position

    def _draw(self, projector: Projector, phase: float) -> None:
        with self._offscreen.frame() as canvas:
            projector.scene.draw(canvas, phase)

    def _read(self) -> Pixels:
        pixels, (width, height) = self._offscreen.pixels(), self.size
        if width == (drawn := pixels.shape[1]):
            return pixels[:height]
        stage = 0, 0, drawn, drawn * STAGE.height / STAGE.width
        whole = Image.frombytes("RGBX", pixels.shape[::-1], pixels.tobytes())
        reduced = whole.resize(self.size, Image.Resampling.HAMMING, stage)
        return np.frombuffer(reduced.tobytes(), np.uint32).reshape(height, width)


class GifEncoder:
    """This packs frames one at a time, each as only the pixels that differ from the one before.

    One palette and a fixed grain make that possible. Pillow's `save` would hold every frame.
    """

    def __init__(self, palette: Image.Image, size: tuple[int, int]) -> None:
        width, height = self._size = size
        self._palette = palette
        self._grain = np.tile(GRAIN, (height // 4 + 1, width // 4 + 1))[:height, :width].ravel()
        self._previous: Pixels | None = None
        self._shown = np.full(width * height, UNCHANGED, np.uint8)

    def encode(self, frame: Pixels) -> bytes:
        """Return the next frame's bytes, after the file's header if it is the first."""
        pixels, previous = frame.ravel(), self._previous
        self._previous = pixels
        places = np.arange(pixels.size) if previous is None else np.flatnonzero(pixels != previous)
        colours = self._quantize(pixels[places], self._grain[places])
        moved = colours != self._shown[places]
        places, colours = places[moved], colours[moved]
        changes = np.full_like(self._shown, UNCHANGED)
        changes[places] = self._shown[places] = colours
        image = Image.frombuffer("P", self._size, changes, "raw", "P", 0, 1)
        chunks = []
        if previous is None:
            image.putpalette(self._palette.getpalette() or [])
            chunks = GifImagePlugin.getheader(image, info={"loop": 0})[0]
        rows, columns = np.divmod(places if places.size else [0], self._size[0])
        box = int(columns.min()), int(rows[0]), int(columns.max()) + 1, int(rows[-1]) + 1
        chunks += GifImagePlugin.getdata(
            image.crop(box),
            box[:2],
            duration=FRAME_MILLISECONDS,
            disposal=1,
            transparency=UNCHANGED,
        )
        return b"".join(chunks)

    def _quantize(self, pixels: Pixels, grain: NDArray[np.int16]) -> NDArray[np.uint8]:
        if not pixels.size:
            return np.empty(0, np.uint8)
        grained = (pixels.view(np.uint8) + grain.repeat(4)).clip(0, 255).astype(np.uint8)
        strip = _strip(grained.tobytes()).quantize(palette=self._palette, dither=Image.Dither.NONE)
        return np.frombuffer(strip.tobytes(), np.uint8)


def palette_for(samples: Iterable[Pixels]) -> Image.Image:
    """Choose a GIF's colours. Plain areas count for less than their size, or they take all."""
    pixels = (
        np.concatenate([each[at % 2 :: 2].ravel() for at, each in enumerate(samples)]) & 0xFFFFFF
    )
    colours, counts = np.unique(pixels, return_counts=True)
    weighted = np.repeat(colours, np.sqrt(counts).astype(int))
    palette = _strip(weighted.tobytes()).quantize(UNCHANGED - len(KEPT), Image.Quantize.MEDIANCUT)
    found = [*(palette.getpalette() or []), *(part for colour in KEPT for part in colour[:3])]
    # Spare places repeat the first colour, which wins every tie. So no pixel is UNCHANGED.
    palette.putpalette((found + found[:3] * 256)[:768])
    return palette


def _strip(pixels: bytes) -> Image.Image:
    return Image.frombytes("RGB", (len(pixels) // 4, 1), pixels, "raw", "BGRX")
