"""The bot plays a level a few times in a process of its own, so the window never waits for it.

That process imports this module, so nothing here may import graphics.
"""

import math
import multiprocessing
import signal
from collections.abc import Callable
from dataclasses import replace
from typing import cast

from PIL import Image, ImageDraw

from brickout.arithmetic import clamp
from brickout.core.choose import CoreName, choose_core
from brickout.games.breakout.field import Field
from brickout.games.breakout.level_round import field_for
from brickout.games.campaign.bot import HUMAN
from brickout.games.campaign.trial import PAR_SEEDS, Trial, par_from, play_level
from brickout.levels.model import Level, round_par

Outcome = tuple[Trial, Image.Image]

DENSITY = 3  # Pillow draws without antialiasing, so a track is drawn larger and reduced
LONGEST_STRIDE = 42  # pixels between two points of one ball's track, at its fastest


class BotRun:
    """A run starts the bot on a level and gathers its results as they come."""

    def __init__(self, level: Level, core: str) -> None:
        self.level = level
        self.trials: list[Trial] = []
        self.running = True
        self._tracks: list[Image.Image] = []
        context = multiprocessing.get_context("spawn")  # a fork would share the window's driver
        self._results, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=_play, args=(level, core, sender.send), daemon=True)
        self._process.start()
        sender.close()

    @property
    def par(self) -> int | None:
        return par_from(self.trials) if len(self.trials) == PAR_SEEDS else None

    @property
    def track(self) -> Image.Image | None:
        """Return the ball's path in the game that set the par, or else in the first."""
        for trial, track in zip(self.trials, self._tracks, strict=True):
            if trial.cleared and round_par(trial.seconds) == self.par:
                return track
        return next(iter(self._tracks), None)

    def poll(self) -> None:
        """Collect the games that have ended, and stop once no more can come."""
        if not self.running:
            return
        # On Windows a process that dies while starting leaves the pipe open, so ask after it.
        alive = self._process.is_alive()
        try:
            while self._results.poll():
                trial, track = self._results.recv()
                self.trials.append(trial)
                self._tracks.append(track)
        except (EOFError, OSError):
            alive = False
        if not alive or len(self.trials) == PAR_SEEDS:
            self.stop()

    def stop(self) -> None:
        if self.running:
            self.running = False
            self._process.kill()
            self._process.join()
            self._results.close()


def trace(track: list[tuple[int, int]], field: Field) -> Image.Image:
    """Draw the field in grey, the brighter the more often a ball went by.

    The points of several balls come in turn, so each is joined to the latest that is near it.
    """
    image = Image.new("RGB", (field.width * DENSITY, field.height * DENSITY))
    pen = ImageDraw.Draw(image, "RGBA")
    ink = (255, 255, 255, clamp(120_000 // max(len(track), 1), 24, 170))  # a long game, fainter
    for index, point in enumerate(track):
        earlier = reversed(track[max(index - field.most_balls, 0) : index])
        start = next((each for each in earlier if math.dist(each, point) <= LONGEST_STRIDE), None)
        if start:
            pen.line([DENSITY * value for value in (*start, *point)], ink, 2 * DENSITY)
    return image.convert("L").reduce(DENSITY)


def _play(level: Level, core: str, send: Callable[[Outcome], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the editor stops it
    chosen = choose_core(cast(CoreName, core)).core
    for seed in range(1, PAR_SEEDS + 1):
        trial = play_level(level, chosen, seed=seed, skill=HUMAN, track=True)
        try:
            send((replace(trial, track=[]), trace(trial.track, field_for(level))))
        except OSError:  # the editor was killed
            return
