"""The live graph of what ticks and frames cost."""

from collections import deque
from statistics import fmean

from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.rect import Rect
from brickout.ui.theme import GAP, Colour
from brickout.ui.widgets import chrome, panels

SAMPLES = 50
RECENT = 24  # samples behind the figure
PANEL = Rect(1040, 270, 232, 280)  # clear of every paddle


class TimingGraph:
    """The graph keeps the latest costs of ticks and frames, and draws them as bars."""

    def __init__(self) -> None:
        self.visible = False
        self.core: deque[float] = deque(maxlen=SAMPLES)  # seconds a tick, averaged over a frame
        self.ticks: deque[float] = deque(maxlen=SAMPLES)  # the same, rules included
        self.frames: deque[float] = deque(maxlen=SAMPLES)  # seconds from one frame to the next

    def toggle(self) -> None:
        self.visible = not self.visible

    def add_ticks(self, costs: list[tuple[float, float]]) -> None:
        """Add one frame's ticks, each as its seconds in the core and its seconds in all."""
        if self.visible and costs:
            self.core.append(fmean(core for core, _whole in costs))
            self.ticks.append(fmean(whole for _core, whole in costs))

    def draw(self, canvas: Canvas, core: str) -> None:
        if not self.visible:
            return
        panels.draw_panel(canvas, PANEL)
        inside = PANEL.inset(GAP)
        canvas.text(chrome.core_label(core), inside.x, inside.y + 8, theme.CAPTION)
        rows = Rect(inside.x, inside.y + 28, inside.width, inside.height - 28).rows(3, 12)
        _draw_series(canvas, rows[0], _("Core, per tick"), self.core, theme.GOLD)
        _draw_series(canvas, rows[1], _("With the rules"), self.ticks, theme.GOOD)
        _draw_series(canvas, rows[2], _("Frame"), self.frames, theme.ACCENT)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1e3:.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.1f} µs"


def _draw_series(
    canvas: Canvas, rect: Rect, label: str, samples: deque[float], colour: Colour
) -> None:
    """Draw one row of bars, in proportion to the tallest."""
    canvas.text(label, rect.x, rect.y + 8, theme.SMALL, theme.MUTED)
    if not samples:
        return
    figure = duration(fmean(list(samples)[-RECENT:]))
    canvas.text(figure, rect.right, rect.y + 8, theme.CAPTION, colour, Align.RIGHT)
    scale = (rect.height - 24) / max(max(samples), 1e-9)
    width = rect.width / SAMPLES
    for index, sample in enumerate(samples):
        height = max(sample * scale, 1)
        canvas.box(Rect(rect.x + index * width, rect.bottom - height, width - 1, height), colour)
