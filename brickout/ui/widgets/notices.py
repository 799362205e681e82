"""Short messages, shown over whatever is on screen."""

from typing import NamedTuple

from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.theme import Colour
from brickout.ui.widgets import chrome

MOST_SHOWN = 3


class Notice(NamedTuple):
    """A notice is a message, with the seconds for which it is still to be shown."""

    text: str
    colour: Colour
    left: float


class Notices:
    """These are the messages on show, the newest last."""

    def __init__(self) -> None:
        self.shown: list[Notice] = []
        self._warned: set[str] = set()

    def notify(self, text: str, colour: Colour = theme.ACCENT) -> None:
        """Show a message for long enough to read it."""
        others = [notice for notice in self.shown if notice.text != text]
        self.shown = [*others, Notice(text, colour, 1.5 + min(len(text), 200) / 20)][-MOST_SHOWN:]

    def warn(self, text: str) -> None:
        """Tell of a lasting trouble, but only the first time."""
        if text not in self._warned:
            self._warned.add(text)
            self.notify(text, theme.GOLD)

    def update(self, seconds: float) -> None:
        older = (notice._replace(left=notice.left - seconds) for notice in self.shown)
        self.shown = [notice for notice in older if notice.left > 0]

    def draw(self, canvas: Canvas) -> None:
        bottom = theme.STAGE.bottom
        for text, colour, left in reversed(self.shown):
            bottom = chrome.draw_notice(canvas, text, colour, bottom - theme.GAP_S, 4 * left).y
