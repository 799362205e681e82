"""Reports what a frame of each game costs, beside a bare SpriteList timed in the same seconds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from rich import box
from rich.markup import escape
from rich.table import Table

from brickout.core.choose import CoreChoice
from brickout.games.catalogue import GAMES
from brickout.late import LateModule
from brickout.ui.backend.startup import open_window

if TYPE_CHECKING:
    from brickout.bench import frame_loop
else:  # Arcade may be imported only once `open_window` has done so
    frame_loop = LateModule("brickout.bench.frame_loop")

FRAMES = 240  # of each game: four seconds of play, so an autosave is among them


def row_names(core: CoreChoice) -> list[str]:
    """List what to time. The pure core would need half an hour for the sandbox's frames."""
    return [*GAMES, "boss", *["sandbox"] * (core.core.NAME == "compiled")]


class Times(NamedTuple):
    """These are the usual and the slow time of a frame, in milliseconds."""

    median: float
    p99: float

    @classmethod
    def of(cls, seconds: Sequence[float]) -> Self:
        """The 99th percentile is by nearest rank, so it is a frame that really happened."""
        rank = -(-99 * len(seconds) // 100)
        return cls(1000 * median(seconds), 1000 * sorted(seconds)[rank - 1])


@dataclass(frozen=True)
class GameFrames:
    """This is one row of the report."""

    game: str
    moment: str  # what was on screen
    times: Times
    bare: Times  # of the SpriteList's frames that came between this game's

    @property
    def ratio(self) -> float:
        return self.times.median / self.bare.median


@dataclass(frozen=True)
class FrameReport:
    """A report holds every row, and shows them as a table or as JSON."""

    renderer: str
    core: str
    frames: int
    games: tuple[GameFrames, ...]

    def as_json(self) -> dict[str, Any]:
        return {
            "renderer": self.renderer,
            "core": self.core,
            "frames": self.frames,
            "games": [
                {
                    "name": row.game,
                    "moment": row.moment,
                    "frame_ms": row.times._asdict(),
                    "sprite_list_ms": row.bare._asdict(),
                    "ratio": row.ratio,
                }
                for row in self.games
            ],
        }

    def table(self) -> Table:
        table = Table(
            "game",
            "moment",
            title="Milliseconds a frame, at 1280 x 720",
            caption=f"{self.frames} frames each; {self.core} core; {escape(self.renderer)}. "
            "Bare is the median of a SpriteList of 300 bricks of 56 x 20.",
            box=box.SIMPLE_HEAD,
        )
        for heading in "median", "99th", "bare", "ratio":
            table.add_column(heading, justify="right")
        for row in self.games:
            times = (f"{each:.1f}" for each in (*row.times, row.bare.median))
            table.add_row(row.game, row.moment, *times, f"{row.ratio:.2f}x")
        return table


def measure_frames(core: CoreChoice, names: Iterable[str], frames: int = FRAMES) -> FrameReport:
    """Time these rows in a window, or without one if there is no display."""
    window = open_window(sound=False, offscreen=True)
    try:
        window.set_vsync(False)
        rows = []
        for name in names:
            moment, seconds, bare = frame_loop.time_row(window, core, name, frames)
            rows.append(GameFrames(name, moment, Times.of(seconds), Times.of(bare)))
        return FrameReport(window.ctx.info.RENDERER, core.core.NAME, frames, tuple(rows))
    finally:
        window.close()
